"""Pearson's and Spearman's correlations, over the rows where both values are present."""

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.block import Block, unsorted


def pearson(one: Block, other: Block) -> Floats:
    """Pearson's r for every pair: (features of `one`, features of `other`).

    r = Σ (a − ā)(b − b̄) / √(Σ (a − ā)² Σ (b − b̄)²), with sums and means over the rows that both
    have. It is 0 where either does not vary on those rows, as when there are fewer than two.
    """
    a, b = one.centred, other.centred
    product = a @ b.T
    squares_a, squares_b = np.einsum("ij,ij->i", a, a)[:, None], np.einsum("ij,ij->i", b, b)
    if one.has_gaps or other.has_gaps:  # take away what each has in the other's gaps
        gaps_a, gaps_b = np.isnan(one.values), np.isnan(other.values)
        rows = np.subtract(one.present[:, None], other.summary.missing, dtype=float)
        if (both := gaps_a.any(axis=0) & gaps_b.any(axis=0)).any():
            rows += gaps_a[:, both].astype(np.float32) @ gaps_b[:, both].T.astype(np.float32)
        each = np.reciprocal(np.maximum(rows, 1, out=rows), out=rows)
        sums_a, sums_b = _in_gaps(a, gaps_b), _in_gaps(b, gaps_a).swapaxes(1, 2)
        product -= sums_a[0] * sums_b[0] * each
        squares_a = _scatter(squares_a, sums_a, each)
        squares_b = _scatter(squares_b, sums_b, each)
    scale = squares_a * squares_b
    scale += 1e-300
    product /= np.sqrt(scale, out=scale)
    return np.clip(product, -1, 1, out=product)


def _in_gaps(values: Floats, gaps: Mask) -> Floats:
    """(2, features, others): each feature's sum in each other's gaps, and its sum of squares."""
    gapped = gaps.any(axis=0)
    if not gapped.any():
        return np.zeros((2, len(values), 1))
    values = values[:, gapped]
    return np.asarray(np.array([values, values * values]) @ gaps[:, gapped].T.astype(float))


def _scatter(squares: Floats, in_gaps: Floats, each: Floats) -> Floats:
    """Of the values outside the gaps, about their own mean. `each` is 1 / their number.

    It is infinite where it is only rounding error, so that the correlation is 0.
    """
    scatter: Floats = np.square(in_gaps[0]) * each
    scatter += in_gaps[1]
    np.subtract(squares, scatter, out=scatter)
    scatter[scatter <= 1e-12 * squares] = np.inf
    return scatter


def ranked(block: Block) -> Block:
    """Each feature's present values as ranks from 0, ties sharing their average. Gaps stay.

    `pearson` of these is Spearman's ρ, exactly so where two features have the same gaps.
    """
    places, runs = block.places, block.runs()
    ranks = unsorted(runs.spread(runs.first + (runs.length - 1) / 2), places)
    if block.has_gaps:
        ranks[np.isnan(block.values)] = np.nan
    return Block.of(ranks)


def commonest(block: Block) -> tuple[Floats, Ints]:
    """Each feature's commonest value, the least on a tie, and its count; or NaN and 0."""
    runs = block.runs()
    lengths = np.where(runs.first < block.present[runs.feature], runs.length, 0)
    merits = lengths * block.rows + (block.rows - 1 - runs.first)
    counts, rest = divmod(np.maximum.reduceat(merits, np.flatnonzero(runs.first == 0)), block.rows)
    return block.sorted[np.arange(len(counts)), block.rows - 1 - rest], counts
