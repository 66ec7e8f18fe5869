"""Orange's tab files. The header has three lines: names, types, and flags that may be empty."""

from dataclasses import replace

from immanqt.core.dataset import Role
from immanqt.core.messages import InputError
from immanqt.files.formats.format import Format
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.grid import Grid
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.raw import Column, Kind

_KINDS = {
    **dict.fromkeys(["d", "discrete"], Kind.NOMINAL),
    **dict.fromkeys(["c", "continuous"], Kind.NUMERIC),
    **dict.fromkeys(["s", "string", "text", "t", "time"], Kind.TEXT),
    "": Kind.UNKNOWN,
}
_ROLES = {
    **dict.fromkeys(["c", "class"], Role.TARGET),
    **dict.fromkeys(["m", "meta", "w", "weight"], Role.LABEL),
    **dict.fromkeys(["i", "ignore"], Role.IGNORED),
}


def read(file: InputFile) -> Contents | None:
    if file.options.header_row or file.options.no_header:
        return None
    return _from_grid(*file.delimited())


def _from_grid(grid: Grid, sep: str) -> Contents | None:
    if len(grid) < 3:
        return None
    types = grid.row(1)
    known = [text in _KINDS for text in types]
    if not any(text in _KINDS for text in types if text) and sep != "\t":
        return None
    if not all(plain or " " in text for plain, text in zip(known, types, strict=True)):
        return None
    flagged = grid.lines[2] == grid.lines[1] + 1
    flags = [text.split() for text in grid.row(2)] if flagged else []
    if not all(word in _ROLES or "=" in word for words in flags for word in words):
        return None
    words = {*types, *(word for words in flags for word in words)}
    doubtful = sep != "\t" or (flagged and all(flags))
    if doubtful and words.isdisjoint(["discrete", "continuous", "class"]):
        return None  # rows of letters that happen to be d and c
    if not flagged and not any(known):
        return None
    columns = []
    for at, name in enumerate(grid.row(0)):
        kind = _KINDS.get(types[at] if at < len(types) else "", Kind.NOMINAL)
        roles = [_ROLES[w] for each in flags[at : at + 1] for w in each if "=" not in w]
        usual = Role.LABEL if kind is Kind.TEXT else None
        columns.append(Column(name, at, kind, roles[0] if roles else usual))
    data = grid.take(range(2 + flagged, len(grid)))
    if not len(data):
        raise InputError("The file has a header but no rows of data.")
    width = len(columns)
    return Contents(replace(data, width=width, min_width=width), sep, columns, grid.lines[0])


FORMAT = Format((".tab",), read)
