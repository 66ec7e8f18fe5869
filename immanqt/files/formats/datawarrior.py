"""DataWarrior's files: a table of tabs between blocks of tags."""

import re

from immanqt.core.dataset import Role
from immanqt.core.messages import InputError
from immanqt.files.formats.format import Format
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.raw import Column
from immanqt.files.parsing.records import grid_of

_BLOCK = re.compile(r"<(datawarrior[- ][\w ]+|column properties|(hitlist|detail) data)>")
_NAME = re.compile(r'<columnName="(.*)">')


def read(file: InputFile) -> Contents | None:
    """Structures, coordinates and fingerprints are in DataWarrior's own code, and are ignored."""
    if file.first_line().strip() != "<datawarrior-fileinfo>":
        return None
    rows: list[tuple[int, list[str]]] = []
    encoded = set()
    closing = name = ""
    for number, line in enumerate(file.lines(), 1):
        if not closing and (block := _BLOCK.fullmatch(line.strip())):
            if rows:
                break
            closing = f"</{block[1]}>"
        elif not closing:
            rows += [(number, line.split("\t"))] if line.strip() else []
        elif line.strip() == closing:
            closing = ""
        elif named := _NAME.match(line):
            name = named[1]
        elif line.startswith('<columnProperty="specialType'):
            encoded.add(name)
    if len(rows) < 2:
        raise InputError("The file has a header but no rows of data.")
    columns = [
        Column(name.strip(), at, role=Role.IGNORED if name in encoded else None)
        for at, name in enumerate(rows[0][1])
    ]
    return Contents(grid_of(rows[1:], len(columns)), "\t", columns, rows[0][0])


FORMAT = Format((".dwar",), read)
