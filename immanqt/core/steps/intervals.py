"""Cut numeric features into intervals."""

from dataclasses import dataclass, replace

import numpy as np

from immanqt.core.arrays import Ints, Mask
from immanqt.core.binning.codes import cut_matrix
from immanqt.core.binning.cuts import CutTable
from immanqt.core.binning.schemes import Scheme
from immanqt.core.block import map_blocks
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError
from immanqt.core.steps.step import ByName
from immanqt.core.stored import stored
from immanqt.core.task import Task

_MOST_BINS = 1000  # or the row count, if that is greater


@stored("step.intervals", "columns cuts codes scheme")
@dataclass(frozen=True, eq=False)
class Intervals(ByName):
    """`cuts` has a row for each column. With `codes`, the intervals are the numbers 0, 1, 2..."""

    cuts: CutTable
    codes: bool
    scheme: str  # the supervised scheme that found the cuts, or ""

    def _change(self, data: Dataset, columns: Ints, places: Ints) -> Dataset:
        values, categories = data.values.copy(), dict(data.categories)
        for column, place in zip(columns.tolist(), places.tolist(), strict=True):
            cuts = self.cuts.row(place)
            if column not in categories:
                states = cuts.apply(values[column])
                values[column] = np.where(states < 0, np.nan, states)
                categories |= {} if self.codes else {column: tuple(cuts.labels())}
            elif not set(categories[column]) <= set(cuts.labels()):  # else it is cut already
                raise InputError(
                    "Cuts need numbers, but these hold text: {names}.", names=data.names[column]
                )
        return replace(data, values=values, categories=categories)


def find_cuts(
    data: Dataset, columns: Ints, scheme: Scheme, groups: Ints | None, task: Task
) -> CutTable:
    """The cuts of numeric columns. `groups` are the rows' classes, for a supervised scheme."""
    limit = max(_MOST_BINS, data.rows)
    if (bins := scheme.bins(data.rows) or 0) > limit:
        raise InputError("This table can be cut into {limit:,} intervals at most.", limit=limit)
    parts = map_blocks(lambda block: cut_matrix(block, scheme, groups), data, columns, task, bins)
    left: Mask = np.full(len(columns), scheme.closed == "left")
    return CutTable.stacked([matrix for _, matrix in parts], left)
