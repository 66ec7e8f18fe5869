"""The one way in which a tab holds settings, runs its job and shows the result."""

from collections.abc import Sequence
from typing import Any, ClassVar

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from immanqt.analysis.inputs import datasets_are_classes
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import Result
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message, _
from immanqt.core.task import Task
from immanqt.gui.panels.result_view import ResultView
from immanqt.gui.panels.run_bar import RunBar
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.banner import HINT, Banner
from immanqt.gui.widgets.controls import allow, button
from immanqt.gui.widgets.form import Form
from immanqt.gui.widgets.layouts import column, holder, row
from immanqt.workspace.commands import add_result, change_settings

COMPLETING = "completing"  # with a job's name, the lane that adds the slow part of its result
_CONTROLS_WIDTH = 22  # ems


class JobTab(QWidget):
    """A subclass names its `job`, binds controls to `form`, and calls `lay_out`.

    The workspace owns the settings: the controls show them, and an edit is a command.
    """

    job: ClassVar[str]

    def __init__(
        self, controller: Controller, hint: str, table_share: float = 0.5, stacked: bool = False
    ) -> None:
        super().__init__()
        self.controller = controller
        self.form = Form(self, JOBS[self.job].settings)
        self._completing: Result | None = None
        self._running_on: list[str] = []
        self._shown: object = None
        self._unseen = self.result  # that a project came with: drawn only when its tab is opened
        self.view = ResultView(controller, JOBS[self.job], hint, table_share, stacked)
        self.runs = RunBar(controller, self.job)
        self.setting_panels: list[QWidget] = []
        self.stale = Banner(HINT)
        self.run_button = button(_("Run"), self.run, "run")
        self.run_button.setMinimumHeight(2 * self.fontMetrics().height())

    def lay_out(self, controls: QWidget, top: QLayout | None = None) -> None:
        """Controls on the left, the result on the right, and then the workspace's state."""
        left = holder(column(controls, self.run_button, grow=controls))
        left.setFixedWidth(_CONTROLS_WIDTH * self.fontInfo().pixelSize())
        self.setting_panels = [left, *([holder(top)] if top else [])]
        right = column(*self.setting_panels[1:], self.runs, self.stale, self.view, grow=self.view)
        self.setLayout(row(left, right, margin=8, grow=right))
        self.form.changed.connect(self._edited)
        self.controller.committing.connect(self.form.commit)
        self.controller.changed.connect(self.refresh)
        self.refresh()

    @property
    def result(self) -> Result | None:
        return self.controller.state.results.get(self.job)

    def settings(self) -> DataSettings:
        """Those that a run would use: the workspace's, as far as they apply to the ticked data."""
        return self.form.over(self.controller.state.settings_of(self.job))

    def sources(self) -> tuple[Dataset, ...]:
        return tuple(self.controller.state.ticked)

    def values_after(self, result: Result) -> dict[str, Any]:
        """The settings that it takes over when it is the next step from a result."""
        return dict(JOBS[self.job].follows(result) or {})

    def compute(self, datasets: Sequence[Dataset], settings: DataSettings, task: Task) -> Result:
        """Runs in the worker."""
        return JOBS[self.job].begin(datasets, settings, task)

    def adapt(self) -> None:
        """Fit the controls to each other and to the ticked datasets."""

    def obstacle(self) -> str:
        """Why the job cannot run now, if it cannot."""
        return "" if self.controller.state.ticked else _("Tick a dataset in the list on the left.")

    def no_classes(self) -> str:
        """Why nothing supervised can run now, if it cannot."""
        state = self.controller.state
        targets = all(data.target is not None for data in state.ticked)
        if targets or datasets_are_classes(state.ticked, state.common):
            return ""
        return _("This needs classes. Choose a target on the left, or tick several datasets.")

    def run(self) -> None:
        self.controller.when_settled(self._start)

    def _start(self) -> None:
        if self.obstacle():
            return
        self.controller.failed.emit(None)
        datasets, settings = self.sources(), self.settings()
        self._running_on = [data.name for data in datasets]
        self.controller.worker.start(
            Message("Working"),
            lambda task: self.compute(datasets, settings, task).tabulated(),
            self.finish,
            lane=self.job,
        )

    def finish(self, result: Result) -> None:
        self.controller.do(add_result(result, fresh=True))

    def _to_show(self) -> object:
        return self.controller.state.settings.get(self.job), self.controller.state.ticked

    def _adapt(self) -> dict[str, Any]:
        with QSignalBlocker(self.form):
            self.adapt()
        return self.form.edits()

    def _edited(self) -> None:
        self.controller.workspace.do(change_settings(self.job, self._adapt()))
        self._shown = self._to_show()
        self.controller.changed.emit()

    def refresh(self) -> None:
        """Follow the workspace: rearrange the result if that is enough, or else mark it stale."""
        if self._shown != self._to_show():
            self._shown = self._to_show()
            self.form.show(vars(self.controller.state.settings_of(self.job)))
        self._adapt()  # what that changes is not the user's choice, so the workspace keeps its own
        allow(self.run_button, self.obstacle())
        if not all(map(self.controller.state.named, self._running_on)):
            self.controller.worker.cancel(self.job)
        result, settings = self.result, self.settings()
        self.runs.refresh()
        if self.view.result is not result and not (result and result is self._unseen):
            self.view.show_result(result)
        self.controller.worker.cancel((self.job, "arrange"))
        same_data = result and result.datasets == self.sources()
        stale = result and not (same_data and result.settings == settings)
        try:
            other = result.rearranged(settings) if result and stale and same_data else None
        except InputError as error:
            self._refused(error)
            return
        if other:
            self._rearrange(other)
        else:
            changed = _("The settings or the data have changed. Run again (F5).")
            self.stale.say(self.obstacle() or (changed if stale else ""))
            self._complete(result)

    def showEvent(self, event: QShowEvent) -> None:
        if self._unseen:
            self._unseen = None
            self.controller.changed.emit()

    def _refused(self, error: Exception) -> None:
        self.stale.explain(error, self.controller.failed.emit)

    def _rearrange(self, other: Result) -> None:
        self.controller.worker.start(
            Message("Sorting"),
            lambda _: add_result(other.tabulated()),
            self.controller.amend,
            (self.job, "arrange"),
            self._refused,
            background=True,
        )

    def _complete(self, result: Result | None) -> None:
        """Add a result's slow part in the background, once: the user may cancel that."""

        def done(whole: Result) -> None:
            if self.result is result:
                self.view.amend(whole)
                self.controller.amend(add_result(whole))

        if result is self._completing:
            return
        self._completing = result
        self.controller.worker.cancel((self.job, COMPLETING))
        if result and not result.complete:
            self.controller.worker.start(
                Message("Working"),
                lambda task: result.completed(task).tabulated(),
                done,
                (self.job, COMPLETING),
                background=True,
            )
