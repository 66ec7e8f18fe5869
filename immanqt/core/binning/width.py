"""Bins of equal width, closed on the left."""

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, ratio, unbuffered
from immanqt.core.binning.cuts import round_noise
from immanqt.core.block import Block
from immanqt.core.counts import tally

_EPS = np.finfo(float).eps


def width_bins(block: Block, bins: int | Ints) -> Array:
    """(features, rows) of ⌊bins · (x − min) / (max − min)⌋, the greatest value in the last bin.

    A constant is all in bin 0, and what a gap gets is arbitrary. A value that is on an edge as
    written in decimal may lie a few ulps under it in binary, so the origin moves down by that
    much. The allowance is relative, and far less than a bin.
    """
    rescaled, span = block.rescaled, block.span
    slack = np.minimum(4 * _EPS * rescaled.summary.magnitude, span / bins / 64)
    top = np.asarray(bins, np.min_scalar_type(int(np.max(bins)))).reshape(-1, 1)
    with np.errstate(invalid="ignore"), unbuffered(block.rows):
        position = rescaled.values - (rescaled.summary.low - slack)[:, None]
        position *= ratio(bins * (1 + 4 * _EPS), span)[:, None]
        states = position.astype(top.dtype)
        states -= (states == top).view(np.uint8)
    return states


def width_cuts(block: Block, bins: int) -> Floats:
    """(features, bins − 1) of inner edges, min + k · (max − min) / bins; infinite for a constant.

    They are nudged where needed, so that they reproduce `width_bins` exactly.
    """
    summary = block.summary
    share = np.arange(1, bins) / bins
    edges = summary.low[:, None] * (1 - share) + summary.high[:, None] * share
    edges = round_noise(edges, summary.magnitude[:, None])

    states = np.where(np.isnan(block.values), bins, width_bins(block, bins))
    under = tally(states, bins + 1)[0, : bins - 1].cumsum(axis=0).T
    below = np.take_along_axis(block.sorted, under - 1, axis=1)
    above = np.take_along_axis(block.sorted, np.minimum(under, block.rows - 1), axis=1)
    edges = np.clip(edges, np.nextafter(below, above), above)
    edges[summary.constant] = np.inf
    return edges
