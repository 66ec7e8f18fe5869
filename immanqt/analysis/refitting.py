"""Fit a dataset's history again, to some of its rows alone.

Otherwise a selection or a filling made earlier, on all the rows, would have seen the test rows.
"""

from collections.abc import Sequence
from dataclasses import replace

from immanqt.analysis.carrying import CarriedOver
from immanqt.analysis.history import remade
from immanqt.analysis.job import is_job, run_lean
from immanqt.analysis.preparation import PrepareSettings
from immanqt.analysis.recipe import DataSettings, Recipe
from immanqt.core.arrays import Ints
from immanqt.core.dataset import Chain, Dataset, Origin
from immanqt.core.messages import InputError, Message, warning
from immanqt.core.settings import Settings
from immanqt.core.steps.selection import Kept
from immanqt.core.steps.step import fit_chain
from immanqt.core.task import Task


def learnt_steps(data: Dataset) -> int:
    """How many steps in the dataset's history learnt something from its own rows."""
    origin = data.origin
    if origin is None or isinstance(origin.step, CarriedOver):
        return 0
    return any(fitted.learnt for fitted in origin.chain) + sum(map(learnt_steps, origin.parents))


def hand_warnings(data: Dataset) -> list[Message]:
    """For features that the user picked from a result that had seen the target."""
    picked = any(_picks(origin) and uses_target(origin) for origin in data.origins())
    notice = warning(
        "Features were picked by hand from an earlier result, which no fold can repeat. "
        "Cross-validation will flatter them; only a test set is a fair judge."
    )
    return [notice] if picked else []


def _picks(origin: Origin) -> bool:
    return isinstance(origin.step, PrepareSettings) and bool(origin.step.keep)


def _overruled(data: Dataset) -> set[Origin]:
    """Selections from which the user then picked by hand. Repeating one could only lose picks."""
    before = (old.origin for pick in filter(_picks, data.origins()) for old in pick.parents)
    return {old for old in before if old and is_job(old.step) and isinstance(old.chain[-1], Kept)}


def repeats_with_target(data: Dataset) -> bool:
    """Whether a fold would repeat any step that learns from the target."""
    overruled = _overruled(data)
    return any(_learns_target(origin) for origin in data.origins() if origin not in overruled)


def _learns_target(origin: Origin) -> bool:
    step = origin.step
    return isinstance(step, DataSettings) and is_job(step) and step.uses_target(origin.parents)


def uses_target(origin: Origin) -> bool:
    """Whether this step, or one before it, learnt from the target."""
    steps = [origin, *(old for parent in origin.parents for old in parent.origins())]
    return any(map(_learns_target, steps))


def refitted(
    data: Dataset,
    rows: Ints,
    training: Ints,
    task: Task,
    donors: Ints | None = None,
    settled: dict[Origin, Chain] | None = None,
) -> Dataset:
    """The keyed `rows`, after steps that have learnt from the `training` rows.

    With `donors`, the steps see each row with the target of its donor. `settled` keeps the steps
    that are the same for any donors, from one call to the next.
    """
    known, overruled = {} if settled is None else settled, _overruled(data)
    for old in data.ancestry():
        origin = old.origin
        beside = origin and isinstance(origin.step, Recipe) and origin.step.side_by_side
        if origin and beside and any(map(learnt_steps, origin.parents[1:])):
            raise InputError(
                "{dataset} was joined by columns after features were chosen or gaps filled, which "
                "cannot be repeated inside each fold. Join first, then do those steps.",
                dataset=old.name,
            )

    def chain_for(origin: Origin, parents: Sequence[Dataset], table: Dataset) -> Chain:
        if origin in known:
            return known[origin]
        if origin in overruled and isinstance(origin.step, Recipe):
            own = fit_chain(origin.step.steps(), table.take_keys(training), task.part(0, 0))
            return (*own, origin.chain[-1])
        if donors is not None and uses_target(origin):
            parents = [table := _with_targets_of(table, rows, donors)]
        seen = [parent.take_keys(training) for parent in parents]
        chain = fitted_to(origin.step, seen, table.take_keys(training), task)
        if not uses_target(origin):
            known[origin] = chain
        return chain

    return remade(data, rows, chain_for, lambda old: not learnt_steps(old))


def _with_targets_of(data: Dataset, rows: Ints, donors: Ints) -> Dataset:
    if data.target is None:
        return data
    takers, givers, values = data.rows_of(rows), data.rows_of(donors), data.values.copy()
    both = (takers >= 0) & (givers >= 0)
    values[data.target, takers[both]] = data.values[data.target, givers[both]]
    return replace(data, values=values)


def fitted_to(recipe: Settings, parents: Sequence[Dataset], table: Dataset, task: Task) -> Chain:
    """A recipe's steps, fitted to its parents' joined `table`; then its job's, if it has one."""
    assert isinstance(recipe, Recipe)
    chain = fit_chain(recipe.steps(), table, task.part(0, 0))
    if not isinstance(recipe, DataSettings) or not is_job(recipe):
        return chain
    filled = [parent for parent in parents if parent.rows]
    return (*chain, run_lean(filled, recipe.with_all_rows(), task).step())
