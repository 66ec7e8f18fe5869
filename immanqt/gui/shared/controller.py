"""What the panels and tabs share: the workspace, the worker, and the signals between them."""

import json
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal

from immanqt.analysis.info import summary
from immanqt.core.dataset import Dataset
from immanqt.gui.shared.worker import Worker
from immanqt.workspace.state import Workspace

_MOST_RECENT = 8


class Controller(QObject):
    changed = Signal()  # the datasets, their ticks, or the settings common to all jobs
    failed = Signal(object)  # an exception
    requested = Signal(object)  # settings, for the tab of their job to run
    replaced = Signal(object)  # a workspace, for a new window to show
    said = Signal(str)  # a line for the status bar

    def __init__(self, workspace: Workspace, preferences: QSettings) -> None:
        super().__init__()
        self.workspace = workspace
        self.preferences = preferences
        self.worker = Worker(self.failed.emit)

    def add(self, datasets: Sequence[Dataset]) -> None:
        self.workspace.add(datasets)
        self.changed.emit()

    def recent(self) -> dict[str, dict[str, Any]]:
        """Each recent file with the options that it was read with, newest first."""
        return dict(json.loads(str(self.preferences.value("recent", "{}"))))

    def remember(self, files: dict[str, dict[str, Any]]) -> None:
        newest_first = list((files | self.recent() | files).items())[:_MOST_RECENT]
        self.preferences.setValue("recent", json.dumps(dict(newest_first)))

    def swap(self, old: Dataset, new: Dataset) -> None:
        self.workspace.swap(old, new)
        self.changed.emit()


def ready(data: Dataset) -> Dataset:
    """Make the pass over a new dataset that showing it needs. Call it in the worker."""
    summary(data)
    return data
