"""A Qt model over a `Table`. Sorting and searching only change an index array."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from immanqt.core.arrays import Array, Ints
from immanqt.core.messages import N_, _
from immanqt.core.table import Table, cell_text, reading_format
from immanqt.gui.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
DISPLAY, TOOLTIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)
ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_SEARCHED = ("feature", "description", "dataset", "column")

# Exports keep the keys, in any language.
HEADINGS = {
    "rank": N_("Rank"),
    "feature": N_("Feature"),
    "description": N_("Description"),
    "dataset": N_("Dataset"),
    "combined": N_("Combined"),
    "level": N_("Level"),
    "combination": N_("Combination"),
    "missing": N_("Missing"),
    "note": N_("Note"),
    "column": N_("Column"),
    "features": N_("Features"),
    "best": N_("Best"),
    "passing": N_("Passing"),
    "share": N_("Share"),
    "step": N_("Step"),
    "quality": N_("Quality"),
    "core": N_("Core"),
    "cost": N_("Cost"),
    "total": N_("Total"),
    "class": N_("Class"),
    "rows": N_("Rows"),
    "lower": N_("Lower"),
    "upper": N_("Upper"),
    "accuracy": N_("Accuracy"),
    "cuts": N_("Cuts"),
    "intervals": N_("Intervals"),
    "interval": N_("Interval"),
    "relevance": N_("Relevance"),
    "redundancy": N_("Redundancy"),
    "score": N_("Score"),
    "replaces": N_("Replaces"),
    "replaced_by": N_("Replaced by"),
    "k": N_("Features"),
    "balanced_accuracy": N_("Accuracy"),
    "spread": N_("SD"),
    "test": N_("Test set"),
    "random": N_("Random"),
    "all_features": N_("All features"),
    "naive_bayes": N_("Naive Bayes"),
    "q2": N_("Q²"),
    "q2_spread": N_("Q² SD"),
    "q2_test": N_("Q² test"),
    "q2_random": N_("Q² random"),
    "q2_all_features": N_("Q² all"),
    "frequency": N_("Frequency"),
    "role": N_("Role"),
    "distinct": N_("Distinct"),
    "least": N_("Least"),
    "median": N_("Median"),
    "greatest": N_("Greatest"),
    "mean": N_("Mean"),
    "deviation": N_("SD"),
}


class TableModel(QAbstractTableModel):
    """`rows` are the table's rows as shown. Rows of level −1 have no score and stay last."""

    def __init__(self) -> None:
        super().__init__()
        self._query = ""
        self.set_table(Table({}))

    def set_table(self, table: Table, levels: Ints | None = None, *, aligned: bool = True) -> None:
        """Unless `aligned`, a column's numbers are in unlike units and each is shown on its own."""
        self.names, self.columns = list(table.columns), list(table.columns.values())
        self.formats = [
            reading_format(name, c) if aligned or c.dtype.kind != "f" else ".6g"
            for name, c in table.columns.items()
        ]
        self.levels = levels
        self._order = np.arange(len(table))
        self._haystack: list[str] | None = None
        self._refresh()

    def search(self, query: str) -> None:
        self._query = query.strip().casefold()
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
        self.rows = self._order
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
        if role == TOOLTIP:
            cell = self.cell(index)
            return tooltip(str(cell)) if cell == cell else None
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, ALIGNMENT) or orientation != Qt.Orientation.Horizontal:
            return None
        if not 0 <= section < len(self.names):
            return None
        name = self.names[section]
        return _(HEADINGS.get(name, "")) or name if role == DISPLAY else self._alignment(section)

    def _alignment(self, column: int) -> int:
        return _LEFT if self.columns[column].dtype == object else RIGHT


def _sort_key(column: Array) -> Array:
    """Numbers that sort as the cells do; NaN, which sorts last, for a blank."""
    if column.dtype != object:
        return column
    cells = column.tolist()
    places = {text: place for place, text in enumerate(sorted(set(cells), key=str.casefold))}
    return np.array([places[cell] if cell else np.nan for cell in cells])
