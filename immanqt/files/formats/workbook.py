"""Workbooks: xlsx, xls and ods are read, and xlsx is written."""

import io
import math
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, BinaryIO

from immanqt.core.arrays import Array
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Flag, InputError, listed, warning
from immanqt.core.table import Table, number_text
from immanqt.core.task import Cancelled, Task
from immanqt.files.about import ABOUT_SHEET, declared_roles, role_rows
from immanqt.files.formats.format import About, Format, Writer
from immanqt.files.limits import EXCEL_COLUMNS, EXCEL_ROWS, EXCEL_TEXT, check_bytes
from immanqt.files.options import AmbiguousFile
from immanqt.files.parsing.cells import text_of
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.sheet import SheetGrid
from immanqt.files.rows import row_blocks

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PREVIEW_ROWS = 600
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Beside what Excel and XML forbid, the characters that Excel counts as two.
_NOT_IN_TITLE = re.compile(r"[][:*?/\\\0-\x1f\ud800-\udfff\ufffe-\U0010ffff]")
_LONGEST_TITLE = 31
_LONE_SHEET = "Data"


def read(file: InputFile) -> Contents | None:
    """The named sheet, else the first that holds a table of numbers."""
    if not file.first_bytes.startswith((_ZIP, _OLE)):
        return None
    from python_calamine import PasswordError

    content = file.content()
    try:
        if content.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                check_bytes(sum(item.file_size for item in archive.infolist()), len(content))
        return _open(
            content, file.options.sheet, file.task, _PREVIEW_ROWS if file.start_only else None
        )
    except (InputError, Cancelled, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the library is not an Exception
        if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError("The workbook has a password; save a copy without it.") from None
        if "limit exceeded" in str(error):
            raise InputError(
                "The sheet is too large: it spans over 100 million cells; save the table as CSV."
            ) from None
        raise InputError("The file is damaged or cut short, or is not a workbook.") from None


def _open(content: bytes, wanted: str | None, task: Task, rows: int | None) -> Contents:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = task.wait(lambda: CalamineWorkbook.from_filelike(io.BytesIO(content)))
    found = [item for item in book.sheets_metadata if item.typ == SheetTypeEnum.WorkSheet]
    names = tuple(item.name for item in found)
    if wanted and wanted not in names:
        raise AmbiguousFile(
            "There is no sheet named {name}; choose one with {option}: {names}.",
            option=Flag("sheet"),
            name=wanted,
            names=listed(names, 20),
        )
    visible = [item.name for item in found if item.visible == SheetVisibleEnum.Visible]
    about = _sheet(book, ABOUT_SHEET, task.part(0, 0), None).records if ABOUT_SHEET in names else []
    grids = {}
    for name in [wanted] if wanted else visible or names:
        grids[name] = _sheet(book, name, task, rows)
        if _holds_table(grids[name]):
            break
    else:
        name = max(grids, key=lambda name: (name != ABOUT_SHEET, _area(grids[name])))
    return _contents(grids[name], name, names, about)


def _contents(
    grid: SheetGrid, sheet: str, sheets: tuple[str, ...], about: Sequence[Any]
) -> Contents:
    contents = Contents(grid, sheet=sheet, sheets=sheets)
    if set(sheets) - {sheet, ABOUT_SHEET}:
        notice = warning(
            "The sheet {sheet} was read; choose another with {option}: {others}.",
            option=Flag("sheet"),
            sheet=sheet,
            others=listed(name for name in sheets if name != sheet),
        )
        contents = replace(contents, notices=[notice])
    roles, no_target = declared_roles(about, sheet)
    if len(grid) and not roles.keys().isdisjoint(grid.row(0)):
        return replace(contents, roles=roles, no_target=no_target, header_line=grid.lines[0])
    return contents


def _sheet(book: Any, name: str, task: Task, most: int | None) -> SheetGrid:
    sheet = task.wait(lambda: book.get_sheet_by_name(name, load_merged_cells=False))
    records, lines = [], []
    if sheet.start is not None:
        for line, row in enumerate(islice(sheet.iter_rows(), most), 1):
            if not line % 16:
                task.report(min(1, line / (sheet.total_height + 1)))
            if any(map(text_of, row)):
                records.append(row)
                lines.append(line)
    return SheetGrid(records, lines)


def _area(grid: SheetGrid) -> int:
    return len(grid) * len(grid.records[0]) if len(grid) else 0


def _holds_table(grid: SheetGrid) -> bool:
    """Whether most of the last rows hold numbers, as those of a cover or of notes do not."""
    rows = grid.records[-20:]
    numeric = sum(any(type(cell) in (float, int) for cell in row) for row in rows)
    return numeric > max(1, len(rows) / 2) and len(rows[0]) > 1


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
    _write({_LONE_SHEET: _rows(table, task)}, about, stream)


def write_dataset(dataset: Dataset, about: About, stream: BinaryIO, task: Task) -> None:
    write_sheets({dataset.name: dataset}, about, stream, task)


def write_sheets(sheets: Mapping[str, Dataset], about: About, stream: BinaryIO, task: Task) -> None:
    titled = dict(zip(_titles(list(sheets)), sheets.values(), strict=True))
    count = len(titled)
    rows = {
        title: _rows(dataset.to_table(), task.part(at / count, (at + 1) / count))
        for at, (title, dataset) in enumerate(titled.items())
    }
    _write(rows, [*about, *role_rows(titled)], stream)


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


def _write(sheets: Mapping[str, Iterable[Sequence[Any]]], about: About, stream: BinaryIO) -> None:
    """Rows of numbers and texts ("" is blank) under a header, and `about` on a last sheet."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.writer.excel import ExcelWriter

    def cell(sheet: Any, value: Any) -> Any:
        if isinstance(value, str):
            text, kind = _NOT_XML.sub("\ufffd", value)[:EXCEL_TEXT], "s"  # never a formula
        elif not isinstance(value, float) or float(f"{value:.16g}") - value == 0:
            return value
        else:  # openpyxl would round this number to 16 digits
            text = number_text(value)
            kind = "n" if math.isfinite(value) else "s"
        if not text:
            return None
        typed = WriteOnlyCell(sheet, text)
        typed.data_type = kind
        return typed

    sheets = {**sheets, ABOUT_SHEET: about} if about else sheets
    book = Workbook(write_only=True)
    try:
        for title, content in sheets.items():
            sheet = book.create_sheet(title)
            sheet.column_dimensions["A"].width = 24 if title == ABOUT_SHEET else 14
            sheet.freeze_panes = None if title == ABOUT_SHEET else "A2"
            for row in content:
                sheet.append([cell(sheet, value) for value in row])
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive:
            ExcelWriter(book, archive).save()
    except BaseException:
        for unfinished in book.worksheets:
            _discard(unfinished)
        raise


def _discard(sheet: Any) -> None:
    """Close and delete the temporary file that openpyxl keeps for a sheet."""
    with suppress(Exception):
        sheet.close()
    with suppress(Exception):
        sheet._writer.cleanup()


FORMAT = Format(
    (".xlsx", ".xlsm", ".xls", ".ods"),
    read,
    writers=(Writer(".xlsx", write_dataset, write_table, write_sheets, check_size),),
)
