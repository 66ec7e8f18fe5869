"""The cells of a workbook's sheet as a grid."""

from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.files.parsing.cells import Converter, text_of
from immanqt.files.parsing.grid import Grid


@dataclass(frozen=True)
class SheetGrid(Grid):
    """Each record is a list of Python values, all of one length."""

    def row(self, index: int) -> list[str]:
        return list(map(text_of, self.records[index]))

    def block(self, span: slice, convert: Converter) -> Floats:
        rows = self.records[span]
        cells = [
            cell if type(cell) is float else convert[text_of(cell)] for row in rows for cell in row
        ]
        return np.fromiter(cells, float, len(cells)).reshape(len(rows), -1)

    def block_texts(self, span: slice, columns: list[int]) -> list[list[str]]:
        rows = self.records[span]
        return [[text_of(row[column]) for row in rows] for column in columns]
