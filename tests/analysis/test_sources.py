import numpy as np
import pandas as pd
import pytest

import immanqt
from immanqt.analysis.examples import example_path

RANDOM = np.random.default_rng(0)
X, Y = RANDOM.normal(size=(40, 6)), np.arange(40) % 2


def test_a_column_given_as_y_is_not_ranked():
    frame = pd.DataFrame({"a": X[:, 0], "y": Y})
    assert immanqt.rank(frame, frame["y"]).features == ["a"]
    assert set(immanqt.rank(frame, 1 - frame["y"]).features) == {"a", "y"}


def test_masked_cells_are_missing():
    masked = np.ma.masked_equal([[1], [2], [-999]], -999)
    assert immanqt.rank(masked).to_frame()["missing"].tolist() == [1]


def test_a_path_stands_for_a_dataset():
    assert len(immanqt.rank(example_path("iris")).features) == 4


def test_validation_follows_a_y_given_in_the_middle_of_a_chain():
    signal = np.column_stack([Y + X[:, 0] / 10, X])
    filtered = immanqt.rank(signal, measures="DV", best=5).reduced()
    chosen = immanqt.select(filtered, Y, k=2).reduced()
    assert immanqt.validate(chosen, repeats=1).to_frame()["balanced_accuracy"][0] == 1


@pytest.mark.parametrize("unit", [1e300, 1e-300])
def test_q2_does_not_depend_on_the_unit(unit):
    plain, scaled = (immanqt.validate(X, X[:, 0] * u, repeats=1).to_frame() for u in (1, unit))
    assert scaled["q2"].tolist() == pytest.approx(plain["q2"].tolist())


def test_a_test_set_may_hold_only_the_categories_that_look_like_numbers():
    train = pd.DataFrame({"doors": ["2", "5more"] * 20, "class": Y})
    test = pd.DataFrame({"doors": [2, 2], "class": [0, 0]})
    assert immanqt.validate(train, test=test, repeats=1).to_frame()["test"][0] == 1


def test_pooled_classes_that_differ_by_case_are_one():
    parts = [pd.DataFrame({"x": [1, 2], "class": c}) for c in (["Yes", "No"], ["yes", "no"])]
    (joined,) = immanqt.prepare(parts)
    assert joined.categories[joined.target] == ("Yes", "No")


def test_numbers_pooled_with_text_are_reported():
    parts = [pd.DataFrame({"x": x}) for x in ([1.5, 2.5, 3.5], ["u", "u", "v"])]
    notices = immanqt.rank(parts, measures="IG").notices
    assert any("taken as categories: x" in str(notice) for notice in notices)


def test_one_class_can_be_split():
    assert [part.rows for part in immanqt.prepare(X, ["a"] * 40, split=0.25)] == [30, 10]


@pytest.mark.parametrize(
    ("heading", "stem", "suggested"), [("Gene ID", "g", 1), ("id", "NM_", 1), ("id", "mol", 0)]
)
def test_genes_in_rows_are_pointed_out(heading, stem, suggested):
    frame = pd.DataFrame({heading: [f"{stem}{n}" for n in range(40)], "a": X[:, 0], "b": X[:, 1]})
    notices = immanqt.rank(frame).datasets[0].notices
    assert sum("--features-in-rows" in str(notice) for notice in notices) == suggested


def test_every_column_of_an_array_is_a_feature():
    assert immanqt.rank(np.array([list("ax"), list("by"), list("cx")])).features == ["X1", "X2"]


def test_a_dict_names_datasets_and_gives_weights():
    assert immanqt.compare({"p": X, "q": X}).to_frame()["dataset"].tolist() == ["p", "q"]
    assert immanqt.rank(X, Y, by={"IG": 2, "SE": 1}).settings.by == "IG:2;SE:1"
