"""Lines of delimited text as a grid, and their numbers at the speed of `loadtxt`."""

import csv
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np

from immanqt.core.arrays import Array, Floats
from immanqt.core.messages import InputError
from immanqt.core.task import Task
from immanqt.files.parsing.cells import TEXT, Converter, unescape_formula
from immanqt.files.parsing.grid import Grid

_PROBED_ROWS = 12
_EDGE = 8  # this many columns count as an end of a line


@dataclass(frozen=True)
class TextGrid(Grid):
    """Each record is a line of text. With `escaped`, apostrophes before formulas are removed."""

    sep: str = ","
    escaped: bool = True
    probed: dict[str, list[str]] = field(default_factory=dict)  # the layout asks for rows again
    _text_columns: set[int] = field(default_factory=set, init=False)  # columns seen to hold text
    _markers: set[str] = field(default_factory=set, init=False)  # missing markers seen
    _full_spans: set[tuple[int, int]] = field(default_factory=set, init=False)  # spans of full rows

    def row(self, index: int) -> list[str]:
        record = self.records[index]
        cells = self.probed.get(record) or self._cleaned(split(record, self.sep))
        if len(self.probed) < _PROBED_ROWS:
            self.probed[record] = cells
        return cells.copy()

    def block(self, span: slice, convert: Converter) -> Floats:
        with suppress(ValueError):
            return self._plain_block(span, convert)
        indices = range(span.start, span.stop)
        if 1 < len(indices) <= 16:  # rows so long that each is worth a try of its own
            return np.concatenate([self.block(slice(row, row + 1), convert) for row in indices])
        rows = [self.fitted(index, split(self.records[index], self.sep)) for index in indices]
        values = np.fromiter(map(convert.__getitem__, chain.from_iterable(rows)), float)
        values = values.reshape(len(rows), self.width)
        self._text_columns.update(np.flatnonzero((values == TEXT).any(axis=0)).tolist())
        gaps = np.argwhere(np.isnan(values))[:1000].tolist()
        self._markers.update(rows[row][column] for row, column in gaps)
        self._markers.difference_update(["nan", "NaN"])  # `loadtxt` knows these
        if len(self._markers) > 4:  # each marker costs a pass over the text
            self._markers.intersection_update(sorted(self._markers, key=len)[:4])
        return values

    def _plain_block(self, span: slice, convert: Converter) -> Floats:
        """Parse in C, given what earlier blocks taught. Any surprise is a ValueError."""
        sep, lines = self.sep, self.records[span]
        for gap in self._markers:
            old, new = f"{sep}{gap}{sep}", f"{sep}nan{sep}"
            padded = (f"{sep}{line}{sep}" for line in lines)
            lines = [
                (line.replace(old, new).replace(old, new) if old in line else line)[1:-1]
                for line in padded
            ]
        if convert.mark == ",":
            if sep in ",.":
                raise ValueError
            lines = [line.replace(".", "x").replace(",", ".") for line in lines]
            convert = Converter(".", convert.markers)
        values = self._load(
            lines, converters=dict.fromkeys(self._text_columns, convert.__getitem__)
        )
        if values.shape[1] != self.width:
            raise ValueError
        self._full_spans.add((span.start, span.stop))
        return values

    def block_texts(self, span: slice, columns: list[int]) -> list[list[str]]:
        lines = self.records[span]
        full = (span.start, span.stop) in self._full_spans and not any('"' in x for x in lines)
        if full and all(min(column, self.width - 1 - column) < _EDGE for column in columns):
            return [self._cleaned(self._edge(lines, column)) for column in columns]
        try:
            cells = self._load(lines, dtype=object, usecols=columns)
        except ValueError:
            return super().block_texts(span, columns)
        return [self._cleaned(column) for column in cells.T.tolist()]

    def _edge(self, lines: Sequence[str], column: int) -> list[str]:
        """A column near an end of the lines, where names and classes stand. The rest is not cut."""
        if column < _EDGE:
            return [line.split(self.sep, column + 1)[column] for line in lines]
        back = self.width - column
        return [line.rsplit(self.sep, back)[1] for line in lines]

    def _load(self, lines: Any, **how: Any) -> Array:
        cells: Array = np.loadtxt(
            lines, delimiter=self.sep, comments=None, quotechar='"', ndmin=2, **how
        )
        if len(cells) != len(lines):
            raise ValueError
        return cells

    def _cleaned(self, cells: list[str]) -> list[str]:
        cells = list(map(str.strip, cells))
        return (
            list(map(unescape_formula, cells)) if self.escaped and "'" in "".join(cells) else cells
        )


def split(line: str, sep: str) -> list[str]:
    """One record's cells."""
    if sep == " ":
        line = line.replace("\t", " ").strip()
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=sep, skipinitialspace=True))
    return line.split(None if sep == " " else sep)


def join(cells: Iterable[str], sep: str) -> str:
    """The inverse of `split`."""
    return sep.join(
        quoted(cell) if sep in cell or '"' in cell or "\n" in cell else cell for cell in cells
    )


def quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def text_grid(
    lines: list[str], sep: str, task: Task, first_line: int = 1, *, lenient: bool = False
) -> TextGrid:
    """The records of a text. Spaces become tabs, and a quoted cell may span lines."""
    inner = "\t" if sep == " " else sep
    blank = f'{sep} \t"\u00a0'
    records, numbers = [], []
    index = 0
    while index < len(lines):
        if not index % 256:
            task.report(index / len(lines))
        line, used = lines[index], 1
        if sep == " ":
            line = join(split(line, sep), inner) if '"' in line else inner.join(line.split())
        elif '"' in line and (line.count('"') % 2 or ' "' in line):
            if record := _record(lines, index, sep):
                line, used = record
            elif not lenient:
                raise InputError(
                    "A quote opened on line {line} is never closed.", line=first_line + index
                )
        if line.lstrip(blank):
            records.append(line)
            numbers.append(first_line + index)
        index += used
    return TextGrid(records, numbers, sep=inner)


def _record(lines: list[str], start: int, sep: str) -> tuple[str, int] | None:
    """The record that starts here, quoted plainly, and how many lines it takes."""
    with suppress(csv.Error):
        cells = next(csv.reader([lines[start] + "\n"], delimiter=sep, skipinitialspace=True))
        if not cells[-1].endswith("\n"):
            return join(cells, sep), 1
        # Strictly, or a stray quote would swallow the rows up to the next quoted cell.
        rest = (lines[index] + "\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=sep, skipinitialspace=True, strict=True)
        return join(next(reader), sep), reader.line_num
    return None
