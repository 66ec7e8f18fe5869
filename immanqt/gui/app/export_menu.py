"""The Export menu: the one path from any tab's result to a file or to a new dataset."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from immanqt.analysis import export
from immanqt.analysis.job import Gives
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.keeping import kept
from immanqt.analysis.result import ChartOffer, Result
from immanqt.charts.render import FORMATS
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Message, _
from immanqt.core.task import Task
from immanqt.files.formats.registry import DATASET_EXTENSIONS, TABLE_EXTENSIONS
from immanqt.gui.actions.writing import write_file
from immanqt.gui.charts.box import ChartBox
from immanqt.gui.dialogs.applying import ApplyDialog
from immanqt.gui.dialogs.chart_export import ChartDialog
from immanqt.gui.panels.job_tab import COMPLETING
from immanqt.gui.panels.result_view import ResultView
from immanqt.gui.shared.controller import Controller, summarised
from immanqt.gui.widgets.controls import allow, ask
from immanqt.gui.widgets.icons import icon
from immanqt.workspace.report import save_project_report, save_report


class ExportMenu(QMenu):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(_("&Export"), parent)
        self.setIcon(icon("export"))
        self.setToolTipsVisible(True)
        self._controller, self._parent = controller, parent
        self._view: ResultView | None = None
        self._data_chart: ChartBox | None = None
        self.table = self.addAction(
            icon("table"), _("&Table…"), QKeySequence("Ctrl+E"), self._table
        )
        self.reduced = self.addAction("", QKeySequence("Ctrl+Shift+E"), self._reduced)
        self.apply = self.addAction(_("&Apply to other data…"), self._apply)
        self.chart = self.addAction(
            icon("chart"), _("&Chart…"), QKeySequence("Ctrl+G"), self._chart
        )
        self.report = self.addAction(_("&Report…"), QKeySequence("Ctrl+R"), self._report)
        self.whole = self.addAction(_("Report of the &whole project…"), self._project_report)
        self.addSeparator()
        self.keep = self.addAction(_("&Keep as a new dataset"), QKeySequence("Ctrl+K"), self._keep)

    def follow(self, view: ResultView | None, chart: ChartBox) -> None:
        """Offer what this view's result has, or without a view, the Data tab's `chart`."""
        self._view, self._data_chart = view, chart
        result = view.result if view else None
        gives = JOBS[result.job].gives if result else Gives.NOTHING
        cut = Gives.CUTS in gives
        self.reduced.setText(_("Discretized &dataset…") if cut else _("Reduced &dataset…"))
        nothing = _("There is no result here to export yet.")
        none = "" if result else nothing
        for action in (self.table, self.report):
            allow(action, none)
        allow(self.chart, none if view or not self._controller.state.ticked else "")
        allow(self.whole, "" if self._controller.state.runs else nothing)
        unfit = (
            ""
            if Gives.REDUCED in gives and result and result.reduces
            else _("This analysis does not give that.")
        )
        for action in (self.reduced, self.apply, self.keep):
            allow(action, none or unfit)

    def _shown(self) -> tuple[ResultView, Result]:
        assert self._view and self._view.result
        return self._view, self._view.result

    def _write(
        self,
        what: str,
        extensions: Sequence[str],
        write: Callable[[Result, Path, Task], object],
        files_of: Callable[[Path], list[Path]] = lambda path: [path],
    ) -> None:
        """If the result's slow part is on its way, the file gets it too. Plain text has no use
        for it."""
        result = self._shown()[1]
        coming = self._controller.worker.busy_in((result.job, COMPLETING))

        def whole(path: Path, task: Task) -> None:
            wanted = coming and path.suffix.lower() not in (".csv", ".tsv")
            write(result.completed(task) if wanted else result, path, task)

        stem = f"{result.datasets[0].name} - {what}"
        write_file(self._controller, self._parent, stem, extensions, whole, files_of)

    def _table(self) -> None:
        view, shown = self._shown()
        at = view.tables.currentIndex()
        table = [shown.table, *shown.more_tables().values()][at]
        self._write(
            view.tables.tabText(at) if at else _(JOBS[shown.job].title),
            TABLE_EXTENSIONS,
            lambda result, path, task: export.save_table(result, table, path, task),
        )

    def _reduced(self) -> None:
        self._reduce_with(self._controller.state.test_sets_of(self._shown()[1]))

    def _apply(self) -> None:
        dialog = ApplyDialog(self._controller, self._parent, self._shown()[1])
        ask(dialog, lambda: self._reduce_with(dialog.chosen()))

    def _reduce_with(self, others: Sequence[Dataset]) -> None:
        self._write(
            _("reduced"),
            DATASET_EXTENSIONS,
            lambda result, path, task: export.save_reduced(result, others, path, task),
            partial(export.reduced_paths, others),
        )

    def _report(self) -> None:
        self._write(_("report"), [".html"], save_report)

    def _keep(self) -> None:
        view, result = self._shown()
        selected = view.selected_features()
        self._controller.worker.start(
            Message("Working"), lambda _: [summarised(kept(result, selected))], self._controller.add
        )

    def _project_report(self) -> None:
        state, path = self._controller.state, self._controller.workspace.path
        title = path.stem if path else state.runs[0].datasets[0].name
        write = partial(save_project_report, state, title)
        write_file(self._controller, self._parent, f"{title} - {_('report')}", [".html"], write)

    def _chart(self) -> None:
        view, box = self._view, self._view.overview if self._view else self._data_chart
        assert box
        offers, row = (view.offers(), max(view.row, 0)) if view else box.offered
        selected, marked = view.table.selected_rows().tolist() if view else [], box.marked
        titles = {name: str(offer.title) for name, offer in offers.items()}
        dialog = ChartDialog(self._parent, titles, box.kind.currentData())
        extensions = [f".{extension}" for extension in FORMATS if extension != "tif"]

        def accept() -> None:
            name, style = dialog.kind.currentData(), export.ChartStyle(**dialog.form.values())

            def write(charts: dict[str, ChartOffer], path: Path) -> None:
                export.save_chart(replace(charts[name].make(row), marked=marked), path, style)

            if view:
                self._write(
                    titles[name],
                    extensions,
                    lambda whole, path, _: write(whole.charts_of(selected), path),
                )
            else:
                stem = f"{self._controller.state.ticked[0].name} - {titles[name]}"
                write_file(
                    self._controller,
                    self._parent,
                    stem,
                    extensions,
                    lambda path, _: write(offers, path),
                )

        if offers:
            ask(dialog, accept)
