"""ReliefF over all rows, with Weka's treatment of gaps and nominal features.

Each feature becomes columns in which a difference is a Manhattan distance: a number is scaled to
0..1, and a category is ½ in a column of its own. A gap lies in the middle, and a penalty
makes up Weka's difference: ½ + |v − ½| from a number, 1 − 1/V from any of V categories.
"""

from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask, unbuffered
from immanqt.core.block import Block, map_blocks
from immanqt.core.classes import Classes
from immanqt.core.counts import denoised
from immanqt.core.measures.measure import Problem
from immanqt.core.task import BLOCK_CELLS, Task, spans

NEIGHBOURS = 10
_SQUARE_ROWS = 3000  # up to here each pair of rows is measured once, and kept in a square matrix


@dataclass(frozen=True, eq=False)
class _Space:
    """The rows as points, and what gaps add to the distances between them."""

    points: Floats  # rows × columns
    sums: Floats
    feature_of: Ints  # each column's feature
    with_gaps: Ints  # the features with gaps
    gaps: Mask  # rows × with_gaps
    gap_penalty: Floats  # for each of those features, for each gap in a pair of rows
    both_gaps_penalty: Floats  # and further where both have one


def relieff(problem: Problem, task: Task) -> Floats:
    """(features,) of ReliefF weights, from −1 to 1. Every row must have a class.

    W = mean over rows of [Σ P(c) / (1 − P(own)) · d(c) − d(own)], the sum being over the other
    classes c, and d(c) the feature's mean difference from the row's `NEIGHBOURS` nearest in c. A
    smaller class gives all its rows; a row alone in its class has d(own) = 0. A constant scores 0.
    """
    classes, count = problem.classes, len(problem.features)
    assert classes
    if not count:
        return np.zeros(0)
    space = _space(problem, task.part(0, 0.05))
    rows, width = space.points.shape
    work = rows * max(width, 100)  # for one row
    batches = spans(rows, work, min(10**8, rows * work // 8))
    known = None
    if rows <= _SQUARE_ROWS:
        known = np.zeros((rows, rows))
        halves = task.part(0.05, 0.8).map(lambda b: _overlaps(space, b, b.start), batches)
        for batch, half in zip(batches, halves, strict=True):
            known[batch, batch.start :], known[batch.start :, batch] = half, half.T

    def weights(batch: slice) -> Floats:
        overlaps = _overlaps(space, batch, 0) if known is None else known[batch]
        return _weights(space, classes, batch, _distances(space, batch, overlaps), count)

    total = np.sum(task.part(0.05 if known is None else 0.8, 1).map(weights, batches), axis=0)
    return np.where(problem.data.summary.constant[problem.features], 0, denoised(total / rows))


def _space(problem: Problem, task: Task) -> _Space:
    data, features = problem.data, problem.features
    nominal = data.nominal[features]
    widths = np.ones(len(features), np.intp)
    widths[nominal] = [len(data.categories[column]) for column in features[nominal].tolist()]
    starts = widths.cumsum() - widths
    points = np.empty((data.rows, widths.sum()))

    def scaled(block: Block) -> Floats:
        return np.where(np.isnan(block.unit), 0.5, block.unit) if block.has_gaps else block.unit

    for places, part in map_blocks(scaled, data, features[~nominal], task):
        points[:, starts[~nominal][places]] = part.T
    for column, start, width in zip(
        features[nominal], starts[nominal], widths[nominal], strict=True
    ):
        values = data.values[column, :, None]
        points[:, start : start + width] = (
            np.where(np.isnan(values), 1 / width, values == np.arange(width)) / 2
        )
    with_gaps = np.flatnonzero(data.summary.missing[features])
    return _Space(
        points,
        points.sum(axis=1),
        np.arange(len(features)).repeat(widths),
        with_gaps,
        np.isnan(data.values[features[with_gaps]]).T,
        np.where(nominal[with_gaps], 0, 0.5),
        np.where(nominal[with_gaps], 1 - 1 / widths[with_gaps], 0),
    )


def _overlaps(space: _Space, batch: slice, first: int) -> Floats:
    """(batch, rows − first) of Σ min(a, b) over the columns, against the rows from `first` on."""
    points = space.points[first:]
    overlaps = np.empty((batch.stop - batch.start, len(points)))
    with unbuffered(points.shape[1]):
        for others in spans(*points.shape):
            least = np.empty_like(points[others])
            for row, out in zip(space.points[batch], overlaps, strict=True):
                np.einsum("ij->i", np.minimum(points[others], row, out=least), out=out[others])
    return overlaps


def _distances(space: _Space, batch: slice, overlaps: Floats) -> Floats:
    """(batch, rows) of distances, by |a − b| = a + b − 2 min(a, b), which saves a pass."""
    distances: Floats = space.sums[batch, None] + space.sums - 2 * overlaps
    if space.with_gaps.size:
        penalties = space.gaps @ space.gap_penalty
        distances += penalties[batch, None] + penalties
        if space.both_gaps_penalty.any():
            distances += (space.gaps[batch] * space.both_gaps_penalty) @ space.gaps.T
    return distances


def _weights(
    space: _Space, classes: Classes, batch: slice, distances: Floats, count: int
) -> Floats:
    """(features,): what these rows add to the scores. Neighbours that tie share their place."""
    own, rows = classes.codes[batch], np.arange(batch.start, batch.stop)
    distances[rows - batch.start, rows] = np.inf
    tie = 1e-11 * max(space.sums.max(), 1)
    pair_weights = np.zeros_like(distances)
    for code, size in enumerate(classes.sizes.tolist()):
        members = classes.codes == code
        near = distances[:, members]
        wanted = np.minimum(NEIGHBOURS, size - (own == code))[:, None]
        limit = np.take_along_axis(np.sort(near, axis=1), np.maximum(wanted - 1, 0), axis=1)
        inside, edge = near < limit - tie, (near >= limit - tie) & (near <= limit + tie)
        spare = (wanted - inside.sum(axis=1, keepdims=True)) / edge.sum(axis=1, keepdims=True)
        sign = np.where(own == code, -1, size / (len(members) - classes.sizes[own]))[:, None]
        pair_weights[:, members] = (inside + edge * spare) * sign / np.maximum(wanted, 1)

    one, other = np.nonzero(pair_weights)
    pair_weight, one = pair_weights[one, other], one + batch.start
    columns, penalties = np.zeros(len(space.feature_of)), np.zeros(len(space.with_gaps))
    for span in spans(len(pair_weight), len(space.feature_of), BLOCK_CELLS // 2):
        difference = space.points[one[span]]
        difference -= space.points[other[span]]
        columns += np.einsum("i,ij->j", pair_weight[span], np.abs(difference, out=difference))
        a, b = space.gaps[one[span]], space.gaps[other[span]]
        penalties += (pair_weight[span] @ a + pair_weight[span] @ b) * space.gap_penalty + (
            pair_weight[span] @ (a & b)
        ) * space.both_gaps_penalty
    weights = np.bincount(space.feature_of, columns, count).astype(float)
    weights[space.with_gaps] += penalties
    return weights
