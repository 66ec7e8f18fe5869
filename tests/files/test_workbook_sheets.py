"""Several datasets in one workbook."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from immanqt.core.dataset import Dataset, Role
from immanqt.core.messages import InputError
from immanqt.files.options import ReadOptions
from immanqt.files.reading import preview, read
from immanqt.files.writing import write_datasets

F, T, L = Role.FEATURE, Role.TARGET, Role.LABEL
VALUES = np.array([[7, 3, 9], [0.5, 2, 1], [4, 5, 2], [0, 1, 0]])
DATA = Dataset("d", ("batch", "x", "ID", "class"), VALUES, np.array([L, F, F, T]), {3: ("1", "2")})
SHEETS = {
    "whole": DATA,
    "no target column": DATA.take_columns([0, 1]),
    "no target": replace(DATA, roles=np.array([F, F, L, L]), categories={}),
    "another target": replace(DATA, roles=np.array([F, T, L, F])),
    "features alone": replace(DATA.take_columns([0, 1]), roles=np.array([F, F])),
    "numbers for names": Dataset("d", ("5", "1.5"), VALUES[:2], np.array([F, F])),
    "one row": DATA.take_rows(np.array([1])).take_columns([0, 1]),
}


def titles(path, names):
    write_datasets({path: dict.fromkeys(names, DATA)})
    *sheets, about = preview(path).sheets
    assert about == "About"
    return sheets


@pytest.mark.parametrize("name", SHEETS)
def test_each_sheet_loads_with_its_own_roles(tmp_path, seen, name):
    both, alone = tmp_path / "all.xlsx", tmp_path / "one.xlsx"
    write_datasets({both: SHEETS, alone: {name: SHEETS[name]}}, [("seed", "0")])
    for path, sheet in [(both, name), (alone, "Data")]:
        assert seen(read(path, ReadOptions(sheet=sheet))).content == seen(SHEETS[name]).content


def test_a_label_can_still_be_made_the_target(tmp_path, seen):
    write_datasets({tmp_path / "d.xlsx": SHEETS})
    options = ReadOptions(sheet="no target", target="class")
    assert seen(read(tmp_path / "d.xlsx", options)).target == "class"


def test_roles_under_no_sheet_name_hold_for_any_sheet(opened):
    about = [["seed", "0"], ["Label column", "batch"], ["Class column", "y"]]
    table = opened({"Mine": [["batch", "x", "y"], [1, 2, 3], [4, 5, 6]], "About": about}, "a.xlsx")
    assert (table.labels, table.target, table.nominal) == (["batch"], "y", ["y"])


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["only"], ["Data"]),
        (["a/b: [c]?", "'d'", ""], ["a_b_ _c__", "d", "Data"]),
        (["a", "A", "about", "History"], ["a", "A (2)", "about (2)", "History (2)"]),
        (
            [f"descriptors of the whole library ({part})" for part in ("train", "test")],
            ["descriptors of...ibrary (train)", "descriptors of...library (test)"],
        ),
    ],
)
def test_sheet_names(tmp_path, names, expected):
    assert titles(tmp_path / "d.xlsx", names) == expected


PIECES = st.sampled_from(["x" * 16, "😀" * 8, "About", " (2)", *"aA'/ \n\0&ßİ\ud800"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sets(st.lists(PIECES, max_size=5).map("".join), min_size=2, max_size=4))
def test_any_names_give_legal_sheets(tmp_path, names):
    sheets = titles(tmp_path / "d.xlsx", sorted(names))
    assert len({sheet.casefold() for sheet in sheets} - {"about"}) == len(names)
    for sheet in sheets:
        assert 0 < len(sheet.encode("utf-16-le")) <= 2 * 31
        assert sheet == sheet.strip("' ") and set(sheet).isdisjoint("[]:*?/\\")
        assert read(tmp_path / "d.xlsx", ReadOptions(sheet=sheet)).roles.tolist() == [L, F, F, T]


def test_every_sheet_must_fit(tmp_path):
    wide = Dataset("w", tuple(map(str, range(20_000))), np.zeros((20_000, 1)), np.zeros(20_000))
    with pytest.raises(InputError, match="as CSV"):
        write_datasets({tmp_path / "d.xlsx": {"a": DATA, "b": wide}})


@pytest.mark.parametrize(
    ("name", "sheets"), [("d.csv", SHEETS), ("d.arff", SHEETS), ("d.xlsx", {})]
)
def test_a_text_file_takes_one_dataset_and_a_workbook_some(tmp_path, name, sheets):
    with pytest.raises(ValueError, match="cannot hold"):
        write_datasets({tmp_path / name: sheets})
    assert not list(tmp_path.iterdir())
