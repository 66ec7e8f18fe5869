"""The tables of Rseslib and of RSES, whose headers declare the types and the decision."""

import re
from collections.abc import Sequence

from immanqt.core.dataset import Role
from immanqt.core.messages import InputError
from immanqt.files.formats.format import Format
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.raw import Column, Kind
from immanqt.files.parsing.records import grid_of

_TOKEN = re.compile(r""""([^"]*)"|'([^']*)'|([^\s,]+)""")
_KINDS = {"numeric": Kind.NUMERIC, "nominal": Kind.NOMINAL, "symbolic": Kind.NOMINAL}
_ROLES = {"decision": Role.TARGET, "text": Role.LABEL, "skip": Role.IGNORED}

Numbered = Sequence[tuple[int, str]]


def read(file: InputFile) -> Contents | None:
    start = [line.strip() for line in file.lines()[:50] if _is_content(line)]
    rses = re.match(r"TABLE\s.*\nATTRIBUTES\s+\d+\n", "\n".join(start), re.IGNORECASE)
    if not rses and start[:1] != ["\\beginheader"]:
        return None
    lines = [(n, line.strip()) for n, line in enumerate(file.lines(), 1) if _is_content(line)]
    last = re.compile(r"OBJECTS\s+\d+" if rses else r"\\endheader", re.IGNORECASE)
    end = next((at for at, (_, line) in enumerate(lines) if last.fullmatch(line)), len(lines))
    if not (data := lines[end + 1 :]):
        raise InputError("The file has a header but no rows of data.")
    columns, markers = _attributes(lines[2 if rses else 1 : end])
    if rses:
        columns[-1] = columns[-1]._replace(kind=Kind.NOMINAL, role=Role.TARGET)
        markers += ("MISSING",)
    stop = "." if all(line.endswith(".") for _, line in data[:2]) else ""
    rows = ((n, _cells(line.removesuffix(stop), len(columns))) for n, line in data)
    return Contents(grid_of(rows, len(columns)), "\t", columns, markers=markers)


def _is_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#", "%", "$")


def _tokens(line: str) -> list[str]:
    return ["".join(groups) for groups in _TOKEN.findall(line)]


def _cells(line: str, width: int) -> list[str]:
    plain = line.count(",") == width - 1 and '"' not in line
    return line.split(",") if plain else _tokens(line)


def _attributes(lines: Numbered) -> tuple[list[Column], tuple[str, ...]]:
    """The columns, and the marks of a gap. A keyword may be cut short, as in `age c, nu`."""
    columns: list[Column] = []
    markers: list[str] = []
    for number, line in lines:
        name, *words = _tokens(line.partition("{")[0]) or [""]
        if name.lower() == "missing_value":
            markers += words
            continue
        said = [word.lower() for word in words if word]
        kinds = [kind for key, kind in _KINDS.items() if any(map(key.startswith, said))]
        roles = [role for key, role in _ROLES.items() if any(map(key.startswith, said))]
        if not kinds and not roles:
            raise InputError("Line {line} is not valid {format}.", line=number, format="Rseslib")
        kind, role = next(iter(kinds), Kind.TEXT), next(iter(roles), None)
        columns.append(Column(name, len(columns), kind, role))
    if not columns:
        raise InputError("The table has no columns left to read.")
    return columns, tuple(markers)


FORMAT = Format(read=read)
