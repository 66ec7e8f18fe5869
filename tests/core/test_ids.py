"""A labels file and a join by columns match rows by one rule."""

import pytest

from immanqt.core.matching import join_columns
from immanqt.core.messages import InputError
from immanqt.files.options import ReadOptions
from immanqt.files.reading import read


@pytest.fixture
def table(tmp_path):
    def make(name, columns, **options):
        rows = zip(*([title, *cells.split()] for title, cells in columns.items()), strict=True)
        (tmp_path / name).write_text("\n".join(map(",".join, rows)))
        return read(tmp_path / name, ReadOptions(**options))

    return make


def cells(data):
    return {name: data.cell_texts(at) for at, name in enumerate(data.names)}


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("007 010 003", "3 7 10", ["6", "7", "5"]),
        ("7 10 3", "003 007 010", ["6", "7", "5"]),
        ("S1 S2 S3", "s3 s1 s2", ["6", "7", "5"]),
        ("7 10 x", "X 7.0 10.0", ["6", "7", "5"]),
        ("a A b", "A b a", ["7", "5", "6"]),  # loosely, a and A would be one
        ("007 7 x", "7 X y", ["", "5", ""]),
        ("7 x y", "007 7 X", ["6", "", ""]),
    ],
)
def test_both_joins_match_the_same_rows(table, tmp_path, ours, theirs, expected):
    right = table("right.csv", {"id": theirs, "y": "5 6 7"})
    left = {"id": ours, "x": "1 2 4"}
    joined = cells(join_columns(table("left.csv", left), right)[0])
    assert list(joined) == ["id", "x", "y"]
    assert (joined["id"][:3], joined["y"][:3]) == (ours.split(), expected)
    assert len(set(joined["id"])) == len(joined["id"]) == 3 + expected.count("")
    assert cells(table("left.csv", left, labels=tmp_path / "right.csv"))["y"] == expected


def test_every_shared_id_column_is_kept_once_in_the_first_spelling(table):
    left = table("left.csv", {"name": "p q r", "ID": "007 008 009", "x": "1 2 4"})
    right = table("right.csv", {"name": "R s P", "ID": "9 12 7", "y": "5 6 7"})
    joined, notices = join_columns(left, right)
    assert cells(joined) == {
        "name": ["p", "q", "r", "s"],
        "ID": ["007", "008", "009", "12"],
        "x": ["1", "2", "4", ""],
        "y": ["7", "", "5", "6"],
    }
    assert "Renamed" not in " ".join(map(str, notices))


def test_classes_are_not_ids_and_must_agree_exactly(table):
    left = table("left.csv", {"id": "p q r", "class": "a b c", "x": "1 2 4"})
    right = table("right.csv", {"id": "P Q R", "class": "A B C", "y": "5 6 7"})
    assert join_columns(left, right)[0].names == ("id", "class", "x", "class_1", "y")


def test_ids_may_repeat_if_both_sides_list_them_alike(table):
    left = table("left.csv", {"id": "S1 S1 S2 S3", "x": "1 2 4 4"})
    right = table("right.csv", {"id": "s1 s1 s2 s3", "y": "5 6 7 8"})
    assert cells(join_columns(left, right)[0])["y"] == ["5", "6", "7", "8"]


def test_columns_of_one_name_win_a_tie(table):
    left = table("left.csv", {"name": "p q r", "x": "1 2 4"})
    right = table("right.csv", {"parent id": "q r p", "name": "p q r", "y": "5 6 7"})
    assert cells(join_columns(left, right)[0])["y"] == ["5", "6", "7"]


def test_row_numbers_do_not_join_datasets_whose_ids_differ(table):
    left = table("left.csv", {"No.": "1 2 3", "name": "p q r", "x": "1 2 4"})
    right = table("right.csv", {"No.": "1 2 3", "name": "u v w", "y": "5 6 7"})
    with pytest.raises(InputError, match="no row id in common"):
        join_columns(left, right)


def test_a_repeated_id_is_refused_even_among_three_rows(table):
    left = table("left.csv", {"id": "p p q", "x": "1 2 4"})
    with pytest.raises(InputError, match="ids repeat"):
        join_columns(left, table("right.csv", {"id": "q r p", "y": "5 6 7"}))
