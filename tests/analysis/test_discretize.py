import json

import numpy as np
import pytest

import immanqt
from immanqt import InputError
from immanqt.charts.render import render
from immanqt.charts.theme import LIGHT
from tests import oracle

VERSION_1 = (
    '{"format": "immanqt cuts", "version": 1, "features": {'
    '"X1": {"cuts": [2.0, 4.0], "closed": "left", "caim": 1.5, "cair": 0.2},'
    '"X2": {"cuts": [2.0, 4.0], "closed": "right", "caim": null, "cair": null}}}'
)


def test_caim_on_iris_matches_the_published_method():
    found = immanqt.discretize(immanqt.example("iris"), bins="caim").to_json()["features"].values()
    assert [f["cuts"] for f in found] == [[5.55, 6.25], [2.95, 3.05], [2.45, 4.75], [0.8, 1.75]]
    assert [f["caim"] for f in found] == pytest.approx([26.636272, 17.382507, 45.558923, 46.161567])


def test_caim_makes_more_intervals_than_classes_where_that_pays():
    result = immanqt.discretize(np.c_[1:10], list("AAABBBAAA"), bins="caim")
    assert result.to_json()["features"]["X1"]["cuts"] == [3.5, 6.5]
    assert result.quality[0, 0] == 3
    assert result.quanta(0).tolist() == [[3, 0, 3], [0, 3, 0]]
    assert result.to_frame()["X1"][2:4].tolist() == ["<= 3.5", "(3.5, 6.5]"]
    assert render(result.charts()["histogram"].make(0), 400, 300, 1, LIGHT).pixels.std() > 0


def test_a_ranking_says_where_mdl_accepted_no_cut():
    row = immanqt.rank(np.c_[1:7], list("AABABB"), measures="IG", bins="mdl").to_frame().loc[0]
    assert (row["IG@mdl"], row["note"]) == (0, "MDL accepted no cut")


@pytest.mark.parametrize("scheme", ["10", "n", "q4", "raw", "caim", "mdl"])
def test_saved_cuts_reproduce_the_codes_and_the_scores(tmp_path, scheme):
    x, y = oracle.random_table(7, rows=90)
    fitted = immanqt.discretize(x, y, bins=scheme, codes=True)
    (path := tmp_path / "cuts.json").write_text(json.dumps(fitted.to_json()))
    applied = immanqt.discretize(x, apply_cuts=path, codes=True).to_frame()
    assert applied.equals(fitted.to_frame().drop(columns="class"))
    again = immanqt.rank(applied, y, measures="IG", bins="raw").parts[0].scores["IG@raw"]
    assert again == pytest.approx(
        immanqt.rank(x, y, measures="IG", bins=scheme).parts[0].scores[f"IG@{scheme}"]
    )


def test_version_1_cuts_apply_beyond_their_range(tmp_path):
    (path := tmp_path / "cuts.json").write_text(VERSION_1)
    table = immanqt.discretize(
        np.c_[[-9, 2, 4, 99], [-9, 2, 4, 99]], apply_cuts=path, codes=True
    ).to_frame()
    assert table.T.to_numpy().tolist() == [[0, 1, 2, 2], [0, 0, 1, 2]]


def test_own_cuts():
    result = immanqt.discretize(np.c_[1:5, 1:5], list("AABB"), bins="caim", cut="X2=3,5; 1.5")
    assert result.table.columns["cuts"].tolist() == ["2.5", "1.5; 3.5"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (VERSION_1.replace("X2", "MW"), "lacks: MW"),
        (VERSION_1.replace('"version": 1', '"version": 2'), "newer"),
        (VERSION_1.replace("2.0, 4.0", "4.0, 2.0"), "damaged"),
        (VERSION_1[:50], "damaged"),
        ("[]", "damaged"),
    ],
)
def test_bad_cuts_name_their_cause(tmp_path, text, cause):
    (path := tmp_path / "cuts.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        immanqt.discretize(np.eye(2), apply_cuts=path)


@pytest.mark.parametrize(("y", "cause"), [(None, "no target"), ([1, 1], "only one class")])
def test_supervised_schemes_need_classes(y, cause):
    with pytest.raises(InputError, match=cause):
        immanqt.discretize(np.eye(2), y, bins="caim")
