"""Tails of distributions as natural logarithms, which do not underflow, and normal quantiles."""

import math
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from immanqt.core.arrays import Array, Floats, Ints

_ENDLESS = 1e9  # degrees of freedom at which F is chi-squared over its own
_ROOTS = np.linspace(0, 8, 400)  # of df₁ · F, where the tail is tabulated


def log_f_tail(explained: Floats, residual: Floats, df1: ArrayLike, df2: ArrayLike) -> Floats:
    """ln P(F > (explained / df1) / (residual / df2)), element by element.

    It is 0 where nothing is explained or there is no degree of freedom. A residual of 0 counts
    as rounding error, so the result is always finite.
    """
    explained, residual, a, b = np.broadcast_arrays(explained, residual, df2, df1)
    usable = (explained > 0) & (a > 0) & (b > 0)
    odds = np.maximum(residual[usable] / explained[usable], 1e-15)
    a, b = a[usable] / 2, b[usable] / 2
    log_x, log_y = -np.log1p(1 / odds), -np.log1p(odds)
    front = a * log_x + b * log_y + _log_gamma(a + b) - _log_gamma(a) - _log_gamma(b)
    far = odds < (a + 1) / (b + 1)  # where the fraction converges; elsewhere 1 − p does
    a, b, x = np.where(far, a, b), np.where(far, b, a), np.exp(np.where(far, log_x, log_y))
    tail = front + np.log(_beta_fraction(a, b, x) / a)
    result = np.zeros(usable.shape)
    result[usable] = np.where(far, tail, np.log1p(-np.exp(np.minimum(tail, -1e-9))))
    return result


def tabulated_log_f_tail(
    explained: Floats, residual: Floats, df1: ArrayLike, df2: ArrayLike
) -> Floats:
    """The same to about 1e-4, and far quicker where many tests share their degrees of freedom."""
    a, b = np.broadcast_arrays(df1, df2)
    (firsts, first), (seconds, second) = _levels(a), _levels(b)
    if len(firsts) * len(seconds) * len(_ROOTS) > explained.size:
        return log_f_tail(explained, residual, df1, df2)
    table = log_f_tail(np.square(_ROOTS), seconds[:, None], firsts[:, None, None], seconds[:, None])
    spots = np.sqrt(np.maximum(explained * b, 0) / np.maximum(residual, 1e-200)) / _ROOTS[1]
    beyond = spots >= len(_ROOTS) - 1
    spots[beyond] = 0
    steps = spots.astype(np.intp)
    places = steps + (first * len(seconds) + second) * len(_ROOTS)
    low = table.take(places)
    result: Floats = low + (spots - steps) * (table.take(places + 1) - low)
    parts = (np.broadcast_to(part, beyond.shape)[beyond] for part in (explained, residual, a, b))
    result[beyond] = log_f_tail(*parts)
    return result


def _levels(numbers: Array) -> tuple[Floats, Ints]:
    """Every whole number from the least to the greatest, and each number's place among them."""
    least = numbers.min()
    return np.arange(least, numbers.max() + 1.0), (numbers - least).astype(np.intp)


def log_chi2_tail(statistic: Floats, df: ArrayLike, *, tabulated: bool = False) -> Floats:
    tail = tabulated_log_f_tail if tabulated else log_f_tail
    return tail(statistic, np.array(_ENDLESS), df, _ENDLESS)


def _log_gamma(values: Floats) -> Floats:
    distinct, places = np.unique(values, return_inverse=True)
    return np.array([math.lgamma(value) for value in distinct.tolist()])[places]


def _beta_fraction(a: Floats, b: Floats, x: Floats) -> Floats:
    """The incomplete beta function's continued fraction, by Lentz's method."""
    left: Ints = np.arange(len(x))  # those that have not converged
    result, c, d = np.empty(len(x)), np.ones_like(x), 1 / (1 - (a + b) * x / (a + 1))
    value = d.copy()
    for m in range(1, 2000):
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        for term in (even, odd):
            c, d = 1 + term / c, 1 / (1 + term * d)
            value *= c * d
        result[left] = value
        going = np.abs(c * d - 1) > 1e-12
        if not going.any():
            break
        if going.mean() < 0.5:
            left = left[going]
            a, b, x, c, d, value = (part[going] for part in (a, b, x, c, d, value))
    return result


def normal_quantiles(shares: Floats) -> Floats:
    """Φ⁻¹ of shares strictly between 0 and 1, good to about 1e-6."""
    lower: Floats = np.interp(np.minimum(shares, 1 - shares), *_normal_table())
    return np.where(shares > 0.5, -lower, lower)


@cache
def _normal_table() -> tuple[Floats, Floats]:
    z = np.linspace(-7, 0, 5601)
    return np.array([math.erfc(-each / math.sqrt(2)) / 2 for each in z.tolist()]), z
