"""Make a dataset again from its sources. Folds, test sets and new files all come through here."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from immanqt.analysis.recipe import Recipe
from immanqt.analysis.targets import as_read
from immanqt.core.arrays import Ints
from immanqt.core.dataset import SINGLE, Chain, Dataset, Origin
from immanqt.core.editing import with_role
from immanqt.core.joining import with_column
from immanqt.core.steps.step import apply_chain

# The chain for a step of the history, given its parents as made again and their joined rows.
ChainFor = Callable[[Origin, Sequence[Dataset], Dataset], Chain]


def remade(
    data: Dataset, rows: Ints, chain_for: ChainFor, settled: Callable[[Dataset], bool]
) -> Dataset:
    """Those of the keyed `rows` that the sources have, after all the steps but those that only
    choose rows. The way back ends at a dataset that is `settled`."""
    origin = data.origin
    if origin is None or not isinstance(recipe := origin.step, Recipe) or settled(data):
        return data.take_keys(rows)
    parents = []
    for parent in origin.parents:
        whole = np.union1d(rows, parent.keys) if recipe.side_by_side else rows
        again = remade(parent, whole, chain_for, settled)
        # Parents that were split from one table must not each bring all of its rows.
        parents.append(again.take_keys(parent.keys) if len(origin.parents) > 1 else again)
    table = recipe.joined(parents).take_keys(rows)
    chain = chain_for(origin, parents, table)
    origin = replace(origin, parents=tuple(parents), chain=chain)
    return _with_given_columns(
        data, replace(apply_chain(chain, table), name=data.name, origin=origin)
    )


def _with_given_columns(data: Dataset, again: Dataset) -> Dataset:
    """A target, subject or batch that a program gave is in no step, so it is carried over."""
    for role in SINGLE:
        if (column := data.holder(role)) is None:
            continue
        if (own := again.positions.get(data.names[column])) is None:
            values = np.append(data.values[column], np.nan)[data.rows_of(again.keys)]
            again = with_column(
                again, data.names[column], values, data.categories.get(column), role
            )
        elif again.roles[own] != role:
            again = with_role(again, np.array([own]), role)
    return replace(again, independent=data.independent) if data.independent else again


def test_sets(training: Sequence[Dataset], among: Sequence[Dataset]) -> list[Dataset]:
    """The datasets that were held out when these, or their sources, were split off."""
    splits = {(o.step, o.parents) for d in training for o in d.origins() if o.part == "train"}

    def held_out(data: Dataset) -> bool:
        origin = as_read(data)[0].origin
        return bool(origin and origin.part == "test" and (origin.step, origin.parents) in splits)

    return [data for data in among if data not in training and held_out(data)]
