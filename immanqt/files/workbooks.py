"""Write xlsx workbooks."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from immanqt.core.table import number_text
from immanqt.files.about import ABOUT_SHEET
from immanqt.files.limits import EXCEL_TEXT

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Beside what Excel and XML forbid, the characters that Excel counts as two.
_NOT_IN_TITLE = re.compile(r"[][:*?/\\\0-\x1f\ud800-\udfff\ufffe-\U0010ffff]")
_LONGEST_TITLE = 31
LONE_SHEET = "Data"


def sheet_titles(names: Sequence[str]) -> list[str]:
    """Distinct titles that Excel accepts. A long name keeps both its ends."""
    if len(names) == 1:
        return [LONE_SHEET]
    titles, taken = [], {ABOUT_SHEET.casefold(), "history"}  # Excel reserves History
    for name in names:
        legal = _NOT_IN_TITLE.sub("_", name).strip("' ") or LONE_SHEET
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


def write_workbook(
    sheets: Mapping[str, Iterable[Sequence[Any]]],
    about: Sequence[tuple[str, str]],
    stream: BinaryIO,
) -> None:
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
        with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=2) as archive:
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
