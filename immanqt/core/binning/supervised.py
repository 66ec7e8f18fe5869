"""CAIM (Kurgan and Cios, 2004) and MDL (Fayyad and Irani, 1993), for a whole block at once.

All the features' sorted rows lie on one line. Its *points* are each feature's two ends and its
candidate cuts, and an interval is a pair of points. Cumulative class counts at the points give
any interval's counts by subtraction. Ties go to the lowest cut. `groups` holds the classes, all
≥ 0: (rows,), or (features, rows) if each feature has its own.
"""

from collections.abc import Callable, Iterator
from math import log2

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, Mask, xlog2x
from immanqt.core.block import Block
from immanqt.core.counts import entropy
from immanqt.core.ranking import slack

Sides = Iterator[tuple[Array, Array]]  # for each class, its counts left and right of each cut


class _CutPoints:
    """The points of a block, and the running class counts at them.

    `points` is (points,) of places on the line and `counts` (classes, points). `first` and `last`
    are (features,) of indices into `points`.
    """

    def __init__(self, block: Block, groups: Ints) -> None:
        self.shape = features, width = len(block.values), block.rows + 1
        places = block.places  # first, since that sorts the values too
        is_point = np.zeros(self.shape, bool)
        is_point[:, 1:-1] = block.boundaries
        is_point[:, 0] = True
        is_point[np.arange(features), block.present] = True
        self.points = np.flatnonzero(is_point)
        self.first = np.searchsorted(self.points, np.arange(features) * width)
        self.last = np.append(self.first[1:], len(self.points)) - 1

        count = int(groups.max()) + 1
        labels = np.zeros(self.shape, np.min_scalar_type(count))
        labels[:, 1:] = np.broadcast_to(groups.astype(labels.dtype), places.shape).take(places)
        self.counts = np.empty((count, len(self.points)), np.int32)
        self.counts[0] = self.points
        for group in range(1, count):
            (labels == group).cumsum(dtype=np.int32).take(
                self.points, out=self.counts[group], mode="clip"
            )
            self.counts[0] -= self.counts[group]

    def within(self, low: Ints, high: Ints) -> Array:
        """(classes, intervals): the counts between each two points."""
        return np.asarray(self.counts[:, high] - self.counts[:, low])

    def best_cuts(
        self, low: Ints, high: Ints, merit: Callable[[Sides, Ints, Ints], Floats]
    ) -> tuple[Ints, Floats]:
        """In each interval, which must have a candidate, the one of most merit and that merit."""
        sizes = high - low - 1
        starts = sizes.cumsum() - sizes
        inner = np.arange(sizes.sum()) + np.repeat(low + 1 - starts, sizes)

        def sides(counts: Array) -> tuple[Array, Array]:
            here = counts.take(inner)
            return here - counts[low].repeat(sizes), counts[high].repeat(sizes) - here

        merits = merit(map(sides, self.counts), *sides(self.points))
        best = _first_best(merits, starts, sizes)
        return inner[best], merits[best]

    def boundaries(self, cuts: list[Ints]) -> Mask:
        chosen = np.zeros(self.shape, bool)
        for points in cuts:
            chosen.ravel()[self.points[points]] = True
        return chosen[:, 1:-1]


def _first_best(merits: Floats, starts: Ints, sizes: Ints) -> Ints:
    """In each run of merits, the place of the first that ties for the greatest."""
    top = np.maximum.reduceat(merits, starts)
    tied = np.flatnonzero(merits >= (top - slack(top)).repeat(sizes))
    return np.asarray(tied[np.searchsorted(tied, starts)])


def mdl_boundaries(block: Block, groups: Ints, *, weka: bool = False) -> Mask:
    """(features, rows − 1): which boundaries the MDL rule cuts.

    An interval of N rows, k classes and class entropy H is split where the gain is greatest, if
    N · gain > log₂(N − 1) + log₂(3ᵏ − 2) − (k H − k₁ H₁ − k₂ H₂), and then so are its parts. Weka
    has the number of candidate cuts in place of N − 1. A feature may get no cut, and an interval of
    one class never does.
    """
    line = _CutPoints(block, groups)
    table = xlog2x(np.arange(block.rows + 1.0))

    def negative_entropy(sides: Sides, left: Ints, right: Ints) -> Floats:
        total: Floats = -table.take(left)
        total -= table.take(right)
        for one, other in sides:
            total += table.take(one)
            total += table.take(other)
        return total

    low, high, cuts = line.first, line.last, []
    while (splittable := high - low > 1).any():
        low, high = low[splittable], high[splittable]
        cut = line.best_cuts(low, high, negative_entropy)[0]
        left, right = line.within(low, cut), line.within(cut, high)
        accepted = pays(left, right, high - low - 1 if weka else (left + right).sum(axis=0) - 1)
        cuts.append(cut[accepted])
        low, high = (
            np.append(low[accepted], cut[accepted]),
            np.append(cut[accepted], high[accepted]),
        )
    return line.boundaries(cuts)


