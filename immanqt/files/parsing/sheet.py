"""The cells of a workbook's sheet as a grid."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.files.parsing.cells import Converter, text_of
from immanqt.files.parsing.grid import Grid

Place = tuple[int, int]  # a row and a column of the sheet, from 0


@dataclass(frozen=True)
class SheetGrid(Grid):
    """Each record is a list of Python values, all of one length."""

    def row(self, index: int) -> list[str]:
        return list(map(text_of, self.records[index]))

    def fill_merged(self, ranges: Iterable[tuple[Place, Place]], first_column: int) -> None:
        """Give a merged cell's value to all its places, unless it is a title across the table."""
        for (top, left), (bottom, right) in ranges:
            rows = self.records[
                bisect_left(self.lines, top + 1) : bisect_left(self.lines, bottom + 2)
            ]
            left, right = left - first_column, min(right - first_column, len(self.records[0]) - 1)
            title = left < right and rows and not any(map(text_of, rows[0][: max(0, left)]))
            title = title and not any(map(text_of, rows[0][right + 1 :]))
            if rows and 0 <= left <= right and not title:
                value = rows[0][left]
                for row in rows:
                    row[left : right + 1] = [value] * (right + 1 - left)

    def block(self, span: slice, convert: Converter) -> Floats:
        rows = self.records[span]
        cells = [
            cell if type(cell) is float else convert[text_of(cell)] for row in rows for cell in row
        ]
        return np.fromiter(cells, float, len(cells)).reshape(len(rows), -1)

    def block_texts(self, span: slice, columns: list[int]) -> list[list[str]]:
        rows = self.records[span]
        return [[text_of(row[column]) for row in rows] for column in columns]
