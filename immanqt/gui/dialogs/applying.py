"""Which other datasets or files a result is applied to."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QWidget

from immanqt.analysis.new_files import read_like
from immanqt.analysis.result import Result
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Message, _
from immanqt.core.task import Task
from immanqt.files.formats.registry import READ_EXTENSIONS
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets import file_dialogs
from immanqt.gui.widgets.banner import HINT, Banner
from immanqt.gui.widgets.controls import button, dialog_buttons, label
from immanqt.gui.widgets.layouts import column, row
from immanqt.gui.widgets.wording import sentences


class ApplyDialog(QDialog):
    def __init__(
        self, controller: Controller, parent: QWidget, result: Result, *, predicting: bool = False
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Predict new rows") if predicting else _("Apply to other data"))
        self._controller, self._training = controller, result.datasets[0]
        self._predicting = predicting
        self._datasets: list[Dataset] = []
        self.list, self.problem = QListWidget(), Banner(HINT)
        self.list.setAccessibleName(_("Datasets"))
        self.browse = button(_("Add files…"), self._browse, "open")
        buttons = dialog_buttons(self)
        self.ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.ok.setDefault(True)
        text = _(
            "The ticked data go through the same steps as {name}, and are exported with it. They "
            "need no target."
        )
        if predicting:
            text = _("Add or tick the data to predict: raw, as {name} was. They need no target.")
        parts = label(text.format(name=self._training.name)), self.list, self.problem
        self.setLayout(column(*parts, row(self.browse, buttons, grow=buttons), margin=12))
        own = {data.name for data in result.settings.training_sets(result.datasets)}
        tests = {data.name for data in controller.state.test_sets_of(result)}
        own |= {data.name for data in result.datasets if predicting}
        for data in controller.state.datasets:
            if data.name not in own:
                self._add(data, ticked=data.name in tests and not predicting)
        self.finished.connect(self._stop)
        self.resize(480, 320)

    def chosen(self) -> list[Dataset]:
        items = enumerate(self._datasets)
        return [d for at, d in items if self.list.item(at).checkState() == Qt.CheckState.Checked]

    def _add(self, data: Dataset, ticked: bool = True) -> None:
        self._datasets.append(data)
        item = QListWidgetItem(data.name, self.list)
        item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def _browse(self) -> None:
        paths = file_dialogs.files_to_open(
            self, self._controller.preferences, _("Open"), READ_EXTENSIONS
        )

        def work(task: Task) -> list[Dataset]:
            return [
                read_like(path, self._training, part, predicting=self._predicting)
                for path, part in task.each(paths)
            ]

        def done(datasets: list[Dataset]) -> None:
            self.problem.say(sentences(n.about(d.name) for d in datasets for n in d.notices))
            for data in datasets:
                self._add(data)

        self._controller.worker.start(Message("Opening"), work, done, self, self._failed)

    def _failed(self, error: Exception) -> None:
        self.problem.explain(error, self._controller.failed.emit)

    def _stop(self) -> None:
        self._controller.worker.cancel(self)
