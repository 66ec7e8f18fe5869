import errno
import io
import os
from types import SimpleNamespace

import numpy as np
import pytest
from openpyxl import load_workbook

from immanqt.core.dataset import Dataset, Role
from immanqt.core.messages import InputError
from immanqt.core.table import Table, texts
from immanqt.core.task import Cancelled, Task
from immanqt.files.atomic import replacing
from immanqt.files.formats.delimited import write_csv
from immanqt.files.reading import read
from immanqt.files.writing import check_writable, write_dataset, write_table

NAMES = ("007", "=CH2", "'@x", 'a,"b"\nc', "NA", "ñ %{?}\\")
TABLE = Table(
    {"rank": np.arange(1, 3), "=f": texts(["@x", "a\x07"]), "SE": np.array([0.1 + 0.2, np.nan])}
)


def dataset(roles=(Role.LABEL, Role.FEATURE, Role.FEATURE, Role.TARGET), nominal=("+", "-")):
    numbers = [0.1 + 0.2, -1e-300, 1.7976931348623157e308, np.nan, 1 / 3, 12]
    values = np.array([range(6), numbers, [0, 1, 0, np.nan, 1, 1], [0, 0, 0, 1, 1, np.nan]])
    categories = {0: NAMES, 2: nominal, 3: ("-active", "it's")}
    return Dataset("d", ("name", "-x; y", "f", "class"), values, np.array(roles), categories)


@pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx", "arff"])
def test_a_dataset_loads_again(tmp_path, seen, extension):
    path = tmp_path / f"d.{extension}"
    write_dataset(dataset(), path, [("bins", "10\n20")])
    again = seen(read(path))
    assert again.content == seen(dataset()).content
    assert "sheet" not in again.notices


def test_arff_keeps_roles_and_categories(tmp_path, seen):
    data = dataset((Role.FEATURE, Role.LABEL, Role.FEATURE, Role.FEATURE), ("1", "?"))
    write_dataset(data, tmp_path / "d.arff")
    assert seen(read(tmp_path / "d.arff")).content == seen(data).content


@pytest.mark.parametrize("extension", ["csv", "xlsx", "arff"])
def test_a_row_of_gaps_survives(tmp_path, extension):
    values = np.array([[1, np.nan, 2], [3, np.nan, 4], [0, 0, 0]])
    data = Dataset("d", ("a", "b", "c"), values, np.array([0, 0, Role.IGNORED]))
    write_dataset(data, tmp_path / f"d.{extension}")
    np.testing.assert_array_equal(read(tmp_path / f"d.{extension}").values, values[:2])


def test_csv_has_full_precision_and_no_formulas():
    stream = io.StringIO()
    write_csv(TABLE, stream)
    assert stream.getvalue() == "rank,'=f,SE\n1,'@x,0.30000000000000004\n2,a\x07,\n"


def test_a_workbook_has_numbers_text_and_a_second_sheet(tmp_path):
    write_table(TABLE, tmp_path / "t.xlsx", [("cut-off", "=1")])
    data, about = load_workbook(tmp_path / "t.xlsx")
    assert list(data.values) == [("rank", "=f", "SE"), (1, "@x", 0.1 + 0.2), (2, "a\ufffd", None)]
    assert list(about.values) == [("cut-off", "=1")]
    assert data["B1"].data_type == about["B1"].data_type == "s"


def test_refusals_come_beforehand():
    check_writable("a.XLSX", 16_384, 10)
    for columns, rows in [(16_385, 1), (1, 1_048_576)]:
        with pytest.raises(InputError, match="as CSV"):
            check_writable("a.xlsx", columns, rows)
    with pytest.raises(InputError, match="must end in"):
        check_writable("a.arff", 1, 1, "table")


@pytest.mark.parametrize("extension", ["csv", "xlsx", "arff"])
def test_a_cancel_leaves_the_old_file(saved, extension):
    path = saved("old", f"d.{extension}")
    task = Task()
    task.stop.set()
    with pytest.raises(Cancelled):
        write_dataset(dataset(), path, task=task)
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize(
    ("code", "message"),
    [(errno.ENOSPC, "disk is full"), (errno.EACCES, "another program"), (errno.EIO, "why")],
)
def test_a_failure_leaves_the_old_file(saved, code, message):
    path = saved("old")
    with pytest.raises(InputError, match=message), replacing(path) as stream:
        stream.write(b"new")
        raise OSError(code, "why")
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "old")


def test_paths_that_cannot_be_written(tmp_path):
    with pytest.raises(InputError, match="folder does not exist"):
        write_table(TABLE, tmp_path / "absent" / "t.csv")
    with pytest.raises(InputError, match="not a file"), replacing(tmp_path):
        pass


def test_permissions_are_the_usual_or_the_old_ones(saved, tmp_path):
    old = saved("old")
    write_table(TABLE, tmp_path / "new.csv")
    assert (tmp_path / "new.csv").stat().st_mode == old.stat().st_mode
    old.chmod(0o600)
    mode = old.stat().st_mode
    write_table(TABLE, os.fspath(old))
    assert (old.stat().st_mode, old.read_text()[:4]) == (mode, "rank")


def test_a_workbook_keeps_roles_whatever_the_names(tmp_path, seen):
    values = np.array([[7, 3, 9], [0.5, 2, 1], [4, 4, 2], [-1.5, 0.25, 3]])
    roles = np.array([Role.LABEL, Role.FEATURE, Role.FEATURE, Role.TARGET])
    data = Dataset("d", ("batch", "Ki", "1053", "log S (M)"), values, roles)
    write_dataset(data, tmp_path / "d.xlsx", [("bins", "10")])
    assert seen(read(tmp_path / "d.xlsx")).content == seen(data).content


def test_csv_is_written_in_few_pieces_with_progress_between():
    pieces, shares = [], []
    stream = SimpleNamespace(write=pieces.append)
    table = Table({"x": np.arange(50_000) / 2})
    write_csv(table, stream, task=Task(lambda share, label: shares.append(share)))
    assert 2 < len(shares) == len(pieces) - 1 < 20
    assert "".join(pieces).split()[:3] == ["x", "0", "0.5"]
