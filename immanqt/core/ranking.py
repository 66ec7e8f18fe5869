"""Orders, combinations and levels of merits: scores turned so that high is better.

NaN is no score, and comes last.
"""

from collections.abc import Sequence

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask, ratio
from immanqt.core.messages import N_

LEVELS = (N_("high"), N_("medium"), N_("low"))


def slack(value: Floats | float) -> Floats:
    """How far from a score another can be by rounding error alone: 1e-11 · |value| + 1e-14."""
    return 1e-11 * np.minimum(np.abs(value), 1e300) + 1e-14


def at_least(merit: Floats, bound: float) -> Mask:
    return merit >= bound - slack(bound)


def first_best(merit: Floats) -> int:
    """The earliest of the features that tie for the greatest merit. None may be NaN."""
    return int(at_least(merit, merit.max()).argmax())


def tie_groups(merit: Floats) -> Ints:
    """(features,): the number of each one's group of ties, from 0 for the best.

    A merit ties with the next better one if it is within `slack` of it, so ties can chain. NaNs
    tie with each other, in the last group.
    """
    missing = np.isnan(merit)
    key = np.where(missing, np.inf, -merit)
    order = np.argsort(key)
    ordered = key[order]
    groups = np.zeros(len(merit), np.intp)
    groups[order[1:]] = np.cumsum(ordered[1:] > ordered[:-1] + slack(ordered[:-1]))
    return groups


def best_first(merit: Floats) -> Ints:
    """The indices of the features by falling merit. Ties keep their order, and NaNs come last."""
    count = max(len(merit), 1)
    return np.sort(tie_groups(merit) * count + np.arange(len(merit))) % count


def shared_ranks(merit: Floats) -> Ints:
    """Ranks from 1, ties sharing the best of theirs: 1, 2, 2, 4."""
    groups = tie_groups(merit)
    sizes = np.bincount(groups)
    return np.asarray((sizes.cumsum() - sizes + 1)[groups])


def average_ranks(merit: Floats) -> Floats:
    """(features,) of ranks from 1 for the best, ties sharing their average."""
    groups = tie_groups(merit)
    sizes = np.bincount(groups)
    return np.asarray((sizes.cumsum() - (sizes - 1) / 2)[groups])


def combine(merits: Sequence[Floats], weights: Sequence[float], rule: str) -> Floats:
    """One score from several criteria: (criteria, features) → (features,).

    With the weights w scaled to sum to 1, "rank" is Σ w · rank, where low is better; "geometric"
    is Π sʷ, "mean" Σ w · s and "median" the weighted median of s, with s each criterion's merits
    scaled to 0..1. A missing score counts as the worst. A feature with no score at all gets NaN.
    """
    scored = np.asarray(~np.isnan(merits).all(axis=0))
    shares = np.asarray(weights) / np.sum(weights)
    combined = np.full(len(scored), np.nan)
    if rule == "rank":
        combined[scored] = shares @ [average_ranks(merit[scored]) for merit in merits]
        return combined
    scaled = np.array([_scaled(merit[scored]) for merit in merits])
    if rule == "median":
        combined[scored] = _weighted_median(scaled, shares)
    else:
        geometric = rule == "geometric"
        combined[scored] = np.prod(scaled.T**shares, axis=1) if geometric else shares @ scaled
    return combined


def _weighted_median(scores: Floats, shares: Floats) -> Floats:
    """The mean of the middle of each feature's scores, laid end to end as long as their shares.

    The middle is as long as an average share, so equal weights give the ordinary median, and a
    change of weight never makes a score jump.
    """
    order = np.argsort(scores, axis=0)
    ends, half = shares[order].cumsum(axis=0), 0.5 / len(shares)
    inside = np.diff(ends.clip(0.5 - half, 0.5 + half), axis=0, prepend=0.5 - half)
    return np.asarray((np.take_along_axis(scores, order, axis=0) * inside).sum(axis=0) / (2 * half))


def _scaled(merit: Floats) -> Floats:
    """(merit − min) / (max − min) by the finite merits, or 1 if they all tie. NaN is 0."""
    known = merit[np.isfinite(merit)]
    low, high = (known.min(), known.max()) if known.size else (0.0, 0.0)
    above = np.where(merit <= low + slack(low), 0, merit - low)
    scaled = ratio(above, high - low) if high - low > slack(high) else np.ones(len(merit))
    return np.where(np.isnan(merit), 0, np.minimum(scaled, 1))


def levels(merit: Floats, rule: str = "means") -> Ints:
    """(features,): each one's index in `LEVELS`, or −1 without a score.

    "means": split at the mean; high from the mean of the upper part, low up to that of the lower.
    "deviation": the bounds are the mean ± one standard deviation. If all tie, all are medium.
    """
    result = np.where(np.isnan(merit), -1, 1)
    known = merit[np.isfinite(merit)]
    upper = at_least(known, known.mean() if known.size else 0)
    if upper.all():
        return result
    if rule == "means":
        top, bottom = known[upper].mean(), known[~upper].mean()
    else:
        top, bottom = known.mean() + known.std(), known.mean() - known.std()
    result[at_least(-merit, -bottom)] = 2
    result[at_least(merit, top)] = 0
    return result
