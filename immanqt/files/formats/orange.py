"""Orange's tab files. The header is names, types and flags on three lines, or `flags#name`."""

import re
from dataclasses import replace

from immanqt.core.dataset import Role
from immanqt.core.messages import InputError
from immanqt.files.formats.format import Format
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.grid import Grid
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.raw import Column, Kind

_KINDS = {
    **dict.fromkeys(["d", "discrete", "categorical"], Kind.NOMINAL),
    **dict.fromkeys(["c", "continuous", "n", "numeric"], Kind.NUMERIC),
    **dict.fromkeys(["s", "string", "text", "t", "time"], Kind.TEXT),
    "": Kind.UNKNOWN,
}
_ROLES = {
    **dict.fromkeys(["c", "class"], Role.TARGET),
    **dict.fromkeys(["m", "meta", "w", "weight"], Role.LABEL),
    **dict.fromkeys(["i", "ignore"], Role.IGNORED),
}
_FLAGGED = re.compile(r"(?:([cimw])([CNDST])?|([CNDST])([cimw])?)#(.+)")
_WORD = re.compile(r"(?:\\ |[^ ])+")  # a backslash keeps a space
_GAPS = ("~", ".")


def read(file: InputFile) -> Contents | None:
    if file.options.header_row or file.options.no_header:
        return None
    grid, sep = file.delimited()
    found = len(grid) > 1 and (_one_line(grid) or _three_lines(grid, sep))
    if not found:
        return None
    columns, header_lines = found
    data = grid.take(range(header_lines, len(grid)))
    if not len(data):
        raise InputError("The file has a header but no rows of data.")
    data = replace(data, width=len(columns), min_width=len(columns))
    return Contents(data, sep, columns, grid.lines[0], markers=_GAPS)


def _column(name: str, at: int, kind: Kind, flags: list[str]) -> Column:
    roles = [_ROLES[flag] for flag in flags if flag in _ROLES]
    return Column(name, at, kind, next(iter(roles), Role.LABEL if kind is Kind.TEXT else None))


def _one_line(grid: Grid) -> tuple[list[Column], int] | None:
    """Names such as C#N and C#CC are SMILES, so some flag must give a role too."""
    names = grid.row(0)
    matches = list(map(_FLAGGED.fullmatch, names))
    if not any(match and (match[1] or match[4] or match[3] == "D") for match in matches):
        return None
    columns = [Column(name, at) for at, name in enumerate(names)]
    for at, match in enumerate(matches):
        if match:
            kind = _KINDS[(match[2] or match[3] or "").lower()]
            columns[at] = _column(match[5], at, kind, [match[1] or match[4]])
    return columns, 1


def _three_lines(grid: Grid, sep: str) -> tuple[list[Column], int] | None:
    if len(grid) < 3:
        return None
    types = grid.row(1)
    known = [text in _KINDS for text in types]
    if not any(text in _KINDS for text in types if text) and sep != "\t":
        return None
    if not all(plain or " " in text for plain, text in zip(known, types, strict=True)):
        return None
    flagged = grid.lines[2] == grid.lines[1] + 1
    flags = [_WORD.findall(text) for text in grid.row(2)] if flagged else []
    if not all(word in _ROLES or "=" in word for words in flags for word in words):
        return None
    words = {*types, *(word for words in flags for word in words)}
    doubtful = sep != "\t" or (flagged and all(flags))
    if doubtful and words.isdisjoint(["discrete", "continuous", "class"]):
        return None  # rows of letters that happen to be d and c
    if not any(text in _KINDS for text in types if text) and not any(flags):
        return None
    columns = []
    for at, name in enumerate(grid.row(0)):
        kind = _KINDS.get(types[at] if at < len(types) else "", Kind.NOMINAL)
        columns.append(_column(name, at, kind, flags[at] if at < len(flags) else []))
    return columns, 2 + flagged


FORMAT = Format((".tab",), read)
