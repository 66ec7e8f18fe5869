"""The present state of the work, the states that Undo and Redo lead to, and where it is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from itertools import count
from pathlib import Path

from immanqt.analysis.targets import source_of
from immanqt.core.messages import Message
from immanqt.workspace.commands import Command
from immanqt.workspace.state import State

_MOST_STEPS = 100
_MOST_BYTES = 2**30  # of arrays that only Undo still needs; the last step is kept regardless


@dataclass(frozen=True)
class _Moment:
    state: State
    revision: int = 0
    title: Message | None = None  # of the command that led here
    series: object = None
    released: int = 0  # the bytes that the moment before it has, and it has not


class Workspace:
    """`saved` is the revision that the file at `path` holds."""

    def __init__(self, state: State, path: Path | None = None, saved: int | None = 0) -> None:
        self.path, self.saved = path, saved
        self._moments, self._now = [_Moment(state)], 0
        self._revisions = count(1)

    @property
    def state(self) -> State:
        return self._moments[self._now].state

    @property
    def revision(self) -> int:
        return self._moments[self._now].revision

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose more than opening the files again brings back."""
        made_here = any(source_of(data) is None for data in self.state.datasets)
        return bool(self.state.results or made_here or self.path) and self.revision != self.saved

    def do(self, command: Command) -> None:
        before = self._moments[self._now]
        state = command.change(before.state)
        if state == before.state:
            return
        goes_on = command.series is not None and command.series == before.series
        if not (goes_on and before is self._moments[-1] and before.revision != self.saved):
            self._now += 1
        released = _released(before.state, state)
        revision = next(self._revisions)
        moment = _Moment(state, revision, command.title, command.series, released)
        self._moments[self._now :] = [moment]
        while self._now > _MOST_STEPS or (
            self._now > 1 and sum(each.released for each in self._moments[1:]) > _MOST_BYTES
        ):
            del self._moments[0]
            self._now -= 1

    def amend(self, command: Command) -> None:
        """Make a change that follows from the user's last one, and so is no step of its own."""
        moment = self._moments[self._now]
        self._moments[self._now] = replace(moment, state=command.change(moment.state))

    @property
    def undo_title(self) -> Message | None:
        return self._moments[self._now].title if self._now else None

    @property
    def redo_title(self) -> Message | None:
        return next((moment.title for moment in self._moments[self._now + 1 :]), None)

    def undo(self) -> None:
        self._now = max(self._now - 1, 0)

    def redo(self) -> None:
        self._now = min(self._now + 1, len(self._moments) - 1)

    def forget_texts(self) -> None:
        """Replace the results by copies that have cached no text, for another language."""
        copies = {
            r: replace(r)
            for each in self._moments
            for r in (*each.state.runs, *each.state.results.values())
        }
        for at, moment in enumerate(self._moments):
            results = {job: copies[result] for job, result in moment.state.results.items()}
            runs = tuple(copies[run] for run in moment.state.runs)
            self._moments[at] = replace(
                moment, state=replace(moment.state, results=results, runs=runs)
            )

    def forget_steps(self) -> None:
        """Free the memory that Undo and Redo hold."""
        self._moments, self._now = [replace(self._moments[self._now], series=None)], 0


def _released(before: State, after: State) -> int:
    if (before.datasets, before.runs) == (after.datasets, after.runs):
        return 0
    old, new = _arrays(before), _arrays(after)
    return sum(size for identity, size in old.items() if identity not in new)


def _arrays(state: State) -> dict[int, int]:
    """The bytes of each array in the state, by identity. Other objects count as 0."""
    sizes: dict[int, int] = {}
    waiting: list[object] = [state]
    while waiting:
        if id(item := waiting.pop()) in sizes:
            continue
        sizes[id(item)] = getattr(item, "nbytes", 0)
        if is_dataclass(item):
            waiting += [getattr(item, field.name) for field in fields(item)]
        elif isinstance(item, Mapping):
            waiting += item.values()
        elif isinstance(item, tuple) and item and not isinstance(item[0], str):
            waiting += item
    return sizes
