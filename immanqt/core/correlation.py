"""Pearson's and Spearman's correlations, over the rows where both values are present."""

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.block import Block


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
        rows = (one.present[:, None] - other.summary.missing).astype(float)
        both = gaps_a.any(axis=0) & gaps_b.any(axis=0)
        rows += gaps_a[:, both].astype(float) @ gaps_b[:, both].T
        np.maximum(rows, 1, out=rows)
        gap_sums_a, squares_a = _without_gaps(a, squares_a, gaps_b, rows)
        gap_sums_b, squares_b = (
            part.T for part in _without_gaps(b, squares_b[:, None], gaps_a, rows.T)
        )
        product -= gap_sums_a * gap_sums_b / rows
    product /= np.sqrt(np.maximum(squares_a * squares_b, 1e-300))
    return np.clip(product, -1, 1, out=product)


def _without_gaps(
    values: Floats, squares: Floats, gaps: Mask, rows: Floats
) -> tuple[Floats, Floats]:
    """Two (features, others) matrices, from centred `values` and the others' `gaps`.

    They are each feature's sum in each other's gaps, and the scatter of the rest about its mean.
    That is infinite where it is only rounding error, so that the correlation is 0.
    """
    gapped_rows = gaps.any(axis=0)
    in_gaps, gap_flags = values[:, gapped_rows], gaps[:, gapped_rows].T.astype(float)
    total = in_gaps @ gap_flags
    scatter = squares - (in_gaps * in_gaps) @ gap_flags - total * total / rows
    scatter[scatter <= 1e-12 * squares] = np.inf
    return total, scatter


def ranked(block: Block) -> Block:
    """Each feature's present values as ranks from 0, ties sharing their average. Gaps stay.

    `pearson` of these is Spearman's ρ, exactly so where two features have the same gaps.
    """
    first, last = tied_runs(block)
    ranks = np.empty(block.values.shape)
    np.put_along_axis(ranks, block.order, (first + last) / 2, axis=1)
    ranks[np.isnan(block.values)] = np.nan
    return Block.of(ranks)


def run_lengths(block: Block) -> Ints:
    """For each sorted value, how many equal ones there are up to it, itself too. A gap has 0."""
    lengths = np.arange(block.rows) - tied_runs(block)[0] + 1
    return np.where(np.isnan(block.sorted), 0, lengths)


def tied_runs(block: Block) -> tuple[Ints, Ints]:
    """For each place of `block.sorted`, the first and the last place that hold its value."""
    place, edge = np.arange(block.rows), np.ones((len(block.values), 1), bool)
    starts, ends = np.hstack([edge, block.boundaries]), np.hstack([block.boundaries, edge])
    first = np.maximum.accumulate(starts * place, axis=1)
    last = np.where(ends, np.minimum(place, block.present[:, None] - 1), block.rows)
    return first, np.minimum.accumulate(last[:, ::-1], axis=1)[:, ::-1]
