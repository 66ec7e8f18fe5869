"""The list of open datasets, with a tick for those that analyses run on."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from immanqt.core.dataset import Dataset
from immanqt.core.messages import _
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tables.model import Index
from immanqt.gui.widgets.controls import (
    tooltip,
)
from immanqt.workspace.commands import tick


class _Boxes(QStyledItemDelegate):
    """Outlines each box, which the style hides on a dark list."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        self.initStyleOption(option, index)
        part = QStyle.SubElement.SE_ItemViewItemCheckIndicator
        box = option.widget.style().subElementRect(part, option, option.widget)
        painter.setPen(option.palette.placeholderText().color())
        painter.drawRect(box.adjusted(0, 0, -1, -1))


class DatasetList(QListWidget):
    """A click on a name ticks that dataset alone; a click on its box adds it to the others."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._box_clicked = False
        self.setAccessibleName(_("Datasets"))
        self.setItemDelegate(_Boxes(self))
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(70)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.itemChanged.connect(self._box_changed)
        self.itemPressed.connect(self._pressed)
        self.itemClicked.connect(self._clicked)
        self.itemActivated.connect(self._tick_alone)

    @property
    def current(self) -> Dataset | None:
        datasets, place = self._controller.state.datasets, self.currentRow()
        return datasets[place] if 0 <= place < len(datasets) else None

    def refresh(self) -> None:
        state = self._controller.state
        with QSignalBlocker(self):
            while self.count() > len(state.datasets):
                self.takeItem(0)
            for place, data in enumerate(state.datasets):
                item = self.item(place) or QListWidgetItem(self)
                item.setText(data.name)
                item.setToolTip(tooltip(data.name))
                ticked = data in state.ticked
                item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
            if state.ticked and self.current not in state.ticked:
                self.setCurrentRow(state.datasets.index(state.ticked[0]))

    def _pressed(self) -> None:
        self._box_clicked = False

    def _box_changed(self) -> None:
        self._box_clicked = True
        datasets = enumerate(self._controller.state.datasets)
        checked = Qt.CheckState.Checked
        chosen = [data for at, data in datasets if self.item(at).checkState() == checked]
        self._controller.do(tick(chosen))

    def _clicked(self) -> None:
        if not self._box_clicked:
            self._tick_alone()

    def _tick_alone(self) -> None:
        self._controller.do(tick([self.current] if self.current else []))
