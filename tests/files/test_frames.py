import numpy as np
import pandas as pd
import pytest

from immanqt.core.messages import InputError
from immanqt.core.table import Table, texts
from immanqt.files.frames import from_frame, to_frame
from immanqt.files.options import ReadOptions


def test_a_frame_reads_as_its_file_does(opened, seen):
    frame = pd.DataFrame(
        {
            "code": ["007", "008", "009", "010"],
            "x": [0.1 + 0.2, np.inf, np.nan, 4],
            "n": pd.array([1, None, 3, 3], "Int64"),
            "mixed": [1.5, "float division by zero (mixed)", 2.5, None],
            "on": [True, False, True, True],
            "day": pd.to_datetime(["2024-01-15"] * 4),
            "class": ["A", "a ", None, "B"],
        },
        index=list("pqrs"),
    ).rename(columns={"n": "x"})
    before = frame.copy()
    assert seen(from_frame(frame)).content == opened(frame.to_csv()).content
    pd.testing.assert_frame_equal(frame, before)


def test_the_dataset_shares_nothing_with_the_frame():
    frame = pd.DataFrame(np.ones((3, 2)))
    data = from_frame(frame)
    frame.iloc[0, 0] = 5
    assert (data.names, data.values.max()) == (("0", "1"), 1)


def test_a_categorical_column_is_nominal(seen):
    table = seen(from_frame(pd.DataFrame({"f": pd.Categorical([1, 2, 3])})))
    assert table.features == table.nominal == ["f"]


def test_features_in_rows(seen):
    frame = pd.DataFrame({"s1": [1, "A"], "s2": [2.5, "B"]}, index=["g", "class"])
    table = seen(from_frame(frame, ReadOptions(features_in_rows=True)))
    assert table.cells == {"sample": ["s1", "s2"], "g": ["1", "2.5"], "class": ["A", "B"]}


def test_an_empty_frame():
    with pytest.raises(InputError, match="empty"):
        from_frame(pd.DataFrame())


def test_to_frame():
    frame = to_frame(Table({"rank": np.arange(2), "feature": texts(["NA", "b"])}))
    assert frame.to_dict("list") == {"rank": [0, 1], "feature": ["NA", "b"]}


def test_truth_values_are_two_categories(seen):
    frame = pd.DataFrame({0: [True, False, True], 1: pd.array([None, True, False], "boolean")})
    table = seen(from_frame(frame))
    assert table.features == table.nominal == ["0", "1"]
    assert table.cells == {"0": ["True", "False", "True"], "1": ["", "True", "False"]}
