"""Runs loading, computing, drawing and exporting in QThreads, with progress and cancel."""

import atexit
import time
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, QThread, Signal, Slot

from immanqt.core.messages import Message
from immanqt.core.task import Cancelled, Countdown, Task

R = TypeVar("R")


class Lane(Enum):
    """Work in these lanes takes turns. In any other lane, new work supersedes the old."""

    WRITING = auto()
    EDITING = auto()


class Run:
    """One piece of work. The window reads `progress` when it wants to.

    `background` work is started again by whoever needs it, so nothing waits for it.
    """

    def __init__(self, label: Message, lane: object, background: bool) -> None:
        self.lane, self.background = lane, background
        self.progress: tuple[float, Message | None] = (0.0, label)
        self.task = Task(self._report, label=label)
        self.countdown = Countdown()
        self._next_pause = 0.0

    @property
    def stopped(self) -> bool:
        return self.task.stop.is_set()

    def _report(self, share: float, label: Message | None) -> None:
        self.progress = (share, label)
        if time.monotonic() > self._next_pause:
            # Work that drops and retakes the interpreter lock in quick turns can starve the window.
            time.sleep(0.0002)
            self._next_pause = time.monotonic() + 0.01


class _Thread(QThread):
    """Only its worker refers to it, so it is destroyed in the window's thread."""

    def __init__(
        self,
        job: Run,
        work: Callable[[Task], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object],
    ) -> None:
        super().__init__()
        self.setStackSize(16 << 20)  # linear algebra overflows the default on macOS
        self.job, self.work, self.done, self.failed = job, work, done, failed
        self.value: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.job.task.check()
            self.job.countdown = Countdown()  # it may have waited for its turn
            self.value = self.work(self.job.task)
        except Cancelled:
            pass
        except Exception as error:
            self.error = error


_started: list[_Thread] = []  # they outlive their workers: destroying a running QThread aborts


@atexit.register
def _wait_for_threads() -> None:
    for thread in _started:
        thread.job.task.stop.set()
        thread.wait()


class _Waiter(NamedTuple):
    awaited: Callable[[Run], bool]
    then: Callable[[], object]
    regardless: bool


class Worker(QObject):
    """Callbacks run in the window's thread, and never after a cancel."""

    changed = Signal()

    def __init__(self, parent: QObject, failed: Callable[[Exception], object]) -> None:
        super().__init__(parent)
        self._failed = failed
        self._threads: list[_Thread] = []
        self._waiters: list[_Waiter] = []

    @property
    def active(self) -> list[Run]:
        return [thread.job for thread in self._threads if not thread.job.stopped]

    @property
    def idle(self) -> bool:
        return not self._threads

    def busy_in(self, lane: object) -> bool:
        return any(run.lane == lane for run in self.active)

    def start(
        self,
        label: Message,
        work: Callable[[Task], R],
        done: Callable[[R], object],
        lane: object = None,
        failed: Callable[[Exception], object] | None = None,
        *,
        background: bool = False,
    ) -> None:
        if lane is not None and not isinstance(lane, Lane):
            self.cancel(lane)
        thread = _Thread(Run(label, lane, background), work, done, failed or self._failed)
        thread.finished.connect(self._collect, Qt.ConnectionType.QueuedConnection)
        self._threads.append(thread)
        self._start_due()
        self.changed.emit()

    def after(
        self, awaited: Callable[[Run], bool], then: Callable[[], object], regardless: bool = False
    ) -> None:
        """Go on once no awaited work is left. If some fails or is cancelled, only `regardless`."""
        self._waiters.append(_Waiter(awaited, then, regardless))
        self._wake()

    def cancel(self, lane: object = None) -> None:
        """Stop one lane, or everything."""
        if runs := [run for run in self.active if lane is None or run.lane == lane]:
            for run in runs:
                run.task.stop.set()
            self.changed.emit()

    def shutdown(self) -> None:
        self._waiters.clear()
        self.cancel()
        for thread in self._threads:
            thread.wait()
        self._threads.clear()

    def _start_due(self) -> None:
        taken: set[Lane] = set()
        for thread in self._threads:
            lane = thread.job.lane
            if lane not in taken and not (thread.isRunning() or thread.isFinished()):
                _started[:] = [*(other for other in _started if not other.wait(0)), thread]
                thread.start()
            taken |= {lane} if isinstance(lane, Lane) else set()

    def _wake(self) -> None:
        for waiter in self._waiters[:]:
            waiting = any(waiter.awaited(thread.job) for thread in self._threads)
            if not waiting and waiter in self._waiters:
                self._waiters.remove(waiter)
                waiter.then()

    @Slot()
    def _collect(self) -> None:
        thread = self.sender()
        if not isinstance(thread, _Thread) or thread not in self._threads:
            return
        thread.wait()
        self._threads.remove(thread)
        _started[:] = [other for other in _started if other is not thread]
        run = thread.job
        if run.stopped or thread.error:
            self._waiters = [w for w in self._waiters if w.regardless or not w.awaited(run)]
        try:
            if not run.stopped:
                thread.failed(thread.error) if thread.error else thread.done(thread.value)
        finally:
            self._start_due()
            self.changed.emit()
            self._wake()
