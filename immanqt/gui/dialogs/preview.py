"""A dialog that tries its settings as they change, and says what would come of them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message, _
from immanqt.core.settings import Settings
from immanqt.core.task import Task
from immanqt.gui.shared.controller import Controller, summarised
from immanqt.gui.widgets.banner import HINT, Banner
from immanqt.gui.widgets.controls import dialog_buttons
from immanqt.gui.widgets.form import Form
from immanqt.gui.widgets.layouts import column
from immanqt.gui.widgets.wording import notes_in, sentences, warnings_in

Work = Callable[[Task], Sequence[Dataset]]


class PreviewDialog(QDialog):
    """A subclass gives `work` and lays out `footer`. OK accepts the `datasets` last made."""

    def __init__(
        self, controller: Controller, parent: QWidget, title: str, kind: type[Settings]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.controller = controller
        self.form = Form(self, kind)
        self.datasets: Sequence[Dataset] = ()
        self.problem = Banner(HINT)
        self.outcome = QPlainTextEdit()
        self.outcome.setReadOnly(True)
        self.outcome.setTabChangesFocus(True)
        self.outcome.setAccessibleName(_("What will change"))
        self.outcome.setMaximumHeight(7 * self.fontMetrics().height())
        self.outcome.setMinimumHeight(2 * self.fontMetrics().height())  # it gives way to `problem`
        buttons = dialog_buttons(self)
        self.ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.footer = column(self.problem, self.outcome, buttons)
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self.attempt)
        self.form.changed.connect(self._changed)
        self.finished.connect(self._stop)
        self._changed()

    def work(self) -> Work:
        """What the controls now ask for."""
        raise NotImplementedError

    def describe(self, datasets: Sequence[Dataset]) -> list[Message]:
        sizes = [
            Message(
                "{name}: rows {rows:,}, features {features:,}.",
                name=data.name,
                rows=data.rows,
                features=len(data.features),
            )
            for data in datasets
        ]
        return [*sizes, *datasets[0].notices]

    def attempt(self) -> None:
        try:
            work = self.work()
        except InputError as error:
            self._failed(error)
            return
        self.controller.worker.start(
            Message("Working"),
            lambda task: list(map(summarised, work(task))),
            self._made,
            self,
            self._failed,
        )

    def _changed(self) -> None:
        self._stop()
        self.datasets = ()
        self.ok.setEnabled(False)
        self.outcome.setPlainText(_("Working") + "…")
        self._pause.start()

    def _stop(self) -> None:
        self._pause.stop()
        self.controller.worker.cancel(self)

    def _made(self, datasets: Sequence[Dataset]) -> None:
        self.datasets = datasets
        said = self.describe(datasets)
        self.problem.say(sentences(warnings_in(said)))
        self.outcome.setPlainText(sentences(notes_in(said), "\n"))
        self.ok.setEnabled(True)
        self._make_room()

    def _make_room(self) -> None:
        """A dialog does not grow by itself for text that wraps."""
        if layout := self.layout():
            layout.activate()
            self.resize(
                self.width(), max(self.height(), layout.minimumHeightForWidth(self.width()))
            )

    def _failed(self, error: Exception) -> None:
        self.outcome.clear()
        self.problem.explain(error, self.controller.failed.emit)
        self._make_room()
