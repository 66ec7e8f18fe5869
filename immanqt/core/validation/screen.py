"""Which features MDL could cut under which shuffles. Few can, and the rest score 0."""

from math import log, log2

import numpy as np

from immanqt.core.arrays import Mask, ratio
from immanqt.core.binning.supervised import pays
from immanqt.core.block import Block
from immanqt.core.targets import Targets
from immanqt.core.task import Task, spans

MOST_SCREENED = 5  # classes; with more the bound is so loose that cutting outright is quicker


def may_be_cut(block: Block, targets: Targets, task: Task) -> Mask:
    """(features, targets): true wherever either MDL rule accepts a first cut, and seldom elsewhere.

    N · gain is at most χ² / ln 2, and χ² takes no logarithms. So the rule itself is tried only at
    the boundaries whose χ² reaches the least that a cut can cost.
    """
    features, classes = np.arange(len(block.values)), targets.classes.count
    order, rows = block.order, block.present[:, None]
    before = np.arange(1, block.rows + 1, dtype=np.float32)
    candidates = np.maximum(block.distinct - 1, 1)
    kinds = min(log2(3**k - 2) - (k - 2) * log2(k) for k in range(2, max(classes, 2) + 1))
    least = 0.99 * log(2) * (np.log2(candidates)[:, None] + kinds) / (rows + 2)
    bar = np.full(order.shape, np.inf, np.float32)
    bar[:, :-1] = np.where(block.boundaries, (least * before * (rows - before))[:, :-1], np.inf)

    found = np.zeros((len(features), len(targets)), bool)
    for span in spans(len(targets), order.size):
        task.check()
        labels = targets.codes[span].take(order, axis=1)
        running = np.empty((classes, *labels.shape), np.float32)
        running[0] = before
        for code in range(1, classes):
            running[code] = (labels == code).astype(np.int32).cumsum(axis=2)
            running[0] -= running[code]
        totals = running[:, :, features, block.present - 1, None]
        shares = totals / np.maximum(rows, 1, dtype=np.float32)
        surplus = running - shares * before
        weights = ratio(1, shares[..., 0]).astype(np.float32)
        scaled = np.einsum("ktfr,ktf->tfr", np.square(surplus, out=surplus), weights)
        at = np.flatnonzero(scaled >= bar)
        target, feature = divmod(at // block.rows, len(features))
        left = running.reshape(classes, -1)[:, at].astype(np.intp)
        right = totals[:, target, feature, 0].astype(np.intp) - left
        accepted = pays(left, right, candidates[feature])
        found[feature[accepted], span.start + target[accepted]] = True
    return found
