"""Several runs beside one another: each feature's ranks, and how far the tops overlap."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from immanqt.analysis.describing import caption
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.overlap import comparable_runs, side_by_side
from immanqt.analysis.result import Result
from immanqt.core.messages import Message, _
from immanqt.core.table import Table
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tables.view import ResultTable
from immanqt.gui.widgets.controls import button, label
from immanqt.gui.widgets.layouts import column, row


class SideBySideDialog(QDialog):
    def __init__(self, controller: Controller, parent: QWidget, shown: Result | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Runs side by side"))
        self._worker, runs = controller.worker, controller.state.runs
        self._runs = [
            (f"{runs.index(run) + 1}. {_(JOBS[run.job].title)}", run)
            for run in comparable_runs(runs)
        ]
        latest = sorted((run for _title, run in self._runs), key=lambda run: run is shown)[-2:]
        self.list = QListWidget()
        self.list.setAccessibleName(_("Earlier runs"))
        for title, run in self._runs:
            state = Qt.CheckState.Checked if run in latest else Qt.CheckState.Unchecked
            QListWidgetItem(f"{title}: {caption(run)}", self.list).setCheckState(state)
        self.top = QSpinBox(minimum=1, maximum=100_000, value=20)
        self.top.setAccessibleName(_("Top features only"))
        self.ranks, self.overlaps = ResultTable(self._worker), ResultTable(self._worker)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        note = _("p is the chance that two tops drawn at random would share as many features.")
        side = column(self.overlaps, label(note, muted=True), grow=self.overlaps)
        tables = row(self.ranks, side)
        for place in (0, 1):
            tables.setStretch(place, 3 - place)
        top = (
            label(_("Top features only"), wrap=False),
            self.top,
            button(_("Copy"), self.ranks.copy, "copy"),
        )
        self.list.setMaximumHeight(8 * self.fontMetrics().height())
        self.setLayout(
            column(self.list, tables, row(*top, close, grow=close), margin=12, grow=tables)
        )
        self.list.itemChanged.connect(self._compare)
        self.top.valueChanged.connect(self._compare)
        self.finished.connect(self._stop)
        self.resize(900, 620)
        self._compare()

    def _compare(self) -> None:
        checked, top = Qt.CheckState.Checked, self.top.value()
        runs = [
            run for at, run in enumerate(self._runs) if self.list.item(at).checkState() == checked
        ]
        self._stop()
        if len(runs) < 2:
            self._show((Table({}), Table({})))
        else:
            self._worker.start(
                Message("Working"), lambda _: side_by_side(runs, top), self._show, self
            )

    def _show(self, tables: tuple[Table, Table]) -> None:
        self.ranks.show_table(tables[0], [])
        self.overlaps.show_table(tables[1], [])

    def _stop(self) -> None:
        self._worker.cancel(self)
