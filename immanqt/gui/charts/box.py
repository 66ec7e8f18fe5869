"""A chart pane with a choice among a result's charts."""

from dataclasses import replace

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from immanqt.analysis.result import ChartOffer
from immanqt.core.messages import _
from immanqt.gui.charts.pane import ChartPane
from immanqt.gui.widgets.controls import narrow_combo, tool
from immanqt.gui.widgets.folding import hide_all_around
from immanqt.gui.widgets.icons import icon
from immanqt.gui.widgets.layouts import column, row


class ChartBox(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.kind = narrow_combo()
        self.kind.setAccessibleName(_("Kind of chart"))
        self.kind.activated.connect(self._draw)
        self.pane = ChartPane()
        self._offers: dict[str, ChartOffer] = {}
        self._row = 0
        self.marked: frozenset[int] = frozenset()
        self._made_way: list[QWidget] = []
        self.enlarge = tool("enlarge", _("Let the chart fill the window, or put it back"))
        self.enlarge.setCheckable(True)
        self.enlarge.toggled.connect(self._fill_window)
        top = row(self.kind, self.enlarge, grow=self.kind)
        self.setLayout(column(top, self.pane, grow=self.pane))

    def _fill_window(self, wanted: bool) -> None:
        self.enlarge.setIcon(icon("shrink" if wanted else "enlarge"))
        for widget in filter(isValid, self._made_way):
            widget.show()
        self._made_way = hide_all_around(self) if wanted else []

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # it is not the window that was minimised
            self.enlarge.setChecked(False)

    def offer(self, offers: dict[str, ChartOffer]) -> None:
        """The kind on show stays, if it is still offered."""
        self.enlarge.setChecked(self.enlarge.isChecked() and bool(offers))
        before, self._offers = self.kind.currentData(), offers
        self.kind.clear()
        for name, offer in offers.items():
            self.kind.addItem(str(offer.title), name)
        self.kind.setCurrentIndex(max(self.kind.findData(before), 0))

    @property
    def offered(self) -> tuple[dict[str, ChartOffer], int]:
        """The charts, and the row that they are drawn for."""
        return self._offers, self._row

    def show_row(self, row: int) -> None:
        self._row = row
        self._draw()

    def _draw(self) -> None:
        offer = self._offers.get(self.kind.currentData())
        chosen, marked = self._row, self.marked
        self.pane.show_chart(
            (lambda: replace(offer.make(chosen), marked=marked)) if offer else None
        )
