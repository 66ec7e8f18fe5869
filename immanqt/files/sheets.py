"""Workbooks: xlsx, xls and ods."""

import io
import zipfile
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.messages import Flag, InputError, Message, listed, warning
from immanqt.core.task import Cancelled, Task
from immanqt.files.about import ABOUT_SHEET, Declared, declared_roles
from immanqt.files.cells import Converter, text_of
from immanqt.files.grid import Grid
from immanqt.files.limits import check_bytes
from immanqt.files.options import AmbiguousFile

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Sheet(Grid):
    """Each record is a list of Python values, all of one length."""

    def row(self, index: int) -> list[str]:
        return list(map(text_of, self.records[index]))

    def block(self, span: slice, convert: Converter) -> Floats:
        rows = self.records[span]
        cells = [
            cell if type(cell) is float else convert[text_of(cell)] for row in rows for cell in row
        ]
        return np.fromiter(cells, float, len(cells)).reshape(len(rows), -1)

    def block_texts(self, span: slice, columns: list[int]) -> list[list[str]]:
        rows = self.records[span]
        return [[text_of(row[column]) for row in rows] for column in columns]


@dataclass(frozen=True)
class Workbook:
    """One sheet of a workbook, and the names of all."""

    grid: Sheet
    sheet: str
    sheets: tuple[str, ...]
    roles: Declared  # those that a workbook of ours declares
    no_target: bool

    def notices(self) -> list[Message]:
        if not set(self.sheets) - {self.sheet, ABOUT_SHEET}:
            return []
        others = listed(name for name in self.sheets if name != self.sheet)
        return [
            warning(
                "The sheet {sheet} was read; choose another with {option}: {others}.",
                option=Flag("sheet"),
                sheet=self.sheet,
                others=others,
            )
        ]


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLE))


def open_workbook(content: bytes, sheet: str | None, task: Task, rows: int | None) -> Workbook:
    """The named sheet, else the first that holds a table of numbers; `rows` rows at most."""
    from python_calamine import PasswordError

    try:
        if content.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                check_bytes(sum(item.file_size for item in archive.infolist()), len(content))
        return _open(content, sheet, task, rows)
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


def _open(content: bytes, wanted: str | None, task: Task, rows: int | None) -> Workbook:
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
    seen = []
    for name in [wanted] if wanted else visible or names:
        grid = _sheet(book, name, task, rows)
        seen.append(Workbook(grid, name, names, *declared_roles(about, name)))
        if _holds_table(seen[-1].grid):
            return seen[-1]
    return max(seen, key=lambda item: (item.sheet != ABOUT_SHEET, _area(item.grid)))


def _sheet(book: Any, name: str, task: Task, most: int | None) -> Sheet:
    sheet = task.wait(lambda: book.get_sheet_by_name(name, load_merged_cells=False))
    records, lines = [], []
    if sheet.start is not None:
        for line, row in enumerate(islice(sheet.iter_rows(), most), 1):
            if not line % 16:
                task.report(min(1, line / (sheet.total_height + 1)))
            if any(map(text_of, row)):
                records.append(row)
                lines.append(line)
    return Sheet(records, lines)


def _area(grid: Sheet) -> int:
    return len(grid) * len(grid.records[0]) if len(grid) else 0


def _holds_table(grid: Sheet) -> bool:
    """Whether most of the last rows hold numbers, as those of a cover or of notes do not."""
    rows = grid.records[-20:]
    numeric = sum(any(type(cell) in (float, int) for cell in row) for row in rows)
    return numeric > max(1, len(rows) / 2) and len(rows[0]) > 1
