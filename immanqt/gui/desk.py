"""What the panels and tabs share: the workspace, the worker, and the signals between them."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QSettings, Signal

from immanqt.analysis.info import summary
from immanqt.core.dataset import Dataset
from immanqt.gui.worker import Worker
from immanqt.workspace.state import Workspace


class Desk(QObject):
    changed = Signal()  # the datasets, their ticks, or the settings common to all jobs
    failed = Signal(object)  # an exception
    requested = Signal(object)  # settings, for the tab of their job to run
    said = Signal(str)  # a line for the status bar

    def __init__(self, workspace: Workspace, preferences: QSettings) -> None:
        super().__init__()
        self.workspace = workspace
        self.preferences = preferences
        self.worker = Worker(self.failed.emit)

    def add(self, datasets: Sequence[Dataset]) -> None:
        self.workspace.add(datasets)
        self.changed.emit()

    def swap(self, old: Dataset, new: Dataset) -> None:
        self.workspace.swap(old, new)
        self.changed.emit()


def ready(data: Dataset) -> Dataset:
    """Make the pass over a new dataset that showing it needs. Call it in the worker."""
    summary(data)
    return data
