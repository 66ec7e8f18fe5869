"""A block's values as small whole numbers, under any scheme."""

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints
from immanqt.core.binning.cuts import Cuts, apply_cuts, midpoints
from immanqt.core.binning.frequency import frequency_boundaries
from immanqt.core.binning.schemes import Kind, Scheme
from immanqt.core.binning.supervised import caim_boundaries, mdl_boundaries
from immanqt.core.binning.width import width_bins, width_cuts
from immanqt.core.block import Block, map_blocks
from immanqt.core.counts import Codes as Codes
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError
from immanqt.core.task import Task


def encode(block: Block, scheme: Scheme, groups: Ints | None = None) -> Codes:
    """The states of a block under a scheme. A nominal feature keeps its categories.

    `groups` is (rows,) of classes, −1 for none; only supervised schemes use it, and they refuse
    to work without. A constant numeric feature is all in state 0.
    """
    if block.nominal:
        return _codes(block, block.values, int(np.nan_to_num(block.summary.high).max()) + 1)
    bins = scheme.bins(block.rows)
    if bins and scheme.kind is Kind.WIDTH:
        return width_codes(block, bins)
    if scheme.kind is Kind.RAW:
        states = _running_sum(block.order, block.boundaries)
        return _codes(block, states, int(states.max()) + 1)
    return cut_codes(block, cut_matrix(block, scheme, groups), bins)


def cut_codes(block: Block, cuts: Floats, asked: int | None = None) -> Codes:
    """The codes of intervals closed on the right, from (features, cuts) padded with infinity."""
    return _codes(block, apply_cuts(cuts, block.values), cuts.shape[1] + 1, asked)


def encode_table(
    data: Dataset, columns: Ints, scheme: Scheme, groups: Ints | None, task: Task
) -> Codes:
    """`encode` for these columns: one C-ordered (columns, rows) matrix, with one code for a gap."""
    parts = map_blocks(lambda block: encode(block, scheme, groups), data, columns, task)
    size = max((codes.size for _, codes in parts), default=1)
    states = np.empty((len(columns), data.rows), np.min_scalar_type(size))
    for places, codes in parts:
        own = codes.states.astype(states.dtype, copy=False)
        states[places] = own if codes.size == size else np.where(own == codes.size, size, own)
    return Codes(states, size)


def width_codes(block: Block, bins: int | Ints) -> Codes:
    """Equal-width codes, with one number of bins or one for each feature.

    With over twice as many bins as rows, each run of empty bins shrinks to one. Memory then
    follows the row count, and bins that were not neighbours still are not.
    """
    states = width_bins(block, bins)
    size = int(np.max(bins))
    if size > 2 * block.rows:
        states[np.isnan(block.values)] = size
        order = np.argsort(states, axis=1)
        steps = np.diff(np.take_along_axis(states, order, axis=1), axis=1)
        states = _running_sum(order, np.minimum(steps, 2).astype(np.uint8))
        size = int(states.max()) + 1
    return _codes(block, states, size, bins)


def fit_cuts(block: Block, scheme: Scheme, groups: Ints | None = None) -> Cuts:
    """The cuts of a block's first feature."""
    return Cuts.unpadded(cut_matrix(block, scheme, groups)[0], scheme.closed)


def cut_matrix(block: Block, scheme: Scheme, groups: Ints | None = None) -> Floats:
    """(features, cuts) of a numeric block, rising and padded with infinity.

    Closed on the side of `scheme.closed`, they part the rows as `encode` does. A constant has none.
    """
    if scheme.supervised:
        return _supervised_cuts(block, scheme, groups)
    bins = scheme.bins(block.rows)
    if bins is None:
        return midpoints(block.sorted, block.boundaries)
    if scheme.kind is Kind.WIDTH:
        return width_cuts(block, bins)
    return midpoints(block.sorted, frequency_boundaries(block, bins))


def _supervised_cuts(block: Block, scheme: Scheme, groups: Ints | None) -> Floats:
    if groups is None:
        raise InputError(
            "The scheme {scheme} needs classes, so it cannot be used here.", scheme=str(scheme)
        )
    if not (labelled := groups >= 0).all():
        block, groups = Block.of(block.values[:, labelled]), groups[labelled]
    if scheme.text == "caim":
        return midpoints(block.sorted, caim_boundaries(block, groups))
    return midpoints(block.sorted, mdl_boundaries(block, groups, weka=scheme.text == "mdl-weka"))


def _running_sum(order: Ints, steps: Array) -> Ints:
    """States that start at 0 and rise by `steps` along each feature's sorted order."""
    states = np.zeros(order.shape, np.intp)
    np.put_along_axis(states, order[:, 1:], steps.cumsum(axis=1), axis=1)
    return states


def _codes(block: Block, states: Array, size: int, asked: int | Ints | None = None) -> Codes:
    with np.errstate(invalid="ignore"):  # gaps are cast to anything, then overwritten
        narrow = states.astype(np.min_scalar_type(size), copy=False)
    if block.has_gaps:
        gaps = np.isnan(block.values).view(np.uint8)
        narrow += (size - narrow) * gaps  # several times quicker than a masked assignment
    return Codes(narrow, size, asked)
