"""The line over a result that names its datasets and settings, and lists the earlier runs."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QWidget

from immanqt.analysis.describing import caption
from immanqt.analysis.overlap import comparable_runs
from immanqt.analysis.result import Result
from immanqt.core.messages import _
from immanqt.gui.dialogs.side_by_side import SideBySideDialog
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.controls import allow, ask, button, narrow_combo, tooltip
from immanqt.gui.widgets.layouts import row
from immanqt.workspace.commands import reopen_run


class RunBar(QWidget):
    def __init__(self, controller: Controller, job: str) -> None:
        super().__init__()
        self._controller, self._job = controller, job
        self._listed: list[tuple[int, Result]] = []
        self.runs = narrow_combo()
        self.runs.setAccessibleName(_("Earlier runs"))
        self.runs.activated.connect(self._reopen)
        self.compare = button(_("Side by side…"), self._compare)
        self.compare.setToolTip(tooltip(_("The ranks of the top features in several runs.")))
        self.setLayout(row(self.runs, self.compare, grow=self.runs))

    def refresh(self) -> None:
        state = self._controller.state
        own = [(number, run) for number, run in enumerate(state.runs, 1) if run.job == self._job]
        with QSignalBlocker(self.runs):
            if own != self._listed:
                self._listed = own
                self.runs.clear()
                for at, (number, run) in enumerate(own):
                    self.runs.addItem(text := f"{number}. {caption(run)}")
                    self.runs.setItemData(at, tooltip(text), Qt.ItemDataRole.ToolTipRole)
            shown = (at for at, (_n, run) in enumerate(own) if run is state.results.get(self._job))
            self.runs.setCurrentIndex(next(shown, -1))
        self.runs.setToolTip(tooltip(self.runs.currentText()))
        self.setVisible(bool(own))
        comparable = comparable_runs(state.runs)
        self.compare.setVisible(any(run.job == self._job for run in comparable))
        allow(self.compare, "" if len(comparable) > 1 else _("This takes two runs."))

    def _reopen(self, index: int) -> None:
        self._controller.do(reopen_run(self._listed[index][1]))

    def _compare(self) -> None:
        shown = self._controller.state.results.get(self._job)
        ask(SideBySideDialog(self._controller, self, shown), lambda: None)
