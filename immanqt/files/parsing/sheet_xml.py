"""What only the XML of an xlsx sheet tells: how far its cells reach, and uncalculated formulas."""

import posixpath
import re
import zipfile
from xml.etree import ElementTree

from immanqt.core.messages import InputError

# The library that reads a sheet reserves 32 bytes for each place between its first and last cell,
# and ends the process if it cannot.
_FREE_AREA = 4_000_000
_AREA_PER_BYTE = 4
_FILLED = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>\s*<(?!/)')
_LAST_ROW = re.compile(rb'r="[A-Z]*(\d{1,7})"')
_UNCALCULATED = re.compile(rb"(?:</f>|<f [^>]*/>)\s*(?:<v ?/>|<v></v>)?\s*</c>")
_CELL = re.compile(rb'<c [^>]*?\br="(\w+)"')
_WIDEST = 16_384


def sheet_xml(archive: zipfile.ZipFile, name: str) -> bytes:
    """Nothing for a workbook of another kind."""
    if "xl/workbook.xml" not in archive.namelist():
        return b""
    book, links = (
        ElementTree.fromstring(archive.read(part))
        for part in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
    )
    sheet = next(item for item in book.findall(".//{*}sheet") if item.get("name") == name)
    key = next(value for attribute, value in sheet.items() if attribute.endswith("}id"))
    target = next(link.get("Target", "") for link in links if link.get("Id") == key)
    part = posixpath.normpath(posixpath.join("xl", target)).lstrip("/")
    return archive.read(next(each for each in archive.namelist() if each.lower() == part.lower()))


def check_extent(xml: bytes, sheet: str) -> None:
    """Refuse a sheet that is nearly all empty, naming the cell that makes it so."""
    allowed = max(_FREE_AREA, _AREA_PER_BYTE * len(xml))
    last = _LAST_ROW.search(xml, max(0, xml.rfind(b"<row ")))
    if b"<row " in xml and last and int(last[1]) * _WIDEST <= allowed:
        return
    cells = _FILLED.findall(xml)
    columns = {letters: _column(letters) for letters in {letters for letters, _ in cells}}
    if cells and max(columns.values()) * int(cells[-1][1]) > allowed:
        letters, row = max(cells, key=lambda cell: columns[cell[0]] * int(cell[1]))
        raise InputError(
            "The sheet {sheet} has a stray cell at {cell}, far from the table. Delete it, or copy "
            "the table to a new sheet.",
            sheet=sheet,
            cell=(letters + row).decode(),
        )


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def uncalculated(xml: bytes) -> list[str]:
    """The cells whose formula has no stored result. An empty text is a result."""
    found = []
    for match in _UNCALCULATED.finditer(xml) if b"</f>" in xml else ():
        start = xml.rfind(b"<c ", 0, match.start())
        cell = _CELL.match(xml, start)
        if cell and b't="str"' not in xml[start : xml.find(b">", start)]:
            found.append(cell[1].decode())
    return found
