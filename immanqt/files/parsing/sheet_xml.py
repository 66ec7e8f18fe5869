"""What only the XML of an xlsx sheet tells: how far its cells reach, and uncalculated formulas."""

import io
import posixpath
import re
import shutil
import zipfile
from xml.etree import ElementTree

from immanqt.core.messages import InputError

# The library that reads a sheet reserves 32 bytes for each place between its first and last cell,
# and ends the process if it cannot.
_FREE_AREA = 4_000_000
_AREA_PER_BYTE = 4
_FILLED = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>\s*<(?!/)')
_PLACE = re.compile(rb'<c [^>]*?\br="([A-Z]{1,3})(\d{1,7})"')
_UNCALCULATED = re.compile(rb"(?:</f>|<f [^>]*/>)\s*(?:<v ?/>|<v></v>)?\s*</c>")
_PIECE = 2**22  # bytes: one call on a whole large sheet would stall the window
_CELL = re.compile(rb'<c [^>]*?\br="(\w+)"')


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
    part = next(each for each in archive.namelist() if each.lower() == part.lower())
    with archive.open(part) as stream:
        shutil.copyfileobj(stream, xml := io.BytesIO(), _PIECE)
    return xml.getvalue()


def holds(xml: bytes, word: bytes) -> bool:
    starts = range(0, len(xml), _PIECE)
    return any(xml.find(word, start, start + _PIECE + len(word)) >= 0 for start in starts)


def check_extent(xml: bytes, sheet: str) -> None:
    """Refuse a sheet that is nearly all empty, naming the cell that makes it so."""
    allowed = max(_FREE_AREA, _AREA_PER_BYTE * len(xml))
    if 0 < _greatest_area(xml) <= allowed:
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


def _greatest_area(xml: bytes) -> int:
    """From each row's last cell, filled or not, which is quick. 0 if that does not tell."""
    letters, row, start = {b""}, 0, 0
    while (end := xml.find(b"</row>", start)) >= 0:
        if (at := xml.rfind(b"<c ", start, end)) >= 0:
            if not (place := _PLACE.match(xml, at)):
                return 0
            letters.add(place[1])
            row = max(row, int(place[2]))
        start = end + 1
    return max(map(_column, letters)) * row


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def uncalculated(xml: bytes) -> list[str]:
    """The cells whose formula has no stored result. An empty text is a result."""
    found = []
    for match in _UNCALCULATED.finditer(xml) if holds(xml, b"</f>") else ():
        start = xml.rfind(b"<c ", 0, match.start())
        cell = _CELL.match(xml, start)
        if cell and b't="str"' not in xml[start : xml.find(b">", start)]:
            found.append(cell[1].decode())
    return found
