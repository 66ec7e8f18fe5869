"""A saved model's predictions for the files that the user gives it."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from immanqt.analysis.jobs.model.predicted import Predicted
from immanqt.analysis.jobs.model.predictor import Predictor
from immanqt.analysis.jobs.model.settings import LEARNERS
from immanqt.analysis.new_files import read_like
from immanqt.core.messages import Message, _, listed
from immanqt.core.table import Table
from immanqt.files.formats.registry import READ_EXTENSIONS
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tables.view import ResultTable
from immanqt.gui.widgets import file_dialogs
from immanqt.gui.widgets.banner import HINT, Banner
from immanqt.gui.widgets.controls import button, label
from immanqt.gui.widgets.layouts import column, row
from immanqt.gui.widgets.wording import notes_in, sentences, warnings_in


class PredictionsDialog(QDialog):
    """Whoever opens it connects `export`, which is to write `found`, from the file `source`."""

    def __init__(
        self, controller: Controller, parent: QWidget, path: Path, predictor: Predictor
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(path.name)
        self._controller, self._predictor = controller, predictor
        self.found, self.source = Table({}), path
        about = _("{learner} for {target}. It needs these columns ({count}): {names}.").format(
            learner=_(LEARNERS[predictor.fit.learner]),
            target=predictor.target,
            count=len(predictor.features),
            names=listed(predictor.features),
        )
        self.problem, self.outcome = Banner(HINT), label()
        self.table = ResultTable(controller.worker)
        self.browse = button(_("Predict a file…"), self._browse, "open")
        self.export = button(_("Export…"), lambda: None, "export")
        self.export.setEnabled(False)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        buttons = row(self.browse, self.export, close, grow=close)
        parts = label(about), self.problem, self.outcome, self.table, buttons
        self.setLayout(column(*parts, margin=12, grow=self.table))
        self.finished.connect(self._stop)
        self.resize(760, 520)

    def _browse(self) -> None:
        controller, predictor = self._controller, self._predictor
        paths = file_dialogs.files_to_open(self, controller.preferences, _("Open"), READ_EXTENSIONS)
        for path in paths[:1]:
            self._show(Table({}), [])
            self.source = path
            controller.worker.start(
                Message("Opening"),
                lambda task: predictor.predict(
                    read_like(paths[0], predictor.like, task, predicting=True)
                ),
                self._predicted,
                self,
                self._failed,
            )

    def _predicted(self, found: Predicted) -> None:
        self._show(found.table, list(found.remarks()))

    def _show(self, table: Table, remarks: list[Message]) -> None:
        self.found = table
        self.table.show_table(table, [])
        self.problem.say(sentences(warnings_in(remarks)))
        self.outcome.setText(sentences(notes_in(remarks)))
        self.export.setEnabled(bool(len(table)))

    def _failed(self, error: Exception) -> None:
        self.problem.explain(error, self._controller.failed.emit)

    def _stop(self) -> None:
        self._controller.worker.cancel(self)
