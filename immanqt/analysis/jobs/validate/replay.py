"""Make a dataset again from its sources, learning from some of its rows alone.

Otherwise a selection or a filling made earlier, on all the rows, would have seen the test rows.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from immanqt.analysis import prepare
from immanqt.analysis.inputs import gather, treat
from immanqt.analysis.job import DataSettings, Result
from immanqt.analysis.jobs.discretize import run as discretize
from immanqt.analysis.jobs.discretize.settings import DiscretizeSettings
from immanqt.analysis.jobs.rank import run as rank
from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.analysis.jobs.reduct import run as reduct
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.analysis.jobs.select import run as subsets
from immanqt.analysis.jobs.select.settings import SelectSettings
from immanqt.analysis.targets import TargetChoice, with_target
from immanqt.core.arrays import Ints
from immanqt.core.dataset import Dataset, Role, unique_names
from immanqt.core.joining import with_column
from immanqt.core.messages import InputError
from immanqt.core.task import Task

# The jobs that make datasets, each with the settings that turn off what only comments on a result.
_STEPS: dict[type, tuple[Any, dict[str, Any]]] = {
    RankSettings: (rank.run, {"chance": False, "p_values": False}),
    SelectSettings: (subsets.run, {}),
    ReductSettings: (reduct.run, {"shuffles": 0}),
    DiscretizeSettings: (discretize.run, {}),
}


def run_step(datasets: list[Dataset], settings: DataSettings, task: Task) -> Result:
    run, lean = _STEPS[type(settings)]
    result: Result = run(datasets, replace(settings, **lean), task)
    return result


def learnt_steps(data: Dataset) -> int:
    """How many steps in the dataset's history learnt something from the rows."""
    return sum(
        type(s) in _STEPS or getattr(s, "missing", "keep") not in ("keep", "drop-rows")
        for s in data.steps()
    )


def replayed(data: Dataset, rows: Ints, training: Ints, task: Task) -> Dataset:
    """Those of the keyed `rows` that the sources have, after all the steps but those that only
    choose rows. Each step learns from the `training` rows."""
    if data.origin is None or not learnt_steps(data):
        wanted = np.isin(data.keys, rows)
        return data.take_rows(wanted) if wanted.any() and not wanted.all() else data
    return _with_target_of(data, _remade(data, rows, training, task))


def _with_target_of(data: Dataset, remade: Dataset) -> Dataset:
    """A target that a program gave as `y` is in no step, so it is carried over."""
    if data.target is None or data.names[data.target] in remade.positions:
        return remade
    values = np.append(data.values[data.target], np.nan)[data.rows_of(remade.keys)]
    categories = data.categories.get(data.target)
    return with_column(remade, data.names[data.target], values, categories, Role.TARGET)


def _remade(data: Dataset, rows: Ints, training: Ints, task: Task) -> Dataset:
    assert data.origin
    step, sources = data.origin.step, data.origin.parents
    if getattr(step, "join", "") == "columns" and any(map(learnt_steps, sources[1:])):
        raise InputError(
            "{dataset} was joined by columns after features were chosen or gaps filled, which "
            "cannot be repeated inside each fold. Join first, then do those steps.",
            dataset=data.name,
        )
    parents = [replayed(parent, rows, training, task.part(0, 0.5)) for parent in sources]
    if isinstance(step, TargetChoice):
        return with_target(replace(parents[0], origin=None), step.target)
    assert isinstance(step, DataSettings)
    step = without_row_choice(step)
    if isinstance(step, prepare.PrepareSettings):
        edits = replace(step, drop_row=(), drop_class=())
        return treat(prepare.edited(parents, edits, strict=False)[0], step, training).data

    names = tuple(unique_names([parent.name for parent in sources]))
    as_classes = (
        len(sources) > 1 and data.target is not None and data.categories.get(data.target) == names
    )
    step = replace(step, groups="datasets" if as_classes else "target")
    whole = gather(parents, step, supervised=as_classes, training=training, may_be_empty=True).data
    seen = [parent.take_rows(np.isin(parent.keys, training)) for parent in parents]
    return run_step([part for part in seen if part.rows], step, task.part(0.5, 1)).applied_to(whole)


def without_row_choice(settings: DataSettings) -> DataSettings:
    return replace(settings, missing="keep") if settings.missing == "drop-rows" else settings
