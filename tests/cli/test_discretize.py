import json

import immanqt


def test_cuts_are_saved_and_applied(cli):
    iris = "discretize", "--example", "iris"
    done = cli(*iris, "--bins", "mdl", "--save-cuts", "c.json", "-o", "d.arff", "--json")
    assert [f["closed"] for f in json.loads(done.out)["features"].values()] == ["right"] * 4
    saved, applied = immanqt.load("d.arff"), cli(*iris, "--apply-cuts", "c.json").frame()
    assert applied.iloc[:, 2].tolist() == saved.cell_texts(2)
    assert saved.categories[2] == ("<= 2.45", "(2.45, 4.75]", "> 4.75")
