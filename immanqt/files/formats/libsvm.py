"""LIBSVM and SVMlight: the target, then `index:value` for each cell that is not 0."""

import re

from immanqt.core.dataset import Role
from immanqt.core.messages import InputError
from immanqt.files.formats.format import Format
from immanqt.files.limits import check_cells
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.raw import Column, Kind
from immanqt.files.parsing.records import grid_of

_NUMBER = r"[-+]?[\d.]++(?:[eE][-+]?\d+)?"
_LINE = re.compile(rf"({_NUMBER})(?:\s+qid:\d+)?((?:\s+\d{{1,9}}:{_NUMBER})*+)", re.ASCII)
_PROBED_LINES = 20


def read(file: InputFile) -> Contents | None:
    lines = file.lines()
    start = [_LINE.fullmatch(text) for line in lines[:_PROBED_LINES] if (text := _bare(line))]
    if not all(start[:3]) or not any(map(_has_pairs, start)):
        return None
    rows = []
    for number, line in enumerate(lines, 1):
        file.task.report(number / len(lines))
        if match := _LINE.fullmatch(_bare(line)):
            pairs = (pair.split(":") for pair in match[2].split())
            rows.append((number, match[1], {int(index): value for index, value in pairs}))
        elif _bare(line):
            raise InputError("Line {line} is not valid {format}.", line=number, format="LIBSVM")
    used = {index for *_, cells in rows for index in cells}
    indices = range(min(1, *used), max(used) + 1)
    check_cells(len(rows), len(indices))
    columns = [
        Column(f"X{index}", at, Kind.NUMERIC, Role.FEATURE) for at, index in enumerate(indices)
    ]
    columns.append(Column("class", len(indices), Kind.NUMERIC, Role.TARGET))
    full = ((n, [*(cells.get(i, "0") for i in indices), target]) for n, target, cells in rows)
    return Contents(grid_of(full, len(columns)), "\t", columns)


def _has_pairs(match: re.Match[str] | None) -> bool:
    """One pair of whole numbers could be a time of day."""
    return bool(match and match[2] and not re.fullmatch(r"\s+\d\d?:\d\d", match[2]))


def _bare(line: str) -> str:
    return line.partition("#")[0].strip()


FORMAT = Format((".libsvm", ".svm"), read)
