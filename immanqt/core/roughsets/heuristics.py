"""The terms by which RSReduct sorts the features (Caballero and others, 2007)."""

from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from immanqt.core.arrays import Floats, ratio
from immanqt.core.classes import Classes
from immanqt.core.counts import Codes, Counts, tally
from immanqt.core.messages import InputError
from immanqt.core.ranking import best_first
from immanqt.core.roughsets.relation import Relation
from immanqt.core.task import Task, spans

HEURISTICS = {"h1": ("R", "H"), "h2": ("H", "G"), "h3": ("H", "C")}
MOST_SUBSETS = 1_000_000


@dataclass(frozen=True, eq=False)
class Merits:
    """What each feature says about the class on its own."""

    relevance: Floats  # R
    gain: Floats
    gain_ratio: Floats  # G


def merits(codes: Codes, classes: Classes, task: Task) -> Merits:
    """(features,) each of R, the gain I(X;C), and G = I(X;C) / H(X), which is 0 for a constant.

    R = Σ pᵢ · exp(1 − the number of classes in state i), so 1 if no state mixes classes. A gap is a
    state of its own.
    """
    size = codes.size + 1

    def of(span: slice) -> Floats:
        counts = Counts(tally(codes.states[span], size, classes.codes, classes.count))
        purity = np.exp(1.0 - np.count_nonzero(counts.joint, axis=0))
        relevance = (counts.shares * purity).sum(axis=0)
        return np.array([relevance, counts.gain, ratio(counts.gain, counts.entropy)])

    cells = max(len(classes.codes), size * classes.count)
    return Merits(*np.concatenate(task.map(of, spans(len(codes.states), cells)), axis=1))


def joint_relevance(relation: Relation, relevance: Floats, n: int, p: int, task: Task) -> Floats:
    """(features,) of H: the summed quality of the p-subsets of the best n that hold the feature.

    The best are by `relevance`, and any other feature gets 0. n is capped at the number of
    features, and p at n.
    """
    best = best_first(relevance)[:n].tolist()
    p = min(p, len(best))
    count = comb(len(best), p)
    if count > MOST_SUBSETS:
        raise InputError(
            "n = {n} and p = {p} make more than {limit:,} subsets. Lower n or p.",
            n=len(best),
            p=p,
            limit=MOST_SUBSETS,
        )
    sums = np.zeros(relation.width)
    for done, subset in enumerate(combinations(best, p)):
        task.report(done / count)
        sums[list(subset)] += relation.quality(subset)
    return sums


def gain_for_cost(gain: Floats, costs: Floats, formula: str, w: float) -> Floats:
    """C = (2^gain − 1) / (cost + 1)^w after Núñez, or else gain² / cost after Tan and Schlimmer.

    All arrays are (features,), and costs are positive.
    """
    if formula == "nunez":
        return np.asarray((np.exp2(gain) - 1) / (costs + 1) ** w)
    return gain**2 / costs
