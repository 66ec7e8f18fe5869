"""Bins of equal frequency, which never split equal values."""

import numpy as np

from immanqt.core.arrays import Mask
from immanqt.core.block import Block


def frequency_boundaries(block: Block, bins: int) -> Mask:
    """(features, rows − 1): which of `block.boundaries` are cut.

    Of m present values, the boundary nearest to each k·m/bins is, the lower on a tie. Several k may
    share one, which leaves fewer bins. With at most `bins` distinct values, each gets its own.
    """
    chosen = block.boundaries & (block.distinct <= bins)[:, None]
    many_valued = np.flatnonzero(block.distinct > bins)
    if not many_valued.size:
        return chosen
    # All features' boundaries lie on one line, far enough apart that a target's nearest
    # boundary is one of its own feature's. Positions are multiplied by `bins` to stay whole.
    stride = 2 * block.rows + 1
    feature, place = np.nonzero(block.boundaries[many_valued])
    line = (feature * stride + place + 1) * bins
    starts = np.arange(len(many_valued)) * stride * bins
    targets = starts[:, None] + block.present[many_valued, None] * np.arange(1, bins)
    upper = np.minimum(np.searchsorted(line, targets), len(line) - 1)
    lower = np.maximum(upper - 1, 0)
    nearest = np.where(targets - line[lower] <= np.abs(line[upper] - targets), lower, upper)
    chosen[many_valued[feature[nearest]], place[nearest]] = True
    return chosen
