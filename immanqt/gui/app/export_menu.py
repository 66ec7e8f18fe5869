"""The Export menu: the one path from any tab's result to a file or to a new dataset."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from immanqt.analysis import export
from immanqt.analysis.job import Result
from immanqt.analysis.jobs import JOBS
from immanqt.charts.render import FORMATS
from immanqt.core.messages import Message, _
from immanqt.core.task import Task
from immanqt.files.writing import DATASET_EXTENSIONS, TABLE_EXTENSIONS
from immanqt.gui.actions.writing import write_file
from immanqt.gui.dialogs.chart_export import ChartDialog
from immanqt.gui.panels.result_view import ResultView
from immanqt.gui.shared.controller import Controller, ready
from immanqt.gui.widgets.controls import allow, ask
from immanqt.gui.widgets.icons import icon
from immanqt.workspace.report import save_report


class ExportMenu(QMenu):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(_("&Export"), parent)
        self.setIcon(icon("export"))
        self.setToolTipsVisible(True)
        self._controller, self._parent = controller, parent
        self._view: ResultView | None = None
        self.table = self.addAction(
            icon("table"), _("&Table…"), QKeySequence("Ctrl+E"), self._table
        )
        self.reduced = self.addAction("", QKeySequence("Ctrl+Shift+E"), self._reduced)
        self.chart = self.addAction(
            icon("chart"), _("&Chart…"), QKeySequence("Ctrl+G"), self._chart
        )
        self.report = self.addAction(_("&Report…"), QKeySequence("Ctrl+R"), self._report)
        self.addSeparator()
        self.keep = self.addAction(_("&Keep as a new dataset"), QKeySequence("Ctrl+K"), self._keep)

    def follow(self, view: ResultView | None) -> None:
        """Offer what this view's result has."""
        self._view = view
        result = view.result if view else None
        cut = result and "cuts" in JOBS[result.job].outputs
        self.reduced.setText(_("Discretized &dataset…") if cut else _("Reduced &dataset…"))
        needs = {
            self.table: "table",
            self.reduced: "reduced",
            self.keep: "reduced",
            self.chart: "chart",
            self.report: "table",
        }
        for action, output in needs.items():
            if result is None:
                allow(action, _("There is no result here to export yet."))
            else:
                allow(
                    action,
                    ""
                    if output in JOBS[result.job].outputs
                    else _("This analysis does not give that."),
                )

    def _shown(self) -> tuple[ResultView, Result]:
        assert self._view and self._view.result
        return self._view, self._view.result

    def _write(
        self, what: str, extensions: Sequence[str], write: Callable[[Path, Task], object]
    ) -> None:
        stem = f"{self._shown()[1].datasets[0].name} - {what}"
        write_file(self._controller, self._parent, stem, extensions, write)

    def _table(self) -> None:
        view, result = self._shown()
        at = view.tables.currentIndex()
        table = [result.table, *result.more_tables().values()][at]
        self._write(
            view.tables.tabText(at) if at else _(JOBS[result.job].title),
            TABLE_EXTENSIONS,
            lambda path, task: export.save_table(result, table, path, task),
        )

    def _reduced(self) -> None:
        result = self._shown()[1]
        self._write(
            _("reduced"),
            DATASET_EXTENSIONS,
            lambda path, task: export.save_dataset(result.reduced(), path, task, result),
        )

    def _report(self) -> None:
        self._write(_("report"), [".html"], partial(save_report, self._shown()[1]))

    def _keep(self) -> None:
        result = self._shown()[1]
        self._controller.worker.start(
            Message("Working"), lambda _: [ready(result.reduced())], self._controller.add
        )

    def _chart(self) -> None:
        view, result = self._shown()
        offers, row = result.charts(), max(view.row, 0)
        titles = {name: str(offer.title) for name, offer in offers.items()}
        dialog = ChartDialog(self._parent, titles, view.overview.kind.currentData())

        def accept() -> None:
            name, size = dialog.kind.currentData(), export.ChartSize(**dialog.form.values())
            extensions = [f".{extension}" for extension in FORMATS]
            self._write(
                titles[name],
                extensions,
                lambda path, _: export.save_chart(offers[name].make(row), path, size),
            )

        ask(dialog, accept)
