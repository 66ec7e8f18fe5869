"""Supervised measures from beyond IMMAN."""

from functools import partial

import numpy as np

from immanqt.core.arrays import Floats, ratio
from immanqt.core.block import Block
from immanqt.core.correlation import pearson, ranked
from immanqt.core.counts import Counts, denoised
from immanqt.core.measures.measure import (
    Better,
    CountMeasure,
    Group,
    TableMeasure,
    TargetMeasure,
    Tuning,
)
from immanqt.core.measures.relief import relieff
from immanqt.core.messages import N_
from immanqt.core.targets import Targets


def _gini_decrease(counts: Counts, _: Tuning) -> Floats:
    """G(C) − Σ pᵢ G(C in state i), with G = 1 − Σ (class share)²; 0 if nothing was counted."""
    within = ratio(np.square(counts.joint).sum(axis=0), counts.states).sum(axis=0)
    overall = ratio(np.square(counts.classes).sum(axis=0), counts.present)
    return denoised(ratio(within - overall, counts.present))


def _anova(block: Block, targets: Targets) -> Floats:
    """F = (between / (k − 1)) / (within / (m − k)), of sums of squares over m values in k classes.

    It is 0 for a constant, for one class, and where m = k. Otherwise it is infinite where the
    classes differ but none varies within itself.
    """
    members, values = targets.members.transpose(0, 2, 1), block.centred
    sizes = ~np.isnan(block.values) @ members if block.has_gaps else targets.sizes[:, None]
    sums = values @ members
    means = ratio(sums, sizes)
    between = np.einsum("kft,kft->ft", sums, means)
    within = np.einsum("ij,ij->i", values, values)[:, None] - between
    feature, target = np.nonzero(within < 1e-3 * between)  # too many digits were lost
    fitted = means[targets.codes[target], feature[:, None], target[:, None]]
    residuals = np.where(np.isnan(block.values[feature]), 0, values[feature] - fitted)
    within[feature, target] = np.einsum("ij,ij->i", residuals, residuals)
    groups, present = np.count_nonzero(sizes, axis=0), block.present[:, None]
    f = denoised(ratio(between * (present - groups), within * (groups - 1)))
    return np.where((within < 1e-24 * between) & (groups > 1) & (present > groups), np.inf, f)


def _spearman(block: Block, targets: Targets) -> Floats:
    """Pearson's r of the ranks, over each feature's present rows; 0 if either side is constant."""
    ranks = ranked(block)
    found = pearson(ranks, targets.ranked_outcomes)
    holed = np.flatnonzero(block.summary.missing)
    if holed.size and targets.numbers is not None:  # the target is ranked in those rows alone
        a, gaps = ranks.centred[holed], np.isnan(block.values[holed])
        for column, numbers in zip(found.T, targets.numbers, strict=True):
            b = ranked(Block.of(np.where(gaps, np.nan, numbers))).centred
            ab, aa, bb = (np.einsum("ij,ij->i", *pair) for pair in ((a, b), (a, a), (b, b)))
            column[holed] = ratio(ab, np.sqrt(aa * bb))
    return denoised(found)


_counted = partial(CountMeasure, supervised=True, group=Group.MORE)
_numeric = partial(TargetMeasure, supervised=True, group=Group.MORE, nominal=False)

STATISTICAL = (
    _counted(
        key="CHI2",
        name=N_("Chi-squared"),
        formula=N_("Σ (observed − expected)² / expected, over states × classes"),
        reference="Pearson",
        maximum=lambda s: s.rows * (min(s.bins, s.classes) - 1),
        function=lambda c, _: c.chi_squared,
    ),
    _counted(
        key="GINI",
        name=N_("Gini impurity decrease"),
        formula=N_("The class's Gini impurity, less its mean within the states"),
        reference="Breiman",
        maximum=lambda s: 1 - 1 / s.classes,
        function=_gini_decrease,
    ),
    _numeric(
        key="ANOVA",
        name=N_("One-way F"),
        formula=N_("Variance between the classes / variance within them"),
        reference="Fisher",
        function=_anova,
    ),
    _numeric(
        key="CORR",
        name=N_("Correlation"),
        formula=N_("Pearson's r with the uncut target, or with two classes"),
        better=Better.FAR,
        reference="Pearson",
        maximum=lambda _: 1,
        function=lambda block, targets: denoised(pearson(block, targets.outcomes)),
    ),
    _numeric(
        key="SPEARMAN",
        name=N_("Rank correlation"),
        formula=N_("Spearman's ρ with the uncut target, or with two classes"),
        better=Better.FAR,
        reference="Spearman",
        maximum=lambda _: 1,
        function=_spearman,
    ),
    TableMeasure(
        key="RELIEFF",
        name=N_("ReliefF"),
        formula=N_(
            "Mean difference from the 10 nearest misses, less that from the 10 nearest hits"
        ),
        supervised=True,
        group=Group.MORE,
        reference="Kononenko",
        maximum=lambda _: 1,
        function=lambda problem, task: relieff(problem, problem.targets, task)[:, 0],
        for_each=relieff,
    ),
)
