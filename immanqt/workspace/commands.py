"""Every change that can be made to a piece of work."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from immanqt.analysis.history import test_sets
from immanqt.analysis.inputs import target_varies
from immanqt.analysis.job import Gives
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.result import Result
from immanqt.core.dataset import Dataset, unique_names
from immanqt.core.messages import Message, listed
from immanqt.workspace.state import State

MOST_RUNS = 100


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


def rename_dataset(old: Dataset, name: str) -> Command:
    """Its runs stay its own, but for those in which its name may be a class."""

    def change(state: State) -> State:
        if not name.strip() or old not in state.datasets or name.strip() == old.name:
            return state
        others = [data.name for data in state.datasets if data is not old]
        title = unique_names([*others, name.strip()])[-1]
        renamed: dict[Dataset, Dataset] = {}

        def dataset(data: Dataset) -> Dataset:
            own = data.name == old.name
            return renamed.setdefault(data, replace(data, name=title)) if own else data

        runs = {
            run: replace(run, datasets=tuple(map(dataset, run.datasets)))
            for run in state.results_from(old)
            if len(run.settings.training_sets(run.datasets)) == 1
        }
        return replace(
            state,
            datasets=tuple(map(dataset, state.datasets)),
            ticked=tuple(map(dataset, state.ticked)),
            test=state.test and dataset(state.test),
            results={job: runs.get(run, run) for job, run in state.results.items()},
            runs=tuple(runs.get(run, run) for run in state.runs),
        )

    return Command(Message("Rename {name}", name=old.name), change)


def close_dataset(data: Dataset) -> Command:
    """Close a dataset, with the results that came from it."""

    def change(state: State) -> State:
        others = tuple(other for other in state.datasets if other.name != data.name)
        lost = state.results_from(data)
        results = {job: result for job, result in state.results.items() if result not in lost}
        runs = tuple(run for run in state.runs if run not in lost)
        ticked = [other for other in state.ticked if other in others] or others[-1:]
        return tick(ticked).change(replace(state, datasets=others, results=results, runs=runs))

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
        same = (run for run in state.runs if run is old or _repeats(run, result))
        if (before := next(same, None)) is None:
            runs = (*state.runs, result)[-MOST_RUNS:]
        else:
            runs = tuple(result if run is before else run for run in state.runs)
        return replace(state, results={**state.results, result.job: result}, runs=runs)

    return Command(Message("Run {job}", job=Message(JOBS[result.job].title)), change)


def _repeats(run: Result, other: Result) -> bool:
    return (run.datasets, run.settings) == (other.datasets, other.settings)


def reopen_run(run: Result) -> Command:
    """Show an earlier run again, with its datasets ticked and its settings in their place."""

    def change(state: State) -> State:
        training = run.settings.training_sets(run.datasets)
        found = [state.named(data.name) for data in run.datasets]
        state = tick(list(filter(None, found[: len(training)]))).change(state)
        tested = Gives.TEST_SCORE in JOBS[run.job].gives
        return replace(
            state,
            test=next(iter(found[len(training) :]), None) if tested else state.test,
            common=run.settings.common(),
            settings={**state.settings, run.job: run.settings},
            results={**state.results, run.job: run},
        )

    return Command(Message("Open an earlier run"), change)
