"""In a tiny study, a feature borrows the variance of others at its level (Smyth, 2004).

Three samples a class cannot tell a feature's own variance, but thousands of genes tell the usual
one. The more their variances differ, the less is borrowed.
"""

import math
from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats, Ints

MOST_UNITS = 12  # with more independent rows, little is gained
FEWEST_FEATURES = 50
_EACH_LEVEL, _MOST_LEVELS = 200, 20  # features, and levels
_MOST_BORROWED = 20  # degrees of freedom


@dataclass(frozen=True, eq=False)
class Prior:
    """The usual ln variance at some `levels` of the mean, (levels, targets), and the degrees of
    freedom that it is worth for each target."""

    levels: Floats
    log_variances: Floats
    worth: Ints

    @staticmethod
    def fit(means: Floats, log_variances: Floats, free: Ints) -> "Prior":
        """By moments, from (features, targets) of residual variances with `free` degrees each."""
        count = min(max(len(means) // _EACH_LEVEL, 1), _MOST_LEVELS)
        groups = np.array_split(np.argsort(means, kind="stable"), count)
        own = [log_variances[group] for group in groups]
        own = [np.maximum(each, np.median(each, axis=0) - 12) for each in own]  # as 0 has no log
        bias, scatter = _log_moments(free)
        excess = np.mean([each.var(axis=0, ddof=1) for each in own], axis=0) - scatter
        allowed = _log_moments(np.arange(1, _MOST_BORROWED + 1))[1]
        worth = np.sum(allowed[:, None] >= excess, axis=0) * (free > 0)
        usual = np.array([each.mean(axis=0) for each in own]) - bias + _log_moments(worth)[0]
        return Prior(np.array([np.median(means[group]) for group in groups]), usual, worth)

    def squares(self, means: Floats, log_units: Floats) -> Floats:
        """(features, targets) to add to residual sums of squares that are in these units."""
        usual = np.transpose([np.interp(means, self.levels, each) for each in self.log_variances.T])
        return np.asarray(self.worth * np.exp(np.minimum(usual - 2 * log_units[:, None], 200)))


def _log_moments(free: Ints) -> tuple[Floats, Floats]:
    """The mean and the variance of ln(χ² / df): digamma and trigamma, by differences."""
    half, step = np.maximum(free, 1) / 2, 1e-3
    low, middle, high = (np.vectorize(math.lgamma)(half + k * step) for k in (-1, 0, 1))
    return (high - low) / (2 * step) - np.log(half), (high - 2 * middle + low) / step**2
