"""The one way in which a tab holds settings, runs its job and shows the result."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from immanqt.analysis.inputs import datasets_are_classes
from immanqt.analysis.job import DataSettings, Result
from immanqt.analysis.jobs import JOBS
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message, _
from immanqt.core.task import Task
from immanqt.gui.panels.result_view import ResultView
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.banner import HINT, Banner
from immanqt.gui.widgets.controls import allow, button
from immanqt.gui.widgets.form import Form
from immanqt.gui.widgets.layouts import column, holder, row
from immanqt.gui.widgets.wording import worded

_CONTROLS_WIDTH = 23  # ems


class JobTab(QWidget):
    """A subclass names its `job`, binds controls to `form`, and calls `lay_out`."""

    job: ClassVar[str]
    changed = Signal()  # the result, or whether the job can run

    def __init__(self, controller: Controller, hint: str, table_share: float = 0.55) -> None:
        super().__init__()
        self.controller = controller
        self.form = Form(self)
        self.view = ResultView(controller, hint, table_share)
        self.stale = Banner(HINT)
        self.run_button = button(_("Run"), self.run, "run")
        self.run_button.setMinimumHeight(2 * self.fontMetrics().height())

    def lay_out(self, controls: QWidget, top: QLayout | None = None) -> None:
        """Controls on the left, the result on the right, and then the workspace's state."""
        left = holder(column(controls, self.run_button, grow=controls))
        left.setFixedWidth(_CONTROLS_WIDTH * self.fontInfo().pixelSize())
        right = column(*([top] if top else []), self.stale, self.view, grow=self.view)
        self.setLayout(row(left, right, margin=8, grow=right))
        self.show_settings(
            self.controller.workspace.settings.get(self.job) or JOBS[self.job].settings()
        )
        self.form.changed.connect(self.refresh)
        self.controller.changed.connect(self.refresh)
        self.refresh()

    @property
    def result(self) -> Result | None:
        return self.controller.workspace.results.get(self.job)

    def settings(self) -> DataSettings:
        return JOBS[self.job].settings(
            **asdict(self.controller.workspace.common) | self.form.values()
        )

    def show_settings(self, settings: DataSettings) -> None:
        self.form.show(asdict(settings))

    def sources(self) -> tuple[Dataset, ...]:
        return tuple(self.controller.workspace.ticked)

    def compute(self, datasets: Sequence[Dataset], settings: DataSettings, task: Task) -> Result:
        """Runs in the worker."""
        return JOBS[self.job].run(datasets, settings, task)

    def adapt(self) -> None:
        """Fit the controls to each other and to the ticked datasets."""

    def obstacle(self) -> str:
        """Why the job cannot run now, if it cannot."""
        return (
            "" if self.controller.workspace.ticked else _("Tick a dataset in the list on the left.")
        )

    def no_classes(self) -> str:
        """Why nothing supervised can run now, if it cannot."""
        workspace = self.controller.workspace
        targets = all(data.target is not None for data in workspace.ticked)
        if targets or datasets_are_classes(workspace.ticked, workspace.common):
            return ""
        return _("This needs classes. Choose a target on the left, or tick several datasets.")

    def run(self) -> None:
        try:
            settings = self.settings()
        except InputError as error:
            self.controller.failed.emit(error)
            return
        if self.obstacle():
            return
        self.controller.failed.emit(None)
        datasets = self.sources()
        self.controller.worker.start(
            Message("Working"),
            lambda task: self.compute(datasets, settings, task).tabulated(),
            self.finish,
            lane=self.job,
        )

    def finish(self, result: Result) -> None:
        """Take a new result, and follow what the user changed meanwhile."""
        self.controller.workspace.results[self.job] = result
        self.refresh()

    def refresh(self) -> None:
        """Follow the controls: rearrange the result if that is enough, or else mark it stale."""
        blocked = self.form.blockSignals(True)
        self.adapt()
        self.form.blockSignals(blocked)
        workspace, result = self.controller.workspace, self.result
        allow(self.run_button, self.obstacle())
        if self.view.result is not result:
            self.view.show_result(result)
        self.controller.worker.cancel((self.job, "arrange"))
        try:
            workspace.settings[self.job] = settings = self.settings()
            same_data = result and result.datasets == self.sources()
            stale = result and not (same_data and result.settings == settings)
            if result and stale and same_data and (other := result.rearranged(settings)):
                self._rearrange(other)
            else:
                changed = _("The settings or the data have changed. Run again (F5).")
                self.stale.say(self.obstacle() or (changed if stale else ""))
        except InputError as error:
            self.stale.say(worded(error) if result else "")
        self.changed.emit()

    def _rearrange(self, other: Result) -> None:
        def failed(error: Exception) -> None:
            if isinstance(error, InputError):
                self.stale.say(worded(error))
            else:
                self.controller.failed.emit(error)

        self.controller.worker.start(
            Message("Sorting"),
            lambda _: other.tabulated(),
            self.finish,
            (self.job, "arrange"),
            failed,
        )
