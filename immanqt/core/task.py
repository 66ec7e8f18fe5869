"""Progress, cancel and threads for every long computation."""

import os
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import TypeVar

from immanqt.core.messages import Message

T = TypeVar("T")
R = TypeVar("R")

BLOCK_CELLS = 260_000  # small enough for the caches, and large enough for threads to overlap
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
_THREADS = min(_CORES or 1, 8)
_HELPERS = ThreadPoolExecutor(max(_THREADS - 1, 1))  # shared by all tasks


class Cancelled(Exception):
    """The user stopped the task."""


class OutOfTime(Exception):
    """A part of the work that has a time limit did not finish within it."""


def _warn(notice: Message) -> None:
    warnings.warn(str(notice), stacklevel=2)


@dataclass(frozen=True)
class Task:
    """Where a computation reports to. `Task()` reports nowhere and is never cancelled."""

    on_progress: Callable[[float, Message | None], None] | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    label: Message | None = None
    start: float = 0.0
    span: float = 1.0
    threads: int = _THREADS
    deadline: float | None = None  # on the monotonic clock
    notify: Callable[[Message], None] = field(default=_warn)  # for work with no result to say it in

    def check(self) -> None:
        """Raise `Cancelled` if the user asked to stop."""
        if self.stop.is_set():
            raise Cancelled
        if self.deadline is not None and monotonic() > self.deadline:
            raise OutOfTime

    def within(self, seconds: float) -> "Task":
        """The same task, but `check` raises `OutOfTime` after so long."""
        return replace(self, deadline=monotonic() + seconds)

    def report(self, share: float) -> None:
        """Say what share of this task is done, and stop here if cancelled."""
        self.check()
        if self.on_progress:
            self.on_progress(self.start + self.span * share, self.label)

    def part(self, start: float, end: float, label: Message | None = None) -> "Task":
        """The subtask that covers this stretch of the progress bar."""
        return replace(
            self,
            start=self.start + self.span * start,
            span=self.span * (end - start),
            label=label or self.label,
        )

    def each(self, items: Sequence[T]) -> Iterator[tuple[T, "Task"]]:
        """Each item with an equal part of this task."""
        for done, item in enumerate(items):
            self.report(done / len(items))
            yield item, self.part(done / len(items), (done + 1) / len(items))

    def map(self, function: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """function of each item, on several threads, with progress and cancel between items."""
        results: dict[int, R] = {}
        waiting = list(enumerate(items))[::-1]

        def drain() -> None:
            try:
                while taken := _pop(waiting):
                    self.report(len(results) / len(items))
                    results[taken[0]] = function(taken[1])
            finally:
                waiting.clear()  # after a failure, the other threads stop too

        others = [_HELPERS.submit(drain) for _ in range(min(self.threads, len(items)) - 1)]
        try:
            drain()
        finally:  # a helper that is still busy with another task is not waited for
            wait(started := [other for other in others if not other.cancel()])
        for other in started:
            other.result()
        return [results[index] for index in range(len(items))]

    def wait(self, function: Callable[[], R]) -> R:
        """The result of one long library call. A cancel abandons it to finish unseen."""
        pool = ThreadPoolExecutor(1)
        future = pool.submit(function)
        pool.shutdown(wait=False)
        while not wait([future], 0.05).done:
            self.check()
        return future.result()


SILENT = Task()


class Countdown:
    """The time that a task has left, at its pace since it was made."""

    def __init__(self) -> None:
        self._began = monotonic()

    def left(self, share: float) -> Message | None:
        """Nothing in the first second, nor while too little is done to tell."""
        spent = monotonic() - self._began
        if spent < 1 or share < 0.02:
            return None
        seconds = spent * max(1 - share, 0) / share
        if seconds < 90:
            return Message("about {count} s left", count=int(seconds) + 1)
        return Message("about {count} min left", count=round(seconds / 60))


def _pop(items: list[T]) -> T | None:
    try:
        return items.pop()
    except IndexError:
        return None


def spans(count: int, cells_each: int, cells: int = BLOCK_CELLS) -> list[slice]:
    """Cut `count` items into runs of about `cells` cells."""
    step = max(1, cells // max(cells_each, 1))
    return [slice(start, min(start + step, count)) for start in range(0, count, step)]
