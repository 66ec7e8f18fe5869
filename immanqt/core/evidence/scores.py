"""Normal scores: each value is replaced by what its rank would be worth in a normal sample."""

from functools import lru_cache

import numpy as np

from immanqt.core.arrays import Array, Floats, ratio
from immanqt.core.block import Block, unsorted
from immanqt.core.evidence.tails import normal_quantiles


def normal_scores(block: Block) -> tuple[Floats, Array]:
    """Features × rows of z, with 0 for a gap, and of each value's quarter (0 to 3) by rank.

    With m values present, the i-th least gets Φ⁻¹((i − ½)/m), scaled to unit variance. Tied values
    share their mean z and are not scaled again, so a rare bit weighs little. A constant is 0.
    """
    counts, table = np.unique(np.maximum(block.present, 1), return_inverse=True)
    z, sums, quarters = _by_place(tuple(counts.tolist()), block.rows)
    places, ordered, quarters = block.places, z[table], quarters[table]
    if (tied := np.flatnonzero(block.distinct < block.present)).size:
        runs = block.runs(tied)
        own = table[tied][runs.feature]
        first = own * sums.shape[1] + runs.first
        ordered[tied] = runs.spread(
            (sums.take(first + runs.length) - sums.take(first)) / runs.length
        )
        twice = 2 * (2 * runs.first + runs.length) // counts[own]
        quarters[tied] = runs.spread(np.minimum(twice, 3).astype(np.uint8))
    ordered[block.summary.constant] = 0
    return unsorted(ordered, places), unsorted(quarters, places)


@lru_cache(maxsize=2)
def _by_place(counts: tuple[int, ...], rows: int) -> tuple[Floats, Floats, Array]:
    """For each count of present values: z by place, its running sum from 0, and the quarter."""
    shares = (np.arange(rows) + 0.5) / np.array(counts)[:, None]
    z = np.where(shares < 1, normal_quantiles(np.minimum(shares, 1)), 0)
    z = ratio(z, np.sqrt(np.square(z).sum(axis=1) / counts)[:, None])
    sums = np.column_stack([np.zeros(len(z)), z.cumsum(axis=1)])
    return z, sums, (4 * np.minimum(shares, 0.99)).astype(np.uint8)
