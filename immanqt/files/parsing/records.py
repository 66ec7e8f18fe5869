"""Lines of delimited text as a grid."""

import csv
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np

from immanqt.core.arrays import Floats, Ints
from immanqt.core.messages import InputError
from immanqt.core.task import Task, spans
from immanqt.files.limits import check_cells
from immanqt.files.parsing.bulk import coded_columns, parse
from immanqt.files.parsing.cells import Converter, unescape_formula
from immanqt.files.parsing.coded import Coded
from immanqt.files.parsing.grid import Grid
from immanqt.files.parsing.lines import Lines

_PROBED_ROWS = 12
_BULK_CELLS = 500_000
_FEW_CELLS = 100_000  # read in less time than pandas takes to load


@dataclass(frozen=True)
class TextGrid(Grid):
    """Each record is a line of text. With `escaped`, apostrophes before formulas are removed."""

    sep: str = ","
    escaped: bool = True
    probed: dict[str, list[str]] = field(default_factory=dict)  # the layout asks for rows again
    _texts: dict[int, Coded] = field(default_factory=dict, init=False)  # by column

    def row(self, index: int) -> list[str]:
        record = self.records[index]
        cells = self.probed.get(record) or self._cleaned(split(record, self.sep))
        if len(self.probed) < _PROBED_ROWS:
            self.probed[record] = cells
        return cells.copy()

    def block(self, span: slice, convert: Converter) -> Floats:
        rows = map(self._cells, range(span.start, span.stop))
        values = np.fromiter(map(convert.__getitem__, chain.from_iterable(rows)), float)
        return values.reshape(-1, self.width)

    def numbers(self, convert: Converter, task: Task, textual: Collection[int] = ()) -> Floats:
        if not self._in_bulk:
            return super().numbers(convert, task)
        check_cells(len(self), self.width)
        values = np.empty((self.width, len(self)))
        self._parse(sorted(textual), convert, task, values)
        return values

    def texts(self, columns: list[int], task: Task) -> list[Sequence[str]]:
        if not self._in_bulk:
            return super().texts(columns, task)
        if unread := sorted(set(columns) - self._texts.keys()):
            self._parse(unread, Converter(), task)
        return [self._texts[column] for column in columns]

    def rows_equal_to(self, record: Any) -> list[int]:
        if not isinstance(self.records, Lines):
            return super().rows_equal_to(record)
        return self.records.equal_to(record)

    def rows_starting(self, character: str) -> list[int]:
        if isinstance(self.records, Lines):
            return list(self.records.starting_with(character).tolist())
        return [row for row, record in enumerate(self.records) if record[0] == character]

    @property
    def _in_bulk(self) -> bool:
        return len(self) * self.width > _FEW_CELLS and self.sep.isascii()

    def _cells(self, index: int) -> list[str]:
        return self.fitted(index, split(self.records[index], self.sep))

    def _parse(
        self, columns: list[int], convert: Converter, task: Task, values: Floats | None = None
    ) -> None:
        """Keep the texts of some columns, and put all the numbers into `values`."""
        textual = np.zeros(self.width, bool)
        textual[columns] = True

        def part(span: slice) -> tuple[Ints, list[str]]:
            rows = range(span.start, span.stop)
            try:
                parsed = parse(self.records[span], self.sep, textual, convert)
            except ValueError:  # a row is too long, which is no fault if the rest of it is empty
                fitted = [join(self._cells(row), self.sep) for row in rows]
                parsed = parse(fitted, self.sep, textual, convert)
            for row in np.flatnonzero(np.isnan(parsed.values[self.min_width - 1])).tolist():
                record = self.records[rows[row]]
                if '"' in record or record.count(self.sep) < self.min_width - 1:
                    self._cells(rows[row])  # refuses it if it is cut short
            if values is not None:
                values[:, span] = parsed.values
            return parsed.codes, parsed.texts

        parts = task.map(part, spans(len(self), self.width, _BULK_CELLS))
        self._texts.update(zip(columns, coded_columns(parts, self._cleaned), strict=True))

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


def grid_of(rows: Iterable[tuple[int, Sequence[str]]], width: int = 0) -> TextGrid:
    """The grid of cells that a format has parted, each row with the number of its line."""
    numbered = [(number, join(cells, "\t") or '""') for number, cells in rows]
    lines, records = [number for number, _ in numbered], [record for _, record in numbered]
    return TextGrid(records, lines, width, width, sep="\t", escaped=False)


def text_grid(
    lines: Lines, sep: str, task: Task, first_line: int = 1, *, lenient: bool = False
) -> TextGrid:
    """The records of a text. Spaces become tabs, and a quoted cell may span lines."""
    blank = f'{sep} \t"\u00a0'
    if sep == " " or (lines.holds('"') and not _plainly_quoted(lines)):
        return _requoted(list(lines), sep, blank, task, first_line, lenient)
    grid = TextGrid(lines, range(first_line, first_line + len(lines)), sep=sep)
    starting_blank = lines.starting_with(blank + "\n").tolist()
    return grid.without([row for row in starting_blank if not lines[row].lstrip(blank)])


def _plainly_quoted(lines: Lines) -> bool:
    return not lines.holds(' "') and not lines.holds('\\"') and lines.pairs_up('"')


def _requoted(
    lines: list[str], sep: str, blank: str, task: Task, first_line: int, lenient: bool
) -> TextGrid:
    inner = "\t" if sep == " " else sep
    records, numbers = [], []
    index = 0
    while index < len(lines):
        if not index % 256:
            task.report(index / len(lines))
        lines[index] = unescaped(lines[index], sep)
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


def unescaped(line: str, sep: str) -> str:
    """R's `write.table` puts a backslash before a quote. A folder's name may end in one too."""
    if '\\"' in line:
        doubled = line.replace('\\"', '""')
        with suppress(csv.Error):
            cells = next(csv.reader([doubled], delimiter=sep, skipinitialspace=True, strict=True))
            return line if any('""' in cell for cell in cells) else doubled
    return line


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
