"""Write workbooks. openpyxl lays out the book, and the rows are put into its sheets as text.

Its own cells take six times as long, and round numbers to 16 digits.
"""

import io
import math
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import count
from typing import Any, BinaryIO

import numpy as np

from immanqt.core.arrays import Array
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, listed, warning
from immanqt.core.table import Table
from immanqt.core.task import Task
from immanqt.files.about import ABOUT_SHEET, role_rows
from immanqt.files.formats.format import About
from immanqt.files.limits import EXCEL_COLUMNS, EXCEL_ROWS, EXCEL_TEXT
from immanqt.files.rows import row_blocks

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Beside what Excel and XML forbid, the characters that Excel counts as two.
_NOT_IN_TITLE = re.compile(r"[][:*?/\\\0-\x1f\ud800-\udfff\ufffe-\U0010ffff]")
_LONGEST_TITLE = 31
_LONE_SHEET = "Data"
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # _x0041_ would be read as A
_HUGE_CELLS = 10**7  # past which a sheet might outgrow the plain zip format

Rows = Sequence[Sequence[str]]


def check_size(columns: int, rows: int) -> None:
    if columns > EXCEL_COLUMNS or rows >= EXCEL_ROWS:
        raise InputError(
            "A table of {rows:,} rows and {columns:,} columns exceeds Excel's {most_rows:,} rows "
            "and {most_columns:,} columns; save it as CSV.",
            rows=rows + 1,
            columns=columns,
            most_rows=EXCEL_ROWS,
            most_columns=EXCEL_COLUMNS,
        )


def write_table(table: Table, about: About, stream: BinaryIO, task: Task) -> None:
    write_tables({_LONE_SHEET: table}, about, stream, task)


def write_tables(tables: Mapping[str, Table], about: About, stream: BinaryIO, task: Task) -> None:
    """Each table on a sheet, and `about` on a last one."""
    cut: list[str] = []
    titles = _titles(list(tables))
    sheets = [
        _table_rows(table, cut, task.part(at / len(tables), (at + 1) / len(tables)))
        for at, table in enumerate(tables.values())
    ]
    if about:
        titles.append(ABOUT_SHEET)
        sheets.append(iter([[[_cell(value, cut) for value in row] for row in about]]))
    rows = {f"xl/worksheets/sheet{at + 1}.xml": sheet for at, sheet in enumerate(sheets)}
    huge = any(len(table) * len(table.columns) > _HUGE_CELLS for table in tables.values())
    with (
        zipfile.ZipFile(_empty_book(titles)) as empty,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in empty.namelist():
            with book.open(name, "w", force_zip64=huge) as part:
                xml = empty.read(name)
                part.writelines(_filled(xml, rows[name]) if name in rows else [xml])
    if cut:
        task.notify(
            warning(
                "Texts cut to Excel's {limit:,} characters ({count:,}): {texts}. "
                "CSV keeps them whole.",
                limit=EXCEL_TEXT,
                count=len(cut),
                texts=listed(cut, 3),
            )
        )


def write_dataset(dataset: Dataset, about: About, stream: BinaryIO, task: Task) -> None:
    write_sheets({dataset.name: dataset}, about, stream, task)


def write_sheets(sheets: Mapping[str, Dataset], about: About, stream: BinaryIO, task: Task) -> None:
    titled = dict(zip(_titles(list(sheets)), sheets.values(), strict=True))
    tables = {name: dataset.to_table() for name, dataset in sheets.items()}
    write_tables(tables, [*about, *role_rows(titled)], stream, task)


def _titles(names: Sequence[str]) -> list[str]:
    """Distinct titles that Excel accepts. A long name keeps both its ends."""
    if len(names) == 1:
        return [_LONE_SHEET]
    titles, taken = [], {ABOUT_SHEET.casefold(), "history"}  # Excel reserves History
    for name in names:
        legal = _NOT_IN_TITLE.sub("_", name).strip("' ") or _LONE_SHEET
        title, number = _shortened(legal), 1
        while title.casefold() in taken:
            number += 1
            title = _shortened(f"{legal} ({number})")
        taken.add(title.casefold())
        titles.append(title)
    return titles


def _shortened(title: str) -> str:
    kept = (_LONGEST_TITLE - 3) // 2
    return title if len(title) <= _LONGEST_TITLE else f"{title[:kept]}...{title[-kept:]}"


def _empty_book(titles: list[str]) -> io.BytesIO:
    from openpyxl import Workbook

    book, saved = Workbook(write_only=True), io.BytesIO()
    for title in titles:
        sheet = book.create_sheet(title)
        sheet.column_dimensions["A"].width = 24 if title == ABOUT_SHEET else 14
        sheet.freeze_panes = None if title == ABOUT_SHEET else "A2"
    book.save(saved)
    return saved


def _filled(empty_sheet: bytes, blocks: Iterable[Rows]) -> Iterator[bytes]:
    from openpyxl.utils import get_column_letter

    head, tail = re.split(rb"<sheetData ?/>|<sheetData></sheetData>", empty_sheet)
    starts: list[str] = []
    numbers = map(str, count(1))
    yield head + b"<sheetData>"
    for rows in blocks:
        lines = []
        for row, number in zip(rows, numbers, strict=False):
            starts += (f'<c r="{get_column_letter(at + 1)}' for at in range(len(starts), len(row)))
            cells = [f"{at}{number}{cell}" for at, cell in zip(starts, row, strict=False) if cell]
            lines.append(f'<row r="{number}">{"".join(cells)}</row>')
        yield "".join(lines).encode()
    yield b"</sheetData>" + tail


def _table_rows(table: Table, cut: list[str], task: Task) -> Iterator[Rows]:
    def cells(column: Array) -> list[str]:
        if column.dtype.kind == "f" and np.isfinite(column).all():
            return [f'"><v>{number!r}</v></c>' for number in column.tolist()]
        return [_cell(value, cut) for value in column.tolist()]

    yield [[_cell(name, cut) for name in table.columns]]
    yield from row_blocks(table, cells, task, _cell("NA", cut))


def _cell(value: Any, cut: list[str]) -> str:
    """A cell's XML from the end of its address, or "" for a blank. Text is never a formula.

    The start of a text that is too long goes into `cut`.
    """
    if value is None or value == "" or value != value:
        return ""
    if isinstance(value, bool):
        return f'" t="b"><v>{value:d}</v></c>'
    if not isinstance(value, str) and math.isfinite(value):
        return f'"><v>{value}</v></c>'
    text = _LIKE_AN_ESCAPE.sub("_x005F_", _NOT_XML.sub("\ufffd", str(value)))
    if len(text) > EXCEL_TEXT:
        cut.append(value[:20] + "…")
    text = escape(text[:EXCEL_TEXT], quote=False).replace("\r", "&#13;")
    return f'" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