def pays(left: Array, right: Array, candidates: Ints) -> Mask:
    """Whether the MDL rule accepts each cut, from (classes, cuts) of the counts on its sides."""
    parts = left + right, left, right
    bits, kinds = [entropy(p) for p in parts], [np.count_nonzero(p, axis=0) for p in parts]
    whole, *sides = (p.sum(axis=0) * each for p, each in zip(parts, bits, strict=True))
    cost = np.log2(candidates) + kinds[0] * log2(3) + np.log2(1 - 2 * 3.0 ** -kinds[0])
    cost -= kinds[0] * bits[0] - kinds[1] * bits[1] - kinds[2] * bits[2]
    return np.asarray((whole - sides[0] - sides[1] > cost + 1e-9) & (kinds[0] > 1))


def _caim_terms_of_sides(sides: Sides, left: Ints, right: Ints) -> Floats:
    most_left, most_right = next(sides)
    for one, other in sides:
        np.maximum(most_left, one, out=most_left)
        np.maximum(most_right, other, out=most_right)
    return np.asarray(
        np.square(most_left, dtype=float) / left + np.square(most_right, dtype=float) / right
    )


def caim_boundaries(block: Block, groups: Ints) -> Mask:
    """(features, rows − 1): which boundaries CAIM cuts.

    The cut that gives the greatest `caim_value` is added while that value rises, or there are fewer
    intervals than classes. Only a feature with no boundary gets no cut.
    """
    line = _CutPoints(block, groups)

    def best_splits(low: Ints, high: Ints) -> tuple[Ints, Floats]:
        """Each interval's best cut, and what it adds to the sum of the terms."""
        cut, gain = low.copy(), np.full(len(low), -1e300)
        if (splittable := high - low > 1).any():
            cut[splittable], terms = line.best_cuts(
                low[splittable], high[splittable], _caim_terms_of_sides
            )
            gain[splittable] = terms - _caim_term(line.within(low[splittable], high[splittable]))
        return cut, gain

    # One row for each feature that is still being cut, and one column for each of its intervals.
    low, high = line.first[:, None], line.last[:, None]
    cut, gain = (part[:, None] for part in best_splits(line.first, line.last))
    whole = line.within(line.first, line.last)
    total, classes = _caim_term(whole), np.count_nonzero(whole, axis=0)
    best, cuts = np.zeros(len(total)), []
    while len(total):
        intervals = low.shape[1]
        value = (total[:, None] + gain) / (intervals + 1)
        top = value.max(axis=1)
        place = np.where(value >= (top - slack(top))[:, None], cut, len(line.points)).argmin(axis=1)
        continuing = (top > 0) & ((top > best + slack(best)) | (intervals < classes))
        low, high, cut, gain, place = (part[continuing] for part in (low, high, cut, gain, place))
        best, classes, at = top[continuing], classes[continuing], (np.arange(len(place)), place)
        total = best * (intervals + 1)
        cuts.append(new := cut[at])
        upper_cut, upper_gain = best_splits(new, end := high[at])
        high[at] = new
        cut[at], gain[at] = best_splits(low[at], new)
        low, high = np.column_stack([low, new]), np.column_stack([high, end])
        cut, gain = np.column_stack([cut, upper_cut]), np.column_stack([gain, upper_gain])
    return line.boundaries(cuts)


def _caim_term(counts: Array) -> Floats:
    return np.asarray(
        np.square(counts.max(axis=0), dtype=float) / np.maximum(counts.sum(axis=0), 1)
    )


def caim_value(joint: Array, intervals: Ints) -> Floats:
    """CAIM = Σ (largest class count)² / (interval total), over the intervals, / their number.

    `joint` is (classes, intervals, features), and `intervals` and the result are (features,). An
    empty interval adds 0.
    """
    return np.asarray(_caim_term(joint).sum(axis=0) / intervals)
