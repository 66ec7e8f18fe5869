"""Write xlsx workbooks."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from immanqt.core.table import number_text
from immanqt.files.about import ABOUT_SHEET
from immanqt.files.limits import EXCEL_TEXT

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_workbook(
    rows: Iterable[Sequence[Any]], about: Sequence[tuple[str, str]], stream: BinaryIO
) -> None:
    """Rows of numbers and texts ("" is blank) under a header, and `about` on a second sheet."""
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

    sheets = {"Data": rows, ABOUT_SHEET: about} if about else {"Data": rows}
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
