"""What the evidence says of a table: EV, p and q, and whose gaps follow the class."""

from collections.abc import Sequence

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask, first_rows
from immanqt.core.block import Block, block_of, map_blocks
from immanqt.core.classes import Classes
from immanqt.core.counts import Codes, count
from immanqt.core.dataset import Dataset
from immanqt.core.evidence.moderation import MOST_UNITS
from immanqt.core.evidence.views import Views, log_p_of_table
from immanqt.core.study import Study
from immanqt.core.targets import Targets
from immanqt.core.task import Task

ALPHA = 0.05  # the share of false findings that is put up with


def evidence(data: Dataset, features: Ints, classes: Classes, task: Task) -> Floats:
    """Each feature's EV in bits. Every row must have a class."""
    return evidence_for_each(data, features, Study.of(data, classes), [classes], task)[:, 0]


def evidence_for_each(
    data: Dataset, features: Ints, study: Study, targets: Sequence[Classes], task: Task
) -> Floats:
    """Features × targets of EV, for scrambles of a target within its study."""
    views = Views.of(Targets.of(list(map(study.unit_classes, targets))), study.blocks)
    numeric = features[~data.nominal[features]]
    if views.targets.codes.shape[1] <= MOST_UNITS and numeric.size:
        views = views.moderated(study.unit_block(block_of(data, numeric)))
    bits, classes = np.empty((len(features), len(targets))), targets[0]
    cells = max(2 * data.rows, 16 * classes.count, 3 * classes.count * len(targets))
    for nominal in (False, True):
        own = np.flatnonzero(data.nominal[features] == nominal)
        states = [len(data.categories[c]) for c in features[own].tolist()] if nominal else []
        for places, part in map_blocks(
            lambda block: views.evidence(study.unit_block(block)),
            data,
            features[own],
            task,
            max(cells, classes.count * max(states, default=0) * len(targets)),
        ):
            bits[own[places]] = part
    return bits


def p_of(bits: Floats) -> Floats:
    return np.exp2(-np.minimum(bits, 1020))


def q_values(p: Floats, others: int = 0) -> Floats:
    """Benjamini and Hochberg's adjustment, with so many `others` tried too. NaN takes no part."""
    order = np.argsort(p)[: np.sum(~np.isnan(p))][::-1]
    q = np.full(len(p), np.nan)
    shares = p[order] * (len(order) + others) / np.arange(len(order), 0, -1)
    q[order] = np.minimum(np.minimum.accumulate(shares), 1)
    return q


def chance_bits(tried: float) -> float:
    """The EV that the best of so many features reaches by luck once in twenty tables."""
    return float(np.log2(max(tried, 1) / ALPHA))


def gaps_follow_class(data: Dataset, classes: Classes, task: Task) -> Mask:
    """For each feature, whether its being missing is itself a finding."""
    gaps = data.summary.missing[data.features]
    holed = np.flatnonzero((gaps > 0) & (gaps < data.rows))
    follows = np.zeros(len(gaps), bool)
    if holed.size:
        study, p = Study.of(data, classes), np.empty(len(holed))
        rows = slice(None) if study.units is None else first_rows(study.units)

        def log_p(block: Block) -> Floats:
            marks = Codes(np.isnan(block.values[:, rows]).view(np.uint8), 2)
            return log_p_of_table(count(marks, classes.codes[rows], classes.count))

        for places, part in map_blocks(log_p, data, data.features[holed], task):
            p[places] = np.exp(part)
        follows[holed] = q_values(p) <= ALPHA
    return follows
