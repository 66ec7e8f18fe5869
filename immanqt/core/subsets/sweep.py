"""Count every feature against one grouping of the rows, where rows are many and states few.

Rows of one group are laid in short stacks. Comparing with a state and adding down a stack are
then byte operations over long runs, about three times quicker than `tally`'s scattered adds.
"""

from itertools import pairwise

import numpy as np

from immanqt.core.arrays import Array
from immanqt.core.task import Task, spans

MOST_STATES = 16
LEAST_ROWS_A_GROUP = 20


def by_row(states: Array) -> Array:
    """(features, rows) → (rows + 1, features) of bytes. The last row is in no state: a filler."""
    rows = np.full((states.shape[1] + 1, len(states)), 255, np.uint8)
    for span in spans(states.shape[1], 1, 2048):
        rows[span] = states[:, span].T
    return rows


def sweep(rows: Array, size: int, groups: Array, count: int, task: Task) -> Array:
    """What `tally` gives, (count, size, features), from `by_row` and (rows,) of groups.

    The last state is not counted, but found by subtraction. An empty group is all 0.
    """
    sizes = np.bincount(groups, minlength=count)
    height = int(np.clip(3 * np.sqrt(len(groups) / count), 1, 255))  # a stack's counts fit a byte
    ends = np.append(0, np.cumsum(-(-sizes // height)))
    places = np.full(ends[-1] * height, len(groups))
    shifts = ends[:-1] * height - (sizes.cumsum() - sizes)
    places[np.arange(len(groups)) + shifts.repeat(sizes)] = np.argsort(groups, kind="stable")
    stacks = places.reshape(-1, height).T
    counted = np.empty((size - 1, ends[-1], rows.shape[1]), np.uint8)

    def add_down(span: slice) -> None:
        cells = rows.take(stacks[:, span], axis=0)
        hits = np.empty(cells.shape, bool)
        for state, out in enumerate(counted):
            np.add.reduce(np.equal(cells, state, out=hits).view(np.uint8), axis=0, out=out[span])

    task.map(add_down, spans(ends[-1], height * rows.shape[1], 2_000_000))
    joint = np.empty((count, size, rows.shape[1]), np.int32)
    for table, rows_in, (start, end) in zip(joint, sizes, pairwise(ends), strict=True):
        counted[:, start:end].sum(axis=1, dtype=np.int32, out=table[:-1])
        table[-1] = rows_in - table[:-1].sum(axis=0, dtype=np.int32)
    return joint
