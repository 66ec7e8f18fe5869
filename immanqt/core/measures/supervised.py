"""Measures of how well a feature tells classes apart.

Each takes `Counts` and gives (features,). Classes with no value for the feature are skipped;
with fewer than two left, every score is 0.
"""

from functools import partial
from math import log2

import numpy as np

from immanqt.core.arrays import Floats, ratio
from immanqt.core.counts import Counts, denoised, entropy
from immanqt.core.measures.measure import BITS, Better, CountMeasure, Group, Tuning
from immanqt.core.messages import N_

_measure = partial(CountMeasure, supervised=True)


def _mean_class_entropy(counts: Counts) -> Floats:
    """The plain mean of H(X within a class), over the classes that have a value."""
    within = entropy(counts.joint.swapaxes(0, 1))
    return ratio(within.sum(axis=0), np.count_nonzero(counts.classes, axis=0))


def _differential(counts: Counts, _: Tuning) -> Floats:
    """dSE = H(X) − mean H(Pₖ), with Pₖ class k's distribution. It can be negative."""
    return denoised(counts.entropy - _mean_class_entropy(counts))


def _balanced_gain(counts: Counts, _: Tuning) -> Floats:
    """MIDSE = H(mean Pₖ) − mean H(Pₖ): the information gain if all classes were of one size."""
    mixture = (counts.joint / np.maximum(counts.classes, 1)[:, None]).sum(axis=0)
    return denoised(entropy(mixture) - _mean_class_entropy(counts))


def _jeffreys(counts: Counts, tuning: Tuning) -> Floats:
    """Σ (pᵢ − qᵢ) log₂(pᵢ / qᵢ), averaged over the pairs of classes.

    In each pair, `tuning.smoothing` is added to both counts of every bin that either class
    occupies, so a bin that only one of them has gives a finite term.
    """
    joint, sizes = counts.joint, counts.classes
    logs = np.log2(joint + tuning.smoothing)
    total = np.zeros(joint.shape[2:])
    for k in range(1, len(joint)):  # class k against all before it
        added = tuning.smoothing * (joint[k] + joint[:k] > 0)
        extra = added.sum(axis=1)
        p = ratio(joint[k] + added, (sizes[k] + extra)[:, None])
        q = ratio(joint[:k] + added, (sizes[:k] + extra)[:, None])
        # The normalising constants drop out of the logarithm, because Σ (p − q) = 0.
        divergence = ((p - q) * (logs[k] - logs[:k])).sum(axis=1)
        total += (divergence * (sizes[k] * sizes[:k] > 0)).sum(axis=0)
    groups = np.count_nonzero(sizes, axis=0)
    return denoised(ratio(total, groups * (groups - 1) / 2))


SUPERVISED = (
    _measure(
        key="dSE",
        flatters_noise=True,
        name=N_("Differential entropy"),
        formula=N_("H(pooled counts) − mean of the classes' H"),
        unit=BITS,
        better=Better.FAR,
        maximum=lambda s: log2(s.bins),
        function=_differential,
    ),
    _measure(
        key="sdSE",
        flatters_noise=True,
        name=N_("Standardised differential"),
        formula="dSE / log₂ B",
        better=Better.FAR,
        ranks_like="dSE",
        maximum=lambda _: 1,
        function=lambda c, tuning: ratio(_differential(c, tuning), c.log_bins),
    ),
    _measure(
        key="MIDSE",
        name=N_("Mutual information of dSE"),
        formula=N_("H(mean of the classes' distributions) − mean of the classes' H"),
        unit=BITS,
        maximum=lambda s: log2(min(s.bins, s.classes)),
        function=_balanced_gain,
    ),
    _measure(
        key="JI",
        name=N_("Jeffreys information"),
        formula=N_("Σ (pᵢ − qᵢ) log₂(pᵢ / qᵢ), averaged over pairs of classes"),
        unit=BITS,
        function=_jeffreys,
    ),
    _measure(
        key="IG",
        name=N_("Information gain"),
        formula="H(X) + H(C) − H(X,C)",
        unit=BITS,
        maximum=lambda s: min(log2(s.bins), s.class_entropy),
        function=lambda c, _: c.gain,
    ),
    _measure(
        key="GR",
        flatters_noise=True,
        name=N_("Gain ratio"),
        formula="IG / H(X)",
        reference="Quinlan",
        maximum=lambda _: 1,
        function=lambda c, _: ratio(c.gain, c.entropy),
    ),
    _measure(
        key="SU",
        name=N_("Symmetrical uncertainty"),
        formula="2 · IG / (H(X) + H(C))",
        maximum=lambda _: 1,
        function=lambda c, _: ratio(2 * c.gain, c.entropy + c.class_entropy),
    ),
    _measure(
        key="CAIR",
        name=N_("Interdependence redundancy"),
        formula="IG / H(X,C)",
        group=Group.PRINTED,
        ranks_like="SU",
        maximum=lambda _: 1,
        function=lambda c, _: ratio(c.gain, c.joint_entropy),
    ),
)
