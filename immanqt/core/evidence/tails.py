"""Tails of distributions as natural logarithms, which do not underflow, and normal quantiles."""

import math
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from immanqt.core.arrays import Floats, Ints

_ENDLESS = 1e9  # degrees of freedom at which F is chi-squared over its own
_KNOTS, _STEP = 4096, 1 / 256
_FEW_TABLES = 8  # that are worth making however few the tests, since they are kept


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
    """The same to about 1e-9, and far quicker where the tests share their degrees of freedom.

    ln p is smooth in √(df₂ · ln(1 + explained / residual)), so it is read from a table of cubics.
    """
    pairs, pair = np.unique(np.add(df1, np.multiply(df2, 1j)), return_inverse=True)
    if len(pairs) > max(_FEW_TABLES, explained.size // _KNOTS):
        return log_f_tail(explained, residual, df1, df2)
    cubics = np.hstack([_cubics(each.real, each.imag) for each in pairs.tolist()])
    odds = np.maximum(explained, 0) / np.maximum(residual, 1e-15 * explained + 1e-300)
    spots = np.sqrt(np.maximum(df2, 0) * np.log1p(odds)) / _STEP
    knots = np.minimum(spots, _KNOTS - 1).astype(np.intp)
    spots -= knots
    knots += pair * _KNOTS
    result: Floats = cubics[0].take(knots, mode="wrap")
    for terms in cubics[1:]:
        result *= spots
        result += terms.take(knots, mode="wrap")
    if (beyond := (spots > 1) | (odds > 1e14)).any():  # the tail has a corner at a perfect fit
        parts = np.broadcast_arrays(explained, residual, df1, df2)
        result[beyond] = log_f_tail(*(part[beyond] for part in parts))
    return np.minimum(result, 0, out=result)


@lru_cache(maxsize=64)
def _cubics(df1: float, df2: float) -> Floats:
    """4 × knots: the cubic through each knot and the next three, from its highest power down."""
    roots = np.arange(_KNOTS + 3) * _STEP
    odds = np.expm1(np.minimum(np.square(roots) / max(df2, 1), 40))
    values = log_f_tail(odds, np.ones(1), df1, df2)
    first, second, third = (np.diff(values, n)[:_KNOTS] for n in (1, 2, 3))
    return np.array([third / 6, (second - third) / 2, first - second / 2 + third / 3, values[:-3]])


def log_chi2_tail(statistic: Floats, df: ArrayLike) -> Floats:
    return tabulated_log_f_tail(statistic, np.array(_ENDLESS), df, _ENDLESS)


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
        if 2 * np.count_nonzero(going) < len(going):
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
