"""ReliefF: how much more a feature differs from near rows of other classes than of the same."""

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, ratio
from immanqt.core.counts import denoised, tally
from immanqt.core.measures.measure import Problem
from immanqt.core.measures.relief_space import Space
from immanqt.core.targets import Targets
from immanqt.core.task import BLOCK_CELLS, Task, spans

NEIGHBOURS = 10
MOST_ROWS, SAMPLED_ROWS = 10_000, 2_000
_SQUARE_ROWS = 3000  # up to here each pair of rows is measured once, and kept in a square matrix
_HELD_CELLS = 2_000_000  # of the batches' sums, while they wait to be added in a fixed order


def relieff(problem: Problem, targets: Targets, task: Task) -> Floats:
    """(features, targets) of ReliefF weights, from −1 to 1.

    W = mean over rows of [Σ P(c) / (1 − P(own)) · d(c) − d(own)], the sum being over the other
    classes c, and d(c) the feature's mean difference from the row's `NEIGHBOURS` nearest in c. A
    smaller class gives all its rows; a row alone in its class has d(own) = 0. A constant scores 0.
    Past `MOST_ROWS` the mean is over a fixed random sample, with neighbours among all the rows.
    """
    if not problem.features.size:
        return np.zeros((0, len(targets)))
    space, rows = Space.of(problem.data, problem.features, task.part(0, 0.05)), problem.data.rows
    visited = np.arange(rows)
    if rows > MOST_ROWS:
        visited = np.random.default_rng(0).choice(rows, SAMPLED_ROWS, replace=False)
    work = rows * max(len(problem.features), 100)  # for one row
    batches = spans(len(visited), work, min(2 * 10**8, len(visited) * work // 4))
    known, tie = None, 1e-11 * len(problem.features)
    if rows <= _SQUARE_ROWS:
        known = np.zeros((rows, rows))
        thin = spans(rows, work, min(10**8, rows * work // 8))
        halves = task.part(0.05, 0.7).map(lambda b: space.distances(visited[b], b.start), thin)
        for batch, half in zip(thin, halves, strict=True):
            known[batch, batch.start :], known[batch.start :, batch] = half, half.T

    def weights(batch: slice) -> Floats:
        own = visited[batch]
        distances = space.distances(own) if known is None else known[batch]
        distances[np.arange(len(own)), own] = np.inf
        near, ordered = _nearest(distances, targets, tie)
        parts = spans(len(own), len(targets) * near.shape[1], 16 * BLOCK_CELLS)
        return np.asarray(sum(added(own[span], near[span], ordered[span]) for span in parts))

    def added(own: Ints, near: Ints, distances: Floats) -> Floats:
        pair_weights = np.empty((len(targets), *near.shape))
        for out, codes, sizes in zip(pair_weights, targets.codes, targets.sizes.T, strict=True):
            task.check()
            out[:] = _pair_weights(distances, codes[near], codes[own], sizes, tie)
        row, place = np.nonzero(pair_weights.any(axis=0))
        return space.differences(own[row], near[row, place], pair_weights[:, row, place], task)

    total = np.zeros((len(problem.features), len(targets)))
    rounds = spans(len(batches), total.size, max(_HELD_CELLS, task.threads * total.size))
    for some, part in task.part(0.05 if known is None else 0.7, 1).each(rounds):
        total = sum(part.map(weights, batches[some]), total)
    total[problem.data.summary.constant[problem.features]] = 0
    return denoised(total / len(visited))


def _nearest(distances: Floats, targets: Targets, tie: float) -> tuple[Ints, Floats]:
    """For each row, its nearest rows in order and their distances.

    They are enough to hold its neighbours in every class of every target, and all that tie.
    """
    rows, classes = distances.shape[1], targets.classes.count
    count = 3 * NEIGHBOURS * rows // max(int(targets.sizes.min()), 1)
    while True:
        count = min(count, rows)
        near = np.argpartition(distances, count - 1, axis=1)[:, :count]
        near = np.take_along_axis(near, np.take_along_axis(distances, near, 1).argsort(), 1)
        ordered = np.take_along_axis(distances, near, 1)
        if count == rows:
            return near, ordered
        clear = ordered < ordered[:, -1:] - tie
        found = (np.where(clear, codes[near], classes) for codes in targets.codes)
        if all(tally(labels, classes + 1)[0, :-1].min() >= NEIGHBOURS for labels in found):
            return near, ordered
        count *= 2


def _pair_weights(distances: Floats, labels: Array, own: Array, sizes: Ints, tie: float) -> Floats:
    """What each row's difference from each of its nearest weighs. Those that tie share a place."""
    weights = np.zeros_like(distances)
    for code, size in enumerate(sizes.tolist()):
        members = labels == code
        wanted = np.minimum(NEIGHBOURS, size - (own == code))[:, None]
        last = (members.cumsum(axis=1) >= wanted).argmax(axis=1)
        limit = distances[np.arange(len(last)), last, None]
        inside = members & (distances < limit - tie)
        edge = members & ~inside & (distances <= limit + tie)
        spare = ratio(wanted - inside.sum(axis=1, keepdims=True), edge.sum(axis=1, keepdims=True))
        sign = np.where(own == code, -1, ratio(size, sizes.sum() - sizes[own]))[:, None]
        weights += (inside + edge * spare) * ratio(sign, wanted)
    return weights
