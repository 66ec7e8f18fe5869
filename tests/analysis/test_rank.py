import subprocess
import sys
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest

import immanqt
from immanqt import InputError
from immanqt.charts.render import render
from immanqt.charts.theme import LIGHT
from tests import oracle

nan = np.nan


def frame(y=None, **columns):
    return pd.DataFrame(columns if y is None else {**columns, "class": list(y)})


def said(result):
    return " ".join(map(str, result.notices))


@pytest.fixture(scope="module")
def wine():
    return immanqt.example("wine")


def test_default_measures(wine):
    assert list(immanqt.rank(wine).to_frame()) == [
        *("rank", "feature", "EV", "IG@10", "GR@10", "SU@10"),
        *("p", "q", "higher_in", "difference"),
    ]
    assert list(immanqt.rank(np.eye(3)).to_frame()) == ["rank", "feature", "SE@10"]


def test_one_rare_value_keeps_its_own_bin():
    row = immanqt.rank(frame("AAAAAAAB", x=[0] * 7 + [1]), measures="SE,IG", bins="q4").to_frame()
    assert row.loc[0, ["SE@q4", "IG@q4"]].tolist() == pytest.approx([0.5436] * 2, abs=1e-4)


def test_a_row_number_is_not_ranked():
    table = immanqt.rank(
        frame("AAAABBBB", **{"No.": range(1, 9), "f": list("uuuvvvvv")})
    ).to_frame()
    assert table["feature"].tolist() == ["f"]
    assert table.loc[0, ["IG@10", "GR@10"]].tolist() == pytest.approx([0.5488, 0.5750], abs=1e-4)


@pytest.mark.parametrize(
    "y", [["A", "A", "B", "B", None], [1, 1, 2, 2, nan], pd.array([1, 1, 2, 2, None])]
)
def test_unlabelled_rows_take_no_part_in_supervised_bins(y):
    result = immanqt.rank(np.c_[[0, 0, 1, 1, 1000]], y, measures="IG,SE")
    assert result.to_frame().loc[0, ["IG@10", "SE@10"]].tolist() == pytest.approx(
        [1, 0.7219], abs=1e-4
    )
    assert "Unlabelled rows, left out of supervised work: 1." in said(result)


def test_ties_keep_file_order():
    data = frame("AABB", c=[7] * 4, p=[0, 1, 0, 1], q=[0, 1, 0, 1], g=[0, 0, 1, 1])
    table = immanqt.rank(data).to_frame()
    assert table["feature"].tolist() == ["g", "c", "p", "q"]
    assert table["note"].tolist() == ["", "constant", "", ""]


@pytest.mark.parametrize("rule", [">=6", ">=6,5", ">=7.3", "2", "q2", ">4.2"])
def test_a_continuous_target_is_cut(rule):
    result = immanqt.rank(np.c_[1:5], [4.1, 4.2, 7.3, 7.4], bins=2, classes=rule)
    assert result.to_frame().loc[0, "IG@2"] == 1


def test_a_continuous_target_defaults_to_thirds():
    assert "(4), (3.5, 7.5] (4), > 7.5 (4)" in said(immanqt.rank(np.c_[0:12], np.arange(12.0)))


def test_infinity_is_missing_and_the_input_is_unchanged():
    x = np.c_[[1, 2, np.inf], [nan, nan, 1]]
    table = immanqt.rank(x).to_frame()
    assert table["missing"].tolist() == [1, 2]
    assert table["SE@10"].tolist() == pytest.approx([1, nan], nan_ok=True)
    assert table["note"][1] == "set aside: too many missing values"
    assert np.isinf(x[2, 0])
    assert x.flags.writeable


def test_nominal_features_lack_numeric_measures():
    table = immanqt.rank(frame(a=list("uuvv"), b=[1, 2, 3, 4]), measures="EDSE,SE").to_frame()
    assert table["feature"].tolist() == ["b", "a"]
    assert table.loc[1, "SE@10"] == 1
    assert "nominal" in table.loc[1, "note"]


def test_outputs(wine):
    rank = partial(immanqt.rank, wine, measures="IG")
    everything = rank(levels=True).to_frame()
    names = everything["feature"].tolist()
    assert rank(best=3, worst=2).features == names[:3] + names[-2:]
    assert rank(best=30, worst=30).features == names
    assert rank(cutoff=everything["IG@10"][4]).features == names[:5]
    half = oracle.shares_entropy([59, 71, 48]) / 2
    assert rank(cutoff="50%").features == names[: sum(everything["IG@10"] >= half)]
    low = everything["feature"][everything["level"] == "low"].tolist()
    assert rank(keep_levels="low").features == low != []


