"""Normal scores: each value is replaced by what its rank would be worth in a normal sample."""

import numpy as np

from immanqt.core.arrays import Array, Floats, ratio
from immanqt.core.block import Block
from immanqt.core.correlation import tied_runs
from immanqt.core.evidence.tails import normal_quantiles


def normal_scores(block: Block) -> tuple[Floats, Array]:
    """Features × rows of z, with 0 for a gap, and of each value's quarter (0 to 3) by rank.

    With m values present, the i-th least gets Φ⁻¹((i − ½)/m), scaled to unit variance. Tied values
    share their mean z and are not scaled again, so a rare bit weighs little. A constant is 0.
    """
    counts, table = np.unique(np.maximum(block.present, 1), return_inverse=True)
    shares = (np.arange(block.rows) + 0.5) / counts[:, None]
    z = normal_quantiles(np.where(shares < 1, shares, 0.5))
    z = ratio(z, np.sqrt(np.square(z).sum(axis=1) / counts)[:, None])
    ordered = z[table]
    quarters = (4 * np.minimum(shares, 0.99)).astype(np.uint8)[table]
    if (tied := np.flatnonzero(block.distinct < block.present)).size:
        first, last = tied_runs(block.take(tied))
        sums, own = np.column_stack([0 * counts, z.cumsum(axis=1)]), table[tied, None]
        ordered[tied] = (sums[own, last + 1] - sums[own, first]) / (last + 1 - first)
        quarters[tied] = 2 * (first + last + 1) // counts[own]
    places = block.order + block.rows * np.arange(len(ordered))[:, None]
    scores, states = np.empty(ordered.shape), np.empty(ordered.shape, np.uint8)
    scores.ravel()[places], states.ravel()[places] = ordered, quarters
    if block.has_gaps:
        scores[np.isnan(block.values)] = 0
    scores[block.summary.constant] = 0
    return scores, states
