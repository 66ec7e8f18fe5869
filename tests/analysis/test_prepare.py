import numpy as np
import pandas as pd
import pytest

import immanqt
from immanqt import InputError
from immanqt.analysis.columns import column_table
from immanqt.core.task import SILENT
from tests import oracle

nan = np.nan
TABLE = pd.DataFrame(
    {"name": list("pqrs"), "a": [1, 10, 100, 1000], "b": [0, 1, nan, 3], "class": list("uuv?")}
)


def prepared(data=TABLE, **settings):
    (result,) = immanqt.prepare(data, **settings)
    return result


def cells(data, name):
    return data.cell_texts(data.column(name))


@pytest.mark.parametrize("share", [0.1, 0.25, 0.5])
def test_a_split_is_stratified_seeded_and_complete(share):
    wine = immanqt.example("wine")
    train, test = immanqt.prepare(wine, split=share, seed=4)
    assert sorted([*train.keys, *test.keys]) == list(wine.keys)
    assert abs(test.rows - 178 * share) <= 0.5
    sizes = np.bincount(test.values[test.target].astype(int))
    assert np.abs(sizes - share * np.array([59, 71, 48])).max() < 1
    assert np.array_equal(immanqt.prepare(wine, split=share, seed=4)[1].keys, test.keys)
    assert not np.array_equal(immanqt.prepare(wine, split=share, seed=5)[1].keys, test.keys)


def test_a_test_set_does_not_shape_the_filling():
    x, y = oracle.random_table(0, features=1, gaps=0.3)
    raw = immanqt.prepare(x, y, split=0.5)
    filled = immanqt.prepare(x, y, split=0.5, missing="mean")[1].values[0]
    assert filled[np.isnan(raw[1].values[0])] == pytest.approx(np.nanmean(raw[0].values[0]))


def test_a_split_by_class_reports_rows_without_one():
    parts = immanqt.prepare(TABLE, split_by_class=True)
    assert [cells(part, "name") for part in parts] == [["p", "q"], ["r"]]
    assert "in no part: 1" in str(parts[0].notices[0])


def test_leaving_out():
    assert cells(prepared(drop_row=["q", "#4"]), "name") == ["p", "r"]
    assert cells(prepared(drop_class="u"), "name") == ["r", "s"]


def test_logarithm():
    assert cells(prepared(log="a"), "a") == ["0", "1", "2", "3"]
    assert cells(prepared(log="*", log_base=2, log_offset=1), "b") == ["0", "1", "", "2"]


def test_roles_and_kinds():
    data = prepared(as_nominal="b", as_target="a")
    assert data.names_of(data.labels) == ["name", "class"]
    assert data.categories[2] == ("0", "1", "3")
    assert prepared(data, as_numeric="b").values[2] == pytest.approx(TABLE["b"], nan_ok=True)
    assert list(prepared(as_ignored="[ab]").to_table().columns) == ["name", "class"]


def test_a_join_by_rows_matches_names_and_categories():
    other = pd.DataFrame({"class": ["v", "w", "w"], "a": [5, 6, 7], "c": [1, 2, 3]})
    data = prepared([TABLE, other])
    assert cells(data, "class") == ["u", "u", "v", "", "v", "w", "w"]
    assert cells(data, "a")[3:5] == ["1000", "5"]
    assert cells(data, "c") == ["", "", "", "", "1", "2", "3"]


def test_a_join_by_columns_matches_ids_not_row_numbers():
    other = pd.DataFrame(
        {"No.": [1, 2, 3], "name": list("zrp"), "a": [7, 8, 9], "class": list("uvu")}
    )
    data = prepared([TABLE.assign(**{"No.": [1, 2, 3, 4]}), other], join="columns")
    assert cells(data, "name") == list("pqrsz")
    assert cells(data, "a_1") == ["9", "", "8", "", "7"]
    assert cells(data, "class") == ["u", "u", "v", "", "u"]
    assert data.names_of(data.features) == ["a", "b", "a_1"]


@pytest.mark.parametrize(
    ("data", "settings", "cause"),
    [
        (TABLE, {"log": "b"}, "positive values, but b"),
        (TABLE, {"log": "zz"}, "no column named zz"),
        (TABLE, {"as_numeric": "name"}, "cannot be numeric"),
        (TABLE, {"as_target": ["a", "b"]}, "Only one"),
        (TABLE, {"drop_row": "9"}, "no row 9"),
        (TABLE, {"drop_class": "w"}, "The classes are u, v"),
        (TABLE, {"drop_row": list("pqrs")}, "every row"),
        (TABLE, {"split": 0.01}, "empty"),
        ([np.eye(2), np.eye(3)], {"join": "columns"}, "no ids"),
        ([TABLE, TABLE.assign(name=list("wxyz"))], {"join": "columns"}, "no row id in common"),
        ([TABLE, TABLE.assign(name=list("ppqr"))], {"join": "columns"}, "ids repeat"),
    ],
)
def test_bad_input_names_its_cause(data, settings, cause):
    with pytest.raises(InputError, match=cause):
        immanqt.prepare(data, **settings)


def test_column_statistics():
    x, _ = oracle.random_table(1)
    found, frame = column_table(oracle.dataset(*x.T), SILENT).columns, pd.DataFrame(x)
    for name, method in {
        "mean": "mean",
        "median": "median",
        "deviation": "std",
        "distinct": "nunique",
    }.items():
        assert found[name] == pytest.approx(frame.agg(method).to_numpy())
