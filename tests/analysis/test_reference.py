"""Results on public data, against values from separate implementations."""

import pandas as pd
import pytest

import immanqt


@pytest.mark.parametrize("name", ["iris", "wine", "breast-cancer", "credit-a", "ecoli", "vote"])
def test_scores(public_data, name):
    table = pd.read_csv(public_data / "expected/scores.tsv", sep="\t")
    expected = table[table["file"] == f"uci/{name}.arff"].set_index("feature").drop(columns="file")
    data = immanqt.load(public_data / f"uci/{name}.arff")
    found = immanqt.rank(data, measures=list(expected)).to_frame().set_index("feature")
    for key in expected:
        scores = found.loc[expected.index, key].to_numpy()
        assert scores == pytest.approx(
            expected[key].to_numpy(), rel=1e-9, abs=1e-10, nan_ok=True
        ), key


@pytest.mark.parametrize("scheme", ["caim", "mdl", "mdl-weka"])
def test_cuts(public_data, scheme):
    table = pd.read_csv(public_data / "expected/cuts.tsv", sep="\t", dtype=str).fillna("")
    for file, rows in table.groupby("file"):
        found = immanqt.discretize(immanqt.load(public_data / file), bins=scheme).to_json()[
            "features"
        ]
        for name, cuts in zip(rows["feature"], rows[scheme], strict=True):
            assert found[name]["cuts"] == list(map(float, cuts.split())), name


def test_subsets(public_data):
    for row in pd.read_csv(public_data / "expected/subsets.tsv", sep="\t").itertuples():
        names = row.features.split()
        data = immanqt.load(public_data / row.file)
        assert immanqt.select(data, method=row.method, k=len(names), bins=10).features == names
