"""Cut points. A block's cuts are a matrix, one row a feature, padded with infinity."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, Mask
from immanqt.core.stored import stored


@stored("cuts.single", "points closed")
@dataclass(frozen=True)
class Cuts:
    """One feature's rising cuts. Intervals closed on the left give a cut to the upper one."""

    points: tuple[float, ...]
    closed: str = "right"

    @staticmethod
    def unpadded(row: Floats, closed: str) -> "Cuts":
        return Cuts(tuple(row[row != np.inf].tolist()), closed)

    def apply(self, values: Floats) -> Ints:
        """Each value's interval, or −1 for a gap."""
        states = np.searchsorted(self.points, values, "right" if self.closed == "left" else "left")
        return np.where(np.isnan(values), -1, states)

    def labels(self) -> list[str]:
        """A name for each interval, with as many digits as it takes to tell them apart."""
        if not self.points:
            return ["(-inf, inf)"]
        for digits in (6, 9, 12, 15, 17):
            ends = [f"{point:.{digits}g}" for point in self.points]
            if len(set(ends)) == len(set(self.points)):
                break
        under, inner, over = ("<", "[{}, {})", ">=") if self.closed == "left" else _CLOSED_RIGHT
        middle = [inner.format(*pair) for pair in pairwise(ends)]
        return [f"{under} {ends[0]}", *middle, f"{over} {ends[-1]}"]


_CLOSED_RIGHT = ("<=", "({}, {}]", ">")


@stored("cuts", "points left")
@dataclass(frozen=True, eq=False)
class CutTable:
    """Many features' cuts: a padded matrix, and which of its rows are closed on the left."""

    points: Floats
    left: Mask

    @staticmethod
    def stacked(matrices: Sequence[Floats], left: Mask) -> "CutTable":
        points = np.full((len(left), max((m.shape[1] for m in matrices), default=0)), np.inf)
        ends = np.cumsum([len(matrix) for matrix in matrices], dtype=int)
        for matrix, end in zip(matrices, ends, strict=True):
            points[end - len(matrix) : end, : matrix.shape[1]] = matrix
        return CutTable(points, left)

    @staticmethod
    def of(rows: Sequence[Cuts]) -> "CutTable":
        left = np.array([cuts.closed == "left" for cuts in rows], bool)
        return CutTable.stacked([np.array([cuts.points], float) for cuts in rows], left)

    @cached_property
    def intervals(self) -> Ints:
        return np.asarray(np.sum(self.points != np.inf, axis=1) + 1)

    def row(self, row: int) -> Cuts:
        return Cuts.unpadded(self.points[row], "left" if self.left[row] else "right")

    def replaced(self, rows: Mapping[int, Cuts]) -> "CutTable":
        return CutTable.of([rows.get(row) or self.row(row) for row in range(len(self.left))])

    def closed_right(self, rows: slice) -> Floats:
        """(rows, cuts) that give the same intervals when all are closed on the right.

        A cut that is closed on the left moves down to the next float.
        """
        points = self.points[rows]
        lowered = self.left[rows, None] & (points != np.inf)
        return np.asarray(np.nextafter(points, -np.inf, out=points.copy(), where=lowered))


def round_noise(values: Floats, magnitude: Floats) -> Floats:
    """Round away binary noise, to 14 digits of `magnitude`: 5.550000000000001 is 5.55."""
    digits = 13 - np.floor(np.log10(np.maximum(magnitude, 1e-300)))
    exact = (digits >= 0) & (digits <= 22)  # these powers of ten are exact floats
    scale = 10.0 ** np.where(exact, digits, 0)
    return np.where(exact, np.round(values * scale) / scale + 0.0, values)


def midpoints(ordered: Floats, chosen: Mask) -> Floats:
    """Cuts for intervals closed on the right: (features, most cuts), padded with infinity.

    `ordered` is (features, rows) of sorted values, and `chosen` (features, rows − 1). A cut is
    halfway between its two values, or at the lower where rounding leaves no room between them.
    """
    feature, place = np.nonzero(chosen)
    below, above = ordered[feature, place], ordered[feature, place + 1]
    middle = round_noise(below / 2 + above / 2, np.maximum(np.abs(below), np.abs(above)))
    counts = np.bincount(feature, minlength=len(ordered))
    cuts = np.full((len(ordered), counts.max(initial=0)), np.inf)
    between = (below <= middle) & (middle < above)
    cuts[np.arange(cuts.shape[1]) < counts[:, None]] = np.where(between, middle, below)
    return cuts


def apply_cuts(cuts: Floats, values: Floats) -> Array:
    """(features, rows): how many of a feature's cuts lie strictly under each of its values.

    That is the value's interval, closed on the right. What a gap gets is arbitrary.
    """
    if cuts.shape[1] > 64:
        return np.array([row.searchsorted(cells) for row, cells in zip(cuts, values, strict=True)])
    states = np.zeros_like(values, np.uint8)
    for cut in cuts.T:
        states += (values > cut[:, None]).view(np.uint8)
    return states
