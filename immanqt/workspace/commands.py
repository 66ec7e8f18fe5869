"""Every change that can be made to a piece of work."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from immanqt.analysis.history import test_sets
from immanqt.analysis.inputs import target_varies
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.result import Result
from immanqt.core.dataset import Dataset, unique_names
from immanqt.core.messages import Message, listed
from immanqt.workspace.state import State


@dataclass(frozen=True)
class Command:
    """Commands in a row with the same `series`, such as keystrokes in a field, undo as one."""

    title: Message
    change: Callable[[State], State]
    series: object = None


def add_datasets(datasets: Sequence[Dataset]) -> Command:
    """Add datasets under names of their own, and tick them alone: of a split, the training set."""

    def change(state: State) -> State:
        names = unique_names([data.name for data in (*state.datasets, *datasets)])
        added = [
            data if data.name == name else replace(data, name=name)
            for data, name in zip(datasets, names[len(state.datasets) :], strict=True)
        ]
        held_out = test_sets(added[:1], added)
        ticked = [data for data in added if data not in held_out]
        return tick(ticked).change(replace(state, datasets=(*state.datasets, *added)))

    return Command(Message("Add {names}", names=listed((d.name for d in datasets), 2)), change)


def tick(chosen: Sequence[Dataset]) -> Command:
    """Other ticks bring their own test set, and what their classes are unless the user says."""

    def change(state: State) -> State:
        ticked = tuple(data for data in state.datasets if data in chosen)
        test = state.test if state.test in state.datasets and state.test not in ticked else None
        if ticked == state.ticked:
            return replace(state, test=test)
        if test in test_sets(state.ticked, state.datasets):
            test = None
        groups = "target" if any(map(target_varies, ticked)) else "datasets"
        return replace(
            state,
            ticked=ticked,
            test=next(iter(test_sets(ticked, state.datasets)), test),
            common=replace(state.common, groups=groups if len(ticked) > 1 else "auto"),
        )

    return Command(Message("Tick datasets"), change, "tick")


def choose_test(data: Dataset | None) -> Command:
    return Command(Message("Choose the test set"), lambda state: replace(state, test=data))


def replace_dataset(old: Dataset, new: Dataset) -> Command:
    """The new one takes the old one's place and name. Nothing happens if that has been closed."""
    new = new if new.name == old.name else replace(new, name=old.name)

    def change(state: State) -> State:
        return replace(
            state,
            datasets=tuple(new if data is old else data for data in state.datasets),
            ticked=tuple(new if data is old else data for data in state.ticked),
            test=new if state.test is old else state.test,
        )

    return Command(Message("Change {name}", name=old.name), change)


def close_dataset(data: Dataset) -> Command:
    """Close a dataset, with the results that came from it."""

    def change(state: State) -> State:
        others = tuple(other for other in state.datasets if other.name != data.name)
        lost = state.results_from(data)
        results = {job: result for job, result in state.results.items() if job not in lost}
        ticked = [other for other in state.ticked if other in others] or others[-1:]
        return tick(ticked).change(replace(state, datasets=others, results=results))

    return Command(Message("Close {name}", name=data.name), change)


def change_common(values: Mapping[str, Any]) -> Command:
    def change(state: State) -> State:
        return replace(state, common=replace(state.common, **values))

    return Command(Message("Change settings"), change, ("common", *values))


def change_settings(job: str, values: Mapping[str, Any]) -> Command:
    def change(state: State) -> State:
        if not values:
            return state
        old = state.settings.get(job) or JOBS[job].settings()
        return replace(state, settings={**state.settings, job: replace(old, **values)})

    return Command(Message("Change settings"), change, (job, *values))


def add_result(result: Result, *, fresh: bool = False) -> Command:
    """Jobs that follow the result take over its settings, if those are new or it is `fresh`.

    Nothing happens if a dataset of the result has been closed meanwhile.
    """

    def change(state: State) -> State:
        if not all(state.named(data.name) for data in result.datasets):
            return state
        old = None if fresh else state.results.get(result.job)
        for job in JOBS.values():
            if (values := job.follows(result)) and not (old and job.follows(old) == values):
                state = change_settings(job.name, values).change(state)
        return replace(state, results={**state.results, result.job: result})

    return Command(Message("Run {job}", job=Message(JOBS[result.job].title)), change)
