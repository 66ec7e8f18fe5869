"""Any input gives a dataset or one sentence of our own."""

import gzip
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from immanqt.core.messages import InputError
from immanqt.core.task import Cancelled, Task
from immanqt.files.options import ReadOptions
from immanqt.files.reading import preview, read

TABLE = b"a,b\n" + b"1,2\n" * 50
BOOK = {"S": [["a", "b"], [1, 2], [3, 4]]}


def rezipped(path, change):
    content = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b" \n,,\n", "is empty"),
        (b"<html>\n<p>1,2</p>\n", "HTML"),
        (b"a,b\n", "no rows of data"),
        (bytes(range(256)), "neither a workbook nor text"),
        (gzip.compress(TABLE)[:-12], "cut short"),
        (b"PK\x03\x04 and no more", "damaged or cut short"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
)
def test_a_bad_file_names_its_fault(saved, content, message):
    with pytest.raises(InputError, match=message):
        read(saved(content))


def test_a_path_that_cannot_be_read(tmp_path, saved, monkeypatch):
    with pytest.raises(InputError, match="does not exist"):
        read(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="is a folder"):
        read(tmp_path)
    path = saved(TABLE)

    def locked(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "open", locked)
    with pytest.raises(InputError, match="locked"):
        read(path)


def test_bad_options():
    with pytest.raises(InputError, match="one character"):
        ReadOptions(sep=";;")
    with pytest.raises(InputError, match="not both"):
        ReadOptions(header_row=2, no_header=True)


def test_too_many_cells(saved, monkeypatch):
    monkeypatch.setattr("immanqt.files.limits.MAX_CELLS", 99)
    with pytest.raises(InputError, match="limit is 99 cells"):
        read(saved(TABLE))


def test_archives_that_inflate(saved, monkeypatch):
    monkeypatch.setattr("immanqt.files.limits.FREE_INFLATION", 10**6)
    book = rezipped(saved(BOOK, "a.xlsx"), lambda xml: xml + b" " * 2**23)
    for content in [gzip.compress(b"1" * 2**21), book]:
        with pytest.raises(InputError, match="unpacks to over"):
            read(saved(content))


def test_a_sheet_with_a_cell_far_away(saved):
    far = b'<row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData>'
    book = rezipped(saved(BOOK, "a.xlsx"), lambda xml: xml.replace(b"</sheetData>", far))
    with pytest.raises(InputError, match="stray cell at XFD1000000"):
        read(saved(book))


def test_running_out_of_memory(saved, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr("immanqt.files.parsing.grid.Grid.numbers", exhausted)
    with pytest.raises(InputError, match="not enough memory"):
        read(saved(TABLE))


def test_progress_and_cancel(saved, monkeypatch):
    monkeypatch.setattr("immanqt.files.parsing.grid.CHUNK_CELLS", 10)
    shares = []
    read(saved(TABLE), task=Task(lambda share, _: shares.append(share)))
    assert len(shares) > 10
    assert shares == sorted(shares)
    task = Task(lambda share, _: share > 0.4 and task.stop.set())
    with pytest.raises(Cancelled):
        read(saved(TABLE), task=task)


def test_heavy_libraries_load_on_first_use():
    code = (
        "import sys, immanqt.files.reading, immanqt.files.writing, immanqt.files.frames;"
        "print({'pandas', 'openpyxl', 'python_calamine', 'charset_normalizer'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


STARTS = [
    *[""] * 4,
    "a,b,class\n",
    "#1.2\n1\t2\nName\tDescription\ta\tb\n",
    "#1.3\n1 2 3 1\n",
    "@relation r\n@attribute a real\n@attribute b {x,1}\n@data\n",
    "@relation r\n@attribute ",
    "a\tb\nd\tc\nclass\t\n",
    "!series_matrix_table_begin\n",
]
CELLS = ["", "1", "2", "0.5", "1,5", "1,234", "007", "1e999", "1e308", "-1e308", "NA", "?", ">5"]
CELLS += ["x", "id", "class", '"', "'", "{0 1}", "{", " ", "#", "é", "²", "Total", "'=a"]
CELLS += ["!series_matrix_table_end"]


@st.composite
def tables(draw):
    width = draw(st.integers(1, 4))
    row = st.lists(st.sampled_from(CELLS), min_size=width, max_size=width + draw(st.booleans()))
    sep = draw(st.sampled_from(",;\t "))
    lines = map(sep.join, draw(st.lists(row, max_size=7)))
    return (draw(st.sampled_from(STARTS)) + "\n".join(lines)).encode()


OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "features_in_rows": st.booleans(),
        "target": st.sampled_from(["first", "last", "none"]),
        "header_row": st.integers(1, 3),
        "decimal": st.sampled_from(".,"),
        "censored": st.just("bound"),
        "ignore": st.just(["x"]),
    },
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.one_of(tables(), tables(), st.binary()), OPTIONS, st.none() | st.none() | tables())
@example(content=b",1e999\n,1e999", options={"features_in_rows": True}, labels=None)
@example(content=b",,1e308\n,1e308,", options={}, labels=None)
def test_any_bytes_give_a_dataset_or_our_error(saved, content, options, labels):
    path = saved(content)
    options = ReadOptions(**options, labels=(labels and saved(labels, "labels.csv")) or None)
    try:
        shown = preview(path, options)
        assert all(len(row) == len(shown.header) for row in shown.rows)
        data = read(path, options)
    except InputError as error:
        assert str(error).endswith(".")
        return
    assert data.values.shape == (len(set(data.names)), data.rows)
    assert data.values.flags.c_contiguous
    assert not np.isinf(data.values).any()
    assert not ((data.values != 0) & (np.abs(data.values) < 1e-306)).any()
    assert len(data.to_table()) == data.rows
    assert all(map(str, data.notices))
