"""A Qt model over a `Table`. Sorting and searching only change an index array."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QGuiApplication

from immanqt.analysis.headings import headings_of, in_words
from immanqt.core.arrays import Array, Ints, Mask
from immanqt.core.table import Table, cell_text
from immanqt.gui.widgets.controls import tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
DISPLAY, TOOLTIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)
ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
_FOREGROUND = int(Qt.ItemDataRole.ForegroundRole)
_BACKGROUND, _MARK = int(Qt.ItemDataRole.BackgroundRole), QColor(0, 158, 115, 70)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_SEARCHED = ("id", "set", "feature", "description", "dataset", "column", "source")


class TableModel(QAbstractTableModel):
    """`rows` are the table's rows as shown. Rows of level −1 have no score and stay last."""

    def __init__(self) -> None:
        super().__init__()
        self._query = ""
        self.set_table(Table({}))

    def set_table(
        self,
        table: Table,
        levels: Ints | None = None,
        *,
        aligned: bool = True,
        headings: Sequence[str] = (),
        faint: Mask | None = None,
    ) -> None:
        """Unless `aligned`, a column's numbers are in unlike units and each is shown on its own."""
        table = table if headings else in_words(table)
        self.names, self.columns = list(table.columns), list(table.columns.values())
        self.formats = [
            spec if aligned or column.dtype.kind != "f" else ".6g"
            for spec, column in zip(table.formats(), self.columns, strict=True)
        ]
        self.levels, self._faint = levels, faint
        self.headings = list(headings or headings_of(table))
        self._order = np.arange(len(table))
        self._marked, self._only_marked = np.zeros(len(table), bool), False
        self._haystack: list[str] | None = None
        self._refresh()

    def search(self, query: str) -> None:
        if (query.strip().casefold(), False) != (self._query, bool(self._marked.any())):
            self._query, self._only_marked = query.strip().casefold(), False
            self._marked[:] = False
            self._refresh()

    def mark(self, rows: Ints, *, only: bool) -> None:
        """Make these rows stand out, in place of any search."""
        self._query, self._only_marked = "", only
        self._marked = np.isin(np.arange(len(self._order)), rows)
        self._refresh()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if 0 <= column < len(self.columns):
            key = _sort_key(self.columns[column])
            self._order = np.argsort(
                -key if order == Qt.SortOrder.DescendingOrder else key, kind="stable"
            )
            if self.levels is not None:
                self._order = self._order[np.argsort(self.levels[self._order] < 0, kind="stable")]
        else:
            self._order = np.arange(len(self._order))
        self._refresh()

    def _refresh(self) -> None:
        self.beginResetModel()
        self.rows = self._order[self._marked[self._order]] if self._only_marked else self._order
        if self._query and self.columns:
            if self._haystack is None:
                named = [c for n, c in zip(self.names, self.columns, strict=True) if n in _SEARCHED]
                cells = (map(str, column.tolist()) for column in named or self.columns[:1])
                self._haystack = ["\n".join(texts).casefold() for texts in zip(*cells, strict=True)]
            found = np.array([self._query in text for text in self._haystack], bool)
            self.rows = self._order[found[self._order]]
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def cell(self, index: Index) -> Any:
        return self.columns[index.column()].item(self.rows[index.row()])

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return cell_text(self.cell(index), self.formats[index.column()])
        if role == ALIGNMENT:
            return self._alignment(index.column())
        if role == _FOREGROUND and self._faint is not None and self._faint[self.rows[index.row()]]:
            return QGuiApplication.palette().placeholderText()
        if role == _BACKGROUND and self._marked[self.rows[index.row()]]:
            return _MARK
        if role == TOOLTIP:
            cell = self.cell(index)
            return tooltip(str(cell)) if cell == cell else None
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, ALIGNMENT) or orientation != Qt.Orientation.Horizontal:
            return None
        if not 0 <= section < len(self.names):
            return None
        return self.headings[section] if role == DISPLAY else self._alignment(section)

    def _alignment(self, column: int) -> int:
        return _LEFT if self.columns[column].dtype == object else RIGHT


def _sort_key(column: Array) -> Array:
    """Numbers that sort as the cells do; NaN, which sorts last, for a blank."""
    if column.dtype != object:
        return column
    cells = column.tolist()
    places = {text: place for place, text in enumerate(sorted(set(cells), key=str.casefold))}
    return np.array([places[cell] if cell else np.nan for cell in cells])
