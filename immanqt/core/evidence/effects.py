"""In which class a feature is higher, and by how much."""

import numpy as np

from immanqt.core.arrays import Floats, Ints, ratio
from immanqt.core.block import Block, map_blocks
from immanqt.core.classes import Classes
from immanqt.core.correlation import pearson
from immanqt.core.counts import denoised
from immanqt.core.dataset import Dataset
from immanqt.core.evidence.contrast import centred_within
from immanqt.core.study import Study
from immanqt.core.task import Task


def effects(data: Dataset, features: Ints, classes: Classes, task: Task) -> tuple[Ints, Floats]:
    """Each feature's class of highest mean, or −1, and its difference, or NaN if it is nominal.

    With two classes that is the mean of the positive one less the other's; with
    more, the highest mean less the lowest. For a continuous target it is Pearson's r. Within
    blocks, the means are those of a model in which each block has a level of its own.
    """
    study = Study.of(data, classes)
    blocks = (
        study.blocks if study.units is None or study.blocks is None else study.blocks[study.units]
    )
    members = classes.memberships()
    within = None if blocks is None else np.linalg.pinv(centred_within(members.T, None, blocks)[0])
    target = None
    if classes.continuous and classes.numbers is not None:
        target = _aligned(Block.of(classes.numbers[None]), blocks)

    def of(block: Block) -> tuple[Ints, Floats]:
        aligned = _aligned(block, blocks)
        sizes = ~np.isnan(block.values) @ members if block.has_gaps else classes.sizes
        means = ratio(block.centred @ members, sizes)
        if within is not None:
            means = np.nan_to_num(aligned.values) @ within
        means = np.where(sizes > 0, means, np.nan)
        difference = np.fmax.reduce(means, axis=1) - np.fmin.reduce(means, axis=1)
        higher = np.where(difference > 1e-12, np.nan_to_num(means, nan=-np.inf).argmax(axis=1), -1)
        if target:
            return higher, denoised(pearson(aligned, target)[:, 0])
        if classes.count == 2:
            difference *= np.where(higher == classes.positive, 1, -1)
        with np.errstate(over="ignore"):
            return higher, denoised(difference) * 2 * (
                block.summary.high / 2 - block.summary.low / 2
            )

    higher, difference = np.full(len(features), -1), np.full(len(features), np.nan)
    numeric = np.flatnonzero(~data.nominal[features])
    for places, part in map_blocks(of, data, features[numeric], task):
        higher[numeric[places]], difference[numeric[places]] = part
    return higher, difference


def _aligned(block: Block, blocks: Ints | None) -> Block:
    """The block in units of its range, less the mean of each block of rows."""
    if blocks is None:
        return block
    known = ~np.isnan(block.values)
    return Block.of(np.where(known, centred_within(block.centred, known, blocks)[0], np.nan))
