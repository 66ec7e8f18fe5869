"""A chart pane with a choice among a result's charts."""

from functools import partial

from PySide6.QtWidgets import QWidget

from immanqt.analysis.result import ChartOffer
from immanqt.core.messages import _
from immanqt.gui.charts.pane import ChartPane
from immanqt.gui.widgets.controls import narrow_combo
from immanqt.gui.widgets.layouts import column


class ChartBox(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.kind = narrow_combo()
        self.kind.setAccessibleName(_("Kind of chart"))
        self.kind.activated.connect(self._draw)
        self.pane = ChartPane()
        self._offers: dict[str, ChartOffer] = {}
        self._row = 0
        self.setLayout(column(self.kind, self.pane, grow=self.pane))

    def offer(self, offers: dict[str, ChartOffer]) -> None:
        """The kind on show stays, if it is still offered."""
        before, self._offers = self.kind.currentData(), offers
        self.kind.clear()
        for name, offer in offers.items():
            self.kind.addItem(str(offer.title), name)
        self.kind.setCurrentIndex(max(self.kind.findData(before), 0))
        self.kind.setVisible(len(offers) > 1)

    def show_row(self, row: int) -> None:
        self._row = row
        self._draw()

    def _draw(self) -> None:
        offer = self._offers.get(self.kind.currentData())
        self.pane.show_chart(partial(offer.make, self._row) if offer else None)
