"""MDL's SD files: a row for each molecule, with its title as the id and its data fields."""

import re
from collections.abc import Iterable, Iterator

from immanqt.core.dataset import Role, unique_names
from immanqt.core.messages import InputError
from immanqt.files.formats.format import Format
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.lines import Lines
from immanqt.files.parsing.raw import Column, Kind
from immanqt.files.parsing.records import grid_of

_COUNTS = re.compile(r"[ \d]{6}.*[vV][23]000\s*")
_FIELD = re.compile(r">.*?(?:<(.*)>|(DT\d+))")
_TITLE = ""  # no field has this name


def read(file: InputFile) -> Contents | None:
    lines = file.lines()
    if not any(map(_COUNTS.fullmatch, lines[:5])) and not _ends_a_structure(lines[:200]):
        return None
    molecules = []
    for number, fields in _molecules(lines):
        file.task.report(number / len(lines))
        molecules.append((number, fields))
    names = list(dict.fromkeys(name for _, fields in molecules for name in fields))
    if len(names) < 2:
        raise InputError(
            "The SD file holds structures but no data fields; compute descriptors first."
        )
    title = unique_names([*names, "title"])[-1]
    columns = [Column(title, 0, Kind.TEXT, Role.LABEL)]
    columns += [Column(name, at) for at, name in enumerate(names) if at]
    rows = ((number, [fields.get(name, "") for name in names]) for number, fields in molecules)
    return Contents(grid_of(rows, len(names)), "\t", columns)


def _ends_a_structure(start: Lines) -> bool:
    return start.holds("\nM  END") and start.holds("\n$$$$")


def _molecules(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each record's first line, and its fields. A value runs to the next empty line."""
    fields: dict[str, str] = {}
    first, name = 1, None
    for number, line in enumerate(lines, 1):
        if line.startswith("$$$$"):
            yield first, fields or {_TITLE: ""}
            fields, first, name = {}, number + 1, None
        elif number == first:
            fields[_TITLE] = line
        elif name is not None and line.strip():
            fields[name] = "; ".join(filter(None, [fields[name], line.strip()]))
        elif number > first + 3:
            match = _FIELD.match(line)
            name = match and (match[1] or match[2])
            fields |= {name: ""} if name else {}
    if len(fields) > 1:
        yield first, fields


FORMAT = Format((".sdf", ".sd"), read)
