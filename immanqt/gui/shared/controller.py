"""What the panels and tabs work through: the workspace, the worker and their signals."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal

from immanqt.analysis.info import summary
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Message
from immanqt.core.task import Task
from immanqt.gui.shared.worker import Lane, Worker
from immanqt.workspace import commands
from immanqt.workspace.commands import Command
from immanqt.workspace.state import State
from immanqt.workspace.workspace import Workspace

_MOST_RECENT = 8


class Controller(QObject):
    changed = Signal()  # the state, or whether it is saved
    committing = Signal()  # a control must now hand over what is only half typed
    failed = Signal(object)  # an exception
    requested = Signal(object)  # settings, for the tab of their job to run
    replaced = Signal(object)  # a workspace, for a new window to show
    said = Signal(str)  # a line for the status bar

    def __init__(self, parent: QObject, workspace: Workspace, preferences: QSettings) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.preferences = preferences
        self.worker = Worker(self, self.failed.emit)

    @property
    def state(self) -> State:
        return self.workspace.state

    def do(self, command: Command) -> None:
        self.workspace.do(command)
        self.changed.emit()

    def amend(self, command: Command) -> None:
        self.workspace.amend(command)
        self.changed.emit()

    def undo(self) -> None:
        self.when_settled(lambda: self._step(self.workspace.undo))

    def redo(self) -> None:
        self.when_settled(lambda: self._step(self.workspace.redo))

    def _step(self, move: Callable[[], None]) -> None:
        move()
        self.changed.emit()

    def add(self, datasets: Sequence[Dataset]) -> None:
        self.do(commands.add_datasets(datasets))

    def edit(
        self,
        name: str,
        change: Callable[[Dataset, Task], Dataset],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Replace a dataset by a changed one. Edits take turns, so each builds on the last."""

        def work(task: Task) -> Command | None:
            old = self.state.named(name)
            return commands.replace_dataset(old, summarised(change(old, task))) if old else None

        def done(command: Command | None) -> None:
            if command:
                self.do(command)

        self.worker.start(Message("Working"), work, done, Lane.EDITING, failed)

    def when_settled(self, then: Callable[[], object]) -> None:
        """Go on once the state holds all that the controls show, unless some of it is refused."""
        self.committing.emit()
        self.worker.after(lambda run: run.lane is Lane.EDITING, then)

    def recent(self) -> dict[str, dict[str, Any]]:
        """Each recent file with the options that it was read with, newest first."""
        return dict(json.loads(str(self.preferences.value("recent", "{}"))))

    def remember(self, files: dict[str, dict[str, Any]]) -> None:
        newest_first = list((files | self.recent() | files).items())[:_MOST_RECENT]
        self.preferences.setValue("recent", json.dumps(dict(newest_first)))


def summarised(data: Dataset) -> Dataset:
    """Make the pass over a new dataset that showing it needs. Call it in the worker."""
    summary(data)
    return data