def test_low_is_better_for_redundancy(wine):
    table = immanqt.rank(wine, measures="rSE", cutoff="0,1").to_frame()
    assert table["rSE@10"].is_monotonic_increasing
    assert 0 < table["rSE@10"].max() <= 0.1


def test_multicriteria_is_the_weighted_mean_of_ranks(wine):
    table = immanqt.rank(wine, measures="IG", by="SE@10:2,IG@10", combine="rank").to_frame()
    ranks = table[["SE@10", "IG@10"]].rank(ascending=False)
    assert table["combined"].tolist() == pytest.approx((ranks @ [2 / 3, 1 / 3]).tolist())
    assert table["combined"].is_monotonic_increasing


def test_one_switch_hides_constant_and_near_constant_features():
    data = frame(c=[1] * 10, n=[0] * 9 + [1], v=range(10))
    assert immanqt.rank(data).to_frame()["note"].tolist() == ["", "near-constant", "constant"]
    assert immanqt.rank(data, hide_constant=True).features == ["v"]


def test_prefilter(wine):
    table = immanqt.rank(wine, measures="IG", prefilter="SE@10=3").to_frame()
    assert (table["IG@10"].notna() == (table["SE@10"] >= 3)).all()
    assert table["note"].iloc[-1] == "did not pass the pre-filter"


def test_each_combination_is_ranked_as_if_loaded_alone():
    x, y = oracle.random_table(3, rows=60)
    table = immanqt.rank(x, y, measures="IG,SE", combinations=2).to_frame()
    assert table["combination"].unique().tolist() == ["0 + 1", "0 + 2", "1 + 2"]
    alone = immanqt.rank(x[y != 1], y[y != 1], measures="IG,SE").to_frame()
    part = table[table["combination"] == "0 + 2"].reset_index(drop=True)
    pd.testing.assert_frame_equal(part[list(alone)], alone)


def test_datasets_as_classes_are_matched_by_name():
    one, other = frame(a=[0, 0], b=[1, 2], c=[5, 6]), frame(b=[1, 2], a=[1, 1])
    result = immanqt.rank([one, other], measures="IG")
    assert result.to_frame()["IG@10"].tolist() == pytest.approx([1, 0, nan], nan_ok=True)
    assert "not every dataset has them: 1 (c)" in said(result)
    assert immanqt.rank([one, other]).to_frame()["dataset"].nunique() == 2


def test_rearranging_needs_no_new_scores(wine):
    result = immanqt.rank(wine, measures="IG,SE")
    again = result.rearranged(replace(result.settings, by="SE@10", best=2))
    assert again.parts is result.parts
    assert again.features == immanqt.rank(wine, measures="SE", best=2).features
    assert result.rearranged(replace(result.settings, by="GR")) is None
    assert result.rearranged(replace(result.settings, bins="5")) is None


def test_the_reduced_dataset_holds_labels_chosen_features_and_target():
    result = immanqt.rank(immanqt.example(), best=2)
    assert result.reduced().names == ("name", "SMILES", *result.features, "activity")


@pytest.mark.parametrize(
    "settings", [{}, {"measures": "dSE,SE,DV", "bins": "5;q3", "cutoff": 0.3}, {"by": "IG,SU"}]
)
def test_every_chart_draws(wine, settings):
    for offer in immanqt.rank(wine, **settings).charts().values():
        assert render(offer.make(1), 400, 300, 1, LIGHT).pixels.std() > 0


def test_the_histogram_says_in_which_class_a_feature_is_higher():
    chart = immanqt.rank(frame("AABB", x=[1, 2, 8, 9]), bins=2).charts()["histogram"].make(0)
    assert chart.counts.tolist() == [[2, 0], [0, 2]]
    assert chart.note == "Higher in: B"


@pytest.mark.parametrize(
    ("y", "settings", "cause"),
    [
        (None, {"measures": "IG"}, "no target"),
        ("AAAA", {}, "only one class"),
        ("AABB", {"measures": "XY"}, "not a measure"),
        ("AABB", {"measures": "DV@10"}, "takes no binning"),
        ("AABB", {"by": "IG:0,SE"}, "must be positive"),
        ("AABB", {"combinations": 3}, "there are 2"),
        ("AABB", {"best": -1}, "best"),
        ("AABB", {"cutoff": "high"}, "not a number"),
        ("AABB", {"prefilter": "IG=1"}, "unsupervised"),
        ("AABB", {"classes": "q2"}, "not numeric"),
        ("AAB", {}, "each of the 4 rows"),
    ],
)
def test_bad_input_names_its_cause(y, settings, cause):
    with pytest.raises(InputError, match=cause):
        immanqt.rank(np.eye(4), y and list(y), **settings)


def test_importing_loads_no_heavy_library():
    code = (
        "import sys, immanqt.__main__; print({'PySide6', 'matplotlib', 'pandas'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
