"""Supervised measures from beyond IMMAN."""

from functools import partial

import numpy as np

from immanqt.core.arrays import Floats, ratio
from immanqt.core.block import Block
from immanqt.core.classes import Classes
from immanqt.core.correlation import pearson, ranked
from immanqt.core.counts import Counts, denoised
from immanqt.core.measures.measure import (
    Better,
    CountMeasure,
    Group,
    Problem,
    TableMeasure,
    Tuning,
    ValueMeasure,
)
from immanqt.core.measures.relief import relieff
from immanqt.core.messages import N_, InputError


def _gini_decrease(counts: Counts, _: Tuning) -> Floats:
    """G(C) − Σ pᵢ G(C in state i), with G = 1 − Σ (class share)²; 0 if nothing was counted."""
    within = ratio(np.square(counts.joint).sum(axis=0), counts.states).sum(axis=0)
    overall = ratio(np.square(counts.classes).sum(axis=0), counts.present)
    return denoised(ratio(within - overall, counts.present))


def _anova(block: Block, problem: Problem) -> Floats:
    """F = (between / (k − 1)) / (within / (m − k)), of sums of squares over m values in k classes.

    It is 0 for a constant, for one class, and where m = k. Otherwise it is infinite where the
    classes differ but none varies within itself.
    """
    assert problem.classes
    members = problem.classes.memberships()
    sizes = ~np.isnan(block.values) @ members if block.has_gaps else members.sum(axis=0)[None]
    means = ratio(block.centred @ members, sizes)
    between = (sizes * means * means).sum(axis=1)
    residuals = np.where(np.isnan(block.values), 0, block.centred - means @ members.T)
    within, groups = np.einsum("ij,ij->i", residuals, residuals), np.count_nonzero(sizes, axis=1)
    f = denoised(ratio(between * (block.present - groups), within * (groups - 1)))
    return np.where((within < 1e-24 * between) & (groups > 1) & (block.present > groups), np.inf, f)


def _outcome(classes: Classes | None) -> Floats:
    """The uncut target, or 0 and 1 for two classes in alphabetical order."""
    assert classes
    if classes.numbers is not None:
        return classes.numbers
    if classes.count != 2:
        raise InputError(
            "CORR and SPEARMAN need a numeric target or two classes, but there are {count}.",
            count=classes.count,
        )
    return np.asarray(classes.codes == classes.later, float)


def _correlation(block: Block, problem: Problem) -> Floats:
    return denoised(pearson(block, Block.of(_outcome(problem.classes)[None]))[:, 0])


def _spearman(block: Block, problem: Problem) -> Floats:
    """Pearson's r of the ranks, over each feature's present rows; 0 if either side is constant."""
    outcome, ranks = _outcome(problem.classes), ranked(block)
    if not block.has_gaps:
        return denoised(pearson(ranks, ranked(Block.of(outcome[None])))[:, 0])
    # The target is ranked among the rows where each feature is present.
    a, b = (
        ranks.centred,
        ranked(Block.of(np.where(np.isnan(block.values), np.nan, outcome))).centred,
    )
    ab, aa, bb = (np.einsum("ij,ij->i", *pair) for pair in ((a, b), (a, a), (b, b)))
    return denoised(ratio(ab, np.sqrt(aa * bb)))


_counted = partial(CountMeasure, supervised=True, group=Group.MORE)
_numeric = partial(ValueMeasure, supervised=True, group=Group.MORE, nominal=False)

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
        function=_correlation,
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
        function=relieff,
    ),
)
