"""Workbooks: xlsx, xls and ods are read, and xlsx is written."""

import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from immanqt.core.messages import Flag, InputError, listed, warning
from immanqt.core.task import Cancelled, Task
from immanqt.files import xlsx
from immanqt.files.about import ABOUT_SHEET, declared_roles
from immanqt.files.formats.format import Format, Writer
from immanqt.files.formats.refused import refusal
from immanqt.files.limits import check_bytes
from immanqt.files.options import AmbiguousFile
from immanqt.files.parsing.cells import text_of
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.sheet import SheetGrid
from immanqt.files.parsing.sheet_xml import check_extent, holds, sheet_xml, uncalculated

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_BOOK_PART = re.compile(r"xl[/\\].*|content\.xml", re.IGNORECASE)
_PREVIEW_ROWS = 600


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
                if not any(map(_BOOK_PART.fullmatch, archive.namelist())):
                    raise refusal("zip")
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
    about: Sequence[Any] = []
    if ABOUT_SHEET in names:
        _surveyed(content, ABOUT_SHEET)
        about = _sheet(book, ABOUT_SHEET, task.part(0, 0), None).records
    grids, formulas = {}, {}
    for name in [wanted] if wanted else visible or names:
        formulas[name], merged = task.wait(partial(_surveyed, content, name))
        grids[name] = _sheet(book, name, task, rows, merged)
        if _holds_table(grids[name]):
            break
    else:
        name = max(grids, key=lambda name: (name != ABOUT_SHEET, _area(grids[name])))
    if len(formulas[name]) >= len(grids[name]) / 2 > 0:
        raise InputError(
            "The formulas in {cells} were never calculated. Open the workbook in a spreadsheet, "
            "save it, and try again.",
            cells=listed(formulas[name], 3),
        )
    contents = _contents(grids[name], name, names, about)
    if formulas[name]:
        notice = warning(
            "The formulas in {cells} were never calculated, and are missing. To have them, open "
            "the workbook in a spreadsheet and save it.",
            cells=listed(formulas[name], 3),
        )
        contents = replace(contents, notices=[*contents.notices, notice])
    return contents


def _surveyed(content: bytes, name: str) -> tuple[list[str], bool]:
    """A sheet's uncalculated cells, and whether it may have merged ones."""
    if not content.startswith(_ZIP):
        return [], True
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        xml = sheet_xml(archive, name)
    check_extent(xml, name)
    return uncalculated(xml), holds(xml, b"mergeCell ")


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


def _sheet(book: Any, name: str, task: Task, most: int | None, merged: bool = False) -> SheetGrid:
    sheet = task.wait(lambda: book.get_sheet_by_name(name, load_merged_cells=merged))
    records, lines = [], []
    if sheet.start is not None:
        for line, row in enumerate(islice(sheet.iter_rows(), most), 1):
            if not line % 16:
                task.report(min(1, line / (sheet.total_height + 1)))
            if any(map(text_of, row)):
                records.append(row)
                lines.append(line)
    grid = SheetGrid(records, lines)
    if merged and records:
        grid.fill_merged(sheet.merged_cell_ranges, sheet.end[1] + 1 - len(records[0]))
    return grid


def _area(grid: SheetGrid) -> int:
    return len(grid) * len(grid.records[0]) if len(grid) else 0


def _holds_table(grid: SheetGrid) -> bool:
    """Whether most of the last rows hold numbers, as those of a cover or of notes do not."""
    rows = grid.records[-20:]
    numeric = sum(any(type(cell) in (float, int) for cell in row) for row in rows)
    return numeric > max(1, len(rows) / 2) and len(rows[0]) > 1


FORMAT = Format(
    (".xlsx", ".xlsm", ".xls", ".ods"),
    read,
    writers=(
        Writer(
            ".xlsx",
            xlsx.write_dataset,
            xlsx.write_table,
            xlsx.write_sheets,
            xlsx.write_tables,
            xlsx.check_size,
        ),
    ),
)
