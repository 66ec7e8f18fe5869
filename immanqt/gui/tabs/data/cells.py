"""A dataset's cells as a Qt model."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from immanqt.core.dataset import Dataset
from immanqt.gui.tables.model import ALIGNMENT, DISPLAY, RIGHT, ROOT, TOOLTIP, Index
from immanqt.gui.widgets.controls import tooltip


class CellModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.dataset: Dataset | None = None

    def show(self, data: Dataset | None) -> None:
        self.beginResetModel()
        self.dataset = data
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.dataset.rows if self.dataset and not parent.isValid() else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.dataset.names) if self.dataset and not parent.isValid() else 0

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if self.dataset is None or role not in (DISPLAY, ALIGNMENT):
            return None
        categories = self.dataset.categories.get(index.column())
        if role == ALIGNMENT:
            return None if categories else RIGHT
        value = self.dataset.values.item(index.column(), index.row())
        if value != value:
            return ""
        return categories[int(value)] if categories else f"{value:.{8 if abs(value) >= 1 else 6}g}"

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP) or self.dataset is None:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1)
        name = self.dataset.names[section]
        return name if role == DISPLAY else tooltip(name)
