"""Runs loading, computing and exporting in QThreads, with progress and cancel."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, Signal, Slot

from immanqt.core.messages import Message
from immanqt.core.task import Cancelled, Task

R = TypeVar("R")


class Run(QThread):
    """One piece of work with its own state. The window reads `progress` when it wants to."""

    def __init__(
        self,
        label: Message,
        work: Callable[[Task], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object],
        lane: object,
    ) -> None:
        super().__init__()
        self.setStackSize(16 << 20)  # linear algebra overflows the default on macOS
        self.work, self.done, self.failed, self.lane = work, done, failed, lane
        self.progress: tuple[float, Message | None] = (0.0, label)
        self.task = Task(self._report, label=label)
        self._next_pause = 0.0
        self.value: Any = None
        self.error: Exception | None = None

    def _report(self, share: float, label: Message | None) -> None:
        self.progress = (share, label)
        if time.monotonic() > self._next_pause:
            # Work that drops and retakes the interpreter lock in quick turns can starve the window.
            time.sleep(0.0002)
            self._next_pause = time.monotonic() + 0.01

    def run(self) -> None:
        try:
            self.value = self.work(self.task)
        except Cancelled:
            pass
        except Exception as error:
            self.error = error


class Worker(QObject):
    """Callbacks run in the window's thread, and never after a cancel."""

    changed = Signal()

    def __init__(self, failed: Callable[[Exception], object]) -> None:
        super().__init__()
        self._failed = failed
        self._runs: list[Run] = []  # kept until they end: destroying a running QThread aborts

    @property
    def active(self) -> list[Run]:
        return [run for run in self._runs if not run.task.stop.is_set()]

    @property
    def idle(self) -> bool:
        return not self._runs

    def start(
        self,
        label: Message,
        work: Callable[[Task], R],
        done: Callable[[R], object],
        lane: object = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Start work. It supersedes what runs in the same lane, if it names one."""
        if lane is not None:
            self.cancel(lane)
        run = Run(label, work, done, failed or self._failed, lane)
        run.finished.connect(self._collect)
        self._runs.append(run)
        run.start()
        self.changed.emit()

    def cancel(self, lane: object = None) -> None:
        """Stop one lane, or everything."""
        for run in self._runs:
            if lane is None or run.lane == lane:
                run.task.stop.set()
        self.changed.emit()

    def shutdown(self) -> None:
        self.cancel()
        for run in self._runs:
            run.wait()
        self._runs.clear()

    @Slot()
    def _collect(self) -> None:
        run = self.sender()
        if not isinstance(run, Run) or run not in self._runs:
            return
        run.wait()
        self._runs.remove(run)
        try:
            if run.task.stop.is_set():
                return
            if run.error:
                run.failed(run.error)
            else:
                run.done(run.value)
        finally:
            self.changed.emit()
