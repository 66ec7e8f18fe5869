"""Rows of cells, whatever they came from."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.messages import InputError
from immanqt.core.task import Task, spans
from immanqt.files.limits import CHUNK_CELLS, check_cells
from immanqt.files.parsing.cells import Converter


@dataclass(frozen=True)
class Grid(ABC):
    """The rows that are not empty, each with its line number in the file.

    Once the layout is known, a row has at least `min_width` cells, and none filled beyond `width`.
    """

    records: Sequence[Any]
    lines: Sequence[int]
    width: int = 0
    min_width: int = 0

    def __len__(self) -> int:
        return len(self.records)

    @abstractmethod
    def row(self, index: int) -> list[str]:
        """One row's cells as text, without padding."""

    @abstractmethod
    def block(self, span: slice, convert: Converter) -> Floats:
        """These rows as numbers, rows × `width`."""

    def block_texts(self, span: slice, columns: list[int]) -> list[list[str]]:
        """These rows of some columns as text, a list for each column."""
        rows = list(map(self.full_row, range(span.start, span.stop)))
        return [[row[column] for row in rows] for column in columns]

    def take(self, rows: Sequence[int]) -> Self:
        records, lines = self.records, self.lines
        if isinstance(rows, range):
            span = slice(rows.start, rows.stop)
            return replace(self, records=records[span], lines=lines[span])
        return replace(self, records=[records[i] for i in rows], lines=[lines[i] for i in rows])

    def without(self, rows: Collection[int]) -> Self:
        if not rows:
            return self
        kept = np.delete(np.arange(len(self)), list(rows))
        unbroken = kept.size and kept[-1] - kept[0] == kept.size - 1
        return self.take(range(int(kept[0]), int(kept[-1]) + 1) if unbroken else kept.tolist())

    def rows_equal_to(self, record: Any) -> list[int]:
        return [row for row, other in enumerate(self.records) if other == record]

    def rows_starting(self, character: str) -> list[int]:
        """In a text, the rows whose line starts so."""
        return []

    def full_row(self, index: int) -> list[str]:
        return self.fitted(index, self.row(index))

    def fitted(self, index: int, cells: list[str]) -> list[str]:
        """A row's cells, as `width` of them."""
        if len(cells) < self.min_width:
            raise InputError(
                "Line {line} is cut short: it has {found:,} of {expected:,} cells.",
                line=self.lines[index],
                found=len(cells),
                expected=self.min_width,
            )
        if any(cell.strip() for cell in cells[self.width :]):
            raise InputError(
                "Line {line} has {found:,} cells, but the table has room for {expected:,}.",
                line=self.lines[index],
                found=len(cells),
                expected=self.width,
            )
        return cells[: self.width] + [""] * (self.width - len(cells))

    def numbers(self, convert: Converter, task: Task, textual: Collection[int] = ()) -> Floats:
        """Every cell as `convert` maps it, columns × rows. `textual` columns will be asked for."""
        check_cells(len(self), self.width)
        values = np.empty((self.width, len(self)))
        for span in self._spans(task):
            values[:, span] = self.block(span, convert).T
        return values

    def texts(self, columns: list[int], task: Task) -> list[Sequence[str]]:
        """Some columns as text."""
        result: list[list[str]] = [[] for _ in columns]
        for span in self._spans(task) if columns else ():
            for whole, part in zip(result, self.block_texts(span, columns), strict=True):
                whole += part
        return list(result)

    def _spans(self, task: Task) -> Iterator[slice]:
        for span in spans(len(self), self.width, CHUNK_CELLS):
            task.report(span.start / len(self))
            yield span

    def sample(self, count: int) -> list[list[str]]:
        """Up to `count` rows, spread evenly and ending with the last."""
        rows = np.linspace(len(self) - 1, 0, min(count, len(self))).round().astype(int)
        return [self.row(index) for index in rows[::-1].tolist()]
