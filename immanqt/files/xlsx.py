"""Write workbooks."""

import math
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, BinaryIO

from immanqt.core.arrays import Array
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, listed, warning
from immanqt.core.table import Table, number_text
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
    count, titled = len(tables), zip(_titles(list(tables)), tables.values(), strict=True)
    rows = {
        title: _rows(table, task.part(at / count, (at + 1) / count))
        for at, (title, table) in enumerate(titled)
    }
    _write(rows, about, stream, task)


def write_dataset(dataset: Dataset, about: About, stream: BinaryIO, task: Task) -> None:
    write_sheets({dataset.name: dataset}, about, stream, task)


def write_sheets(sheets: Mapping[str, Dataset], about: About, stream: BinaryIO, task: Task) -> None:
    titled = dict(zip(_titles(list(sheets)), sheets.values(), strict=True))
    tables = {name: dataset.to_table() for name, dataset in sheets.items()}
    write_tables(tables, [*about, *role_rows(titled)], stream, task)


def _rows(table: Table, task: Task) -> Iterator[Sequence[Any]]:
    yield list(table.columns)
    for rows in row_blocks(table, _values, task):
        yield from rows


def _values(column: Array) -> list[Any]:
    return [cell if cell == cell else "" for cell in column.tolist()]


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


def _cell(sheet: Any, value: Any, cut: list[str]) -> Any:
    """The start of a text that is too long goes into `cut`."""
    if isinstance(value, str):
        text = _LIKE_AN_ESCAPE.sub("_x005F_", _NOT_XML.sub("\ufffd", value))
        kind = "s"  # never a formula
        if len(text) > EXCEL_TEXT:
            cut.append(value[:20] + "…")
    elif not isinstance(value, float) or float(f"{value:.16g}") - value == 0:
        return value
    else:  # openpyxl would round this number to 16 digits
        text = number_text(value)
        kind = "n" if math.isfinite(value) else "s"
    if not text:
        return None
    from openpyxl.cell import WriteOnlyCell

    typed = WriteOnlyCell(sheet, text[:EXCEL_TEXT])
    typed.data_type = kind
    return typed


def _write(
    sheets: Mapping[str, Iterable[Sequence[Any]]], about: About, stream: BinaryIO, task: Task
) -> None:
    """Rows of numbers and texts ("" is blank) under a header, and `about` on a last sheet."""
    from openpyxl import Workbook
    from openpyxl.writer.excel import ExcelWriter

    cut: list[str] = []

    sheets = {**sheets, ABOUT_SHEET: about} if about else sheets
    book = Workbook(write_only=True)
    try:
        for title, content in sheets.items():
            sheet = book.create_sheet(title)
            sheet.column_dimensions["A"].width = 24 if title == ABOUT_SHEET else 14
            sheet.freeze_panes = None if title == ABOUT_SHEET else "A2"
            for row in content:
                sheet.append([_cell(sheet, value, cut) for value in row])
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive:
            ExcelWriter(book, archive).save()
    except BaseException:
        for unfinished in book.worksheets:
            _discard(unfinished)
        raise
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


def _discard(sheet: Any) -> None:
    """Close and delete the temporary file that openpyxl keeps for a sheet."""
    with suppress(Exception):
        sheet.close()
    with suppress(Exception):
        sheet._writer.cleanup()
