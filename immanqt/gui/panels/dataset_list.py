"""The open datasets, each under the one that it was made from, and ticked if analyses run on it."""

from os.path import commonprefix

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from immanqt.core.dataset import Dataset
from immanqt.core.messages import _
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tables.model import Index
from immanqt.gui.widgets.controls import tooltip
from immanqt.workspace.commands import tick

_LONG_START = 10  # characters


class _Boxes(QStyledItemDelegate):
    """Outlines each box, which the style hides on a dark list."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        self.initStyleOption(option, index)
        part = QStyle.SubElement.SE_ItemViewItemCheckIndicator
        box = option.widget.style().subElementRect(part, option, option.widget)
        painter.setPen(option.palette.placeholderText().color())
        painter.drawRect(box.adjusted(0, 0, -1, -1))


def short_name(name: str, parent: str, siblings: list[str]) -> str:
    """Without what the parent's name says, or else a long start that another shares."""
    if parent and name.startswith(f"{parent} ("):
        rest = name[len(parent) + 1 :]
        return rest[1:-1] if rest.count("(") == 1 and rest.endswith(")") else rest
    starts = [commonprefix([name, other]) for other in siblings if other != name]  # noqa: RUF071
    shared = max(map(len, starts), default=0)
    return f"{name[:3]}…{name[shared - 3 :]}" if shared > _LONG_START and len(name) > 22 else name


class DatasetList(QTreeWidget):
    """A click on a name ticks that dataset alone; a click on its box adds it to the others."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._box_clicked = False
        self._listed: tuple[Dataset, ...] = ()
        self.items: list[QTreeWidgetItem] = []  # one for each dataset, in their order
        self.setAccessibleName(_("Datasets"))
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(12)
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
        pairs = zip(self.items, self._listed, strict=True)
        return next((data for item, data in pairs if item is self.currentItem()), None)

    def refresh(self) -> None:
        state = self._controller.state
        with QSignalBlocker(self):
            if self._listed != state.datasets:
                self._list_again()
            for item, data in zip(self.items, state.datasets, strict=True):
                ticked = data in state.ticked
                item.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
            if state.ticked and self.current not in state.ticked:
                self.setCurrentItem(self.items[state.datasets.index(state.ticked[0])])

    def _list_again(self) -> None:
        state, before = self._controller.state, self.current
        self.items, self._listed = [], ()
        self.clear()
        parents = {data: state.parent_of(data) for data in state.datasets}
        items: dict[Dataset, QTreeWidgetItem] = {}
        for data, parent in parents.items():
            siblings = [other.name for other, own in parents.items() if own is parent]
            item = items[data] = QTreeWidgetItem(items[parent] if parent else self)
            item.setText(0, short_name(data.name, parent.name if parent else "", siblings))
            item.setToolTip(0, tooltip(data.name))
            if before and data.name == before.name:
                self.setCurrentItem(item)
        self.items, self._listed = list(items.values()), state.datasets
        self.expandAll()

    def _pressed(self) -> None:
        self._box_clicked = False

    def _box_changed(self) -> None:
        self._box_clicked = True
        pairs = zip(self.items, self._listed, strict=True)
        chosen = [data for item, data in pairs if item.checkState(0) == Qt.CheckState.Checked]
        self._controller.do(tick(chosen))

    def _clicked(self) -> None:
        if not self._box_clicked:
            self._tick_alone()

    def _tick_alone(self) -> None:
        self._controller.do(tick([self.current] if self.current else []))
