"""How ReliefF tells rows apart, with Weka's treatment of gaps and nominal features.

Numbers are scaled to 0..1, and categories differ by 0 or 1. A gap differs by ½ + |v − ½| from a
number v, and by 1 − 1/V from any of V categories; two gaps differ by 1 and by 1 − 1/V. So a gap is
stored as ½ or as a category of its own, and penalties make up the rest.
"""

from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, Mask, unbuffered
from immanqt.core.block import Block, map_blocks
from immanqt.core.dataset import Dataset
from immanqt.core.task import BLOCK_CELLS, Task, spans


@dataclass(frozen=True, eq=False)
class Space:
    """`points` is rows × scaled features, and `codes` rows × the others, which are `coded`."""

    points: Floats
    sums: Floats  # of each row's points and gap penalties
    codes: Array
    coded: Mask
    with_gaps: Ints  # the features with gaps
    gaps: Mask  # rows × with_gaps
    gap_penalty: Floats  # for each of those features, for each gap in a pair of rows
    both_gaps_penalty: Floats  # and further where both have one

    @staticmethod
    def of(data: Dataset, features: Ints, task: Task) -> "Space":
        """A number with two values and no gap is coded too, which is eight times as quick."""
        nominal, gapless = data.nominal[features], data.summary.missing[features] == 0
        sizes = np.array([len(data.categories.get(column, "01")) for column in features.tolist()])
        coded = nominal.copy()

        def two_valued(block: Block) -> Mask:
            ends = (block.summary.low[:, None], block.summary.high[:, None])
            return np.asarray(((block.values == ends[0]) | (block.values == ends[1])).all(axis=1))

        for places, part in map_blocks(two_valued, data, features, task):
            coded[places] |= part & gapless[places]

        def scaled(block: Block) -> Floats:
            return np.nan_to_num(block.unit, nan=0.5) if block.has_gaps else block.unit

        def categories(block: Block) -> Array:
            states = np.nan_to_num(block.values + 1) if block.nominal else block.unit
            return states.astype(codes.dtype)

        points = np.empty((data.rows, np.count_nonzero(~coded)))
        codes = np.empty((data.rows, np.count_nonzero(coded)), np.min_scalar_type(sizes.max()))
        for out, function, own in ((points, scaled, ~coded), (codes, categories, coded)):
            for span in spans(out.shape[1], data.rows, 16 * BLOCK_CELLS):
                for places, part in map_blocks(function, data, features[own][span], task):
                    out[:, span.start + places] = part.T
        with_gaps = np.flatnonzero(~gapless)
        share = 1 / np.maximum(sizes[with_gaps], 1)
        gaps = np.isnan(data.values[features[with_gaps]]).T
        gap_penalty = np.where(nominal[with_gaps], -share, 0.5)
        return Space(
            points,
            points.sum(axis=1) + gaps @ gap_penalty,
            codes,
            coded,
            with_gaps,
            gaps,
            gap_penalty,
            np.where(nominal[with_gaps], 1 + share, 0),
        )

    def distances(self, rows: Ints, first: int = 0) -> Floats:
        """These rows × all from `first` on. |a − b| is a + b − 2 min(a, b), which saves a pass."""
        points, codes = self.points[first:], self.codes[first:]
        found = np.zeros((len(rows), len(points)))
        with unbuffered(points.shape[1]):
            for others in spans(*points.shape) if points.size else ():
                least = np.empty_like(points[others])
                for row, out in zip(self.points[rows], found, strict=True):
                    np.einsum("ij->i", np.minimum(points[others], row, out=least), out=out[others])
        found *= -2
        found += self.sums[rows, None] + self.sums[first:]
        for others in spans(len(codes), codes.shape[1], 2 * BLOCK_CELLS) if codes.size else ():
            for row, out in zip(self.codes[rows], found, strict=True):
                out[others] += _true_in_rows(codes[others] != row)
        if self.both_gaps_penalty.any():
            found += (self.gaps[rows] * self.both_gaps_penalty) @ self.gaps[first:].T
        return found

    def differences(self, one: Ints, other: Ints, weights: Floats, task: Task) -> Floats:
        """(features, sums) of the differences in pairs of rows, by (sums, pairs) of weights."""
        sums = [
            np.zeros((len(weights), part.shape[1])) for part in (self.points, self.codes, self.gaps)
        ]
        for span in spans(len(one), len(self.coded), BLOCK_CELLS // 2 * min(len(weights), 16)):
            task.check()
            a, b, weight = one[span], other[span], weights[:, span]
            difference = self.points[a]
            difference -= self.points[b]
            sums[0] += _weighed(weight, np.abs(difference, out=difference))
            sums[1] += _weighed(weight, self.codes[a] != self.codes[b])
            if self.with_gaps.size:
                here, there = self.gaps[a], self.gaps[b]
                sums[2] += (_weighed(weight, here) + _weighed(weight, there)) * self.gap_penalty
                sums[2] += _weighed(weight, here & there) * self.both_gaps_penalty
        found = np.empty((len(self.coded), len(weights)))
        found[~self.coded], found[self.coded] = sums[0].T, sums[1].T
        found[self.with_gaps] += sums[2].T
        return found


def _weighed(weights: Floats, values: Array) -> Floats:
    """weights @ values. For one row of weights, BLAS's own threads would only get in our way."""
    return np.asarray(
        weights @ values if len(weights) > 1 else np.einsum("ki,ij->kj", weights, values)
    )


def _true_in_rows(marks: Mask) -> Array:
    """How many each row has."""
    if marks.shape[1] < 256:
        return np.asarray(np.einsum("ij->i", marks.view(np.uint8)))
    return np.asarray(np.bitwise_count(np.packbits(marks, axis=1)).sum(axis=1, dtype=np.uint32))
