"""Distance entropy, in time linear in the row count.

The binary entropy of a distance d is −d log d − (1 − d) log(1 − d). On 0..1, −d log d is fitted
by a line and a few dozen exponentials, and an exponential's sum over pairs of sorted values
needs no pairs. Features with few distinct values are quicker summed directly.
"""

from functools import cache

import numpy as np

from immanqt.core.arrays import Floats, xlog2x
from immanqt.core.block import Block

_FEW_VALUES = 128  # distinct values
_RATES = np.geomspace(0.5, 1e10, 50)
# Where an outlier squeezes the other values together, the score is too small for the fit's
# absolute error. Such a feature is summed directly while that is affordable.
_SMALL_SCORE, _MOST_DIRECT_VALUES = 1e-2, 4096


def distance_entropy(block: Block) -> Floats:
    """(features,) of Σ h(|zᵢ − zⱼ|) in bits, over ordered pairs of present values.

    z is the feature scaled to 0..1, and h the binary entropy. As h(0) = h(1) = 0, a feature with at
    most two distinct values scores 0.
    """
    values, weights = _distinct_values(block)
    scores = np.zeros(len(values))
    distinct = block.distinct
    many = distinct > _FEW_VALUES
    if many.any():
        scores[many] = _fitted_sum(values[many], weights[many])
    squeezed = (scores < _SMALL_SCORE * block.present**2.0) & (distinct <= _MOST_DIRECT_VALUES)
    size_class = np.frexp(distinct - 1)[1] * (squeezed & (distinct > 2))
    for size in np.flatnonzero(np.bincount(size_class)[1:]) + 1:  # like sizes share padding
        alike = size_class == size
        width = distinct[alike].max()
        scores[alike] = _direct_sum(values[alike, :width], weights[alike, :width])
    return 2 * np.maximum(scores, 0)


def _distinct_values(block: Block) -> tuple[Floats, Floats]:
    """Distinct scaled values and their counts: (features, most distinct), padded with 1 and 0."""
    starts = np.column_stack([block.present > 0, block.boundaries])
    slots = np.arange(max(block.distinct.max(), 1)) < block.distinct[:, None]
    values = np.ones(slots.shape)
    values[slots] = Block(block.sorted, block.summary).unit[starts]
    first = np.repeat(block.present[:, None], slots.shape[1] + 1, axis=1)
    first[:, :-1][slots] = np.nonzero(starts)[1]
    return values, np.diff(first, axis=1).astype(float)


def _direct_sum(values: Floats, weights: Floats) -> Floats:
    """(features,) of Σ wᵢ wⱼ h(zⱼ − zᵢ) over i < j, in time quadratic in the distinct values."""
    z, w = np.ascontiguousarray(values.T), np.ascontiguousarray(weights.T)
    total = np.zeros(len(values))
    for lag in range(1, len(z)):
        distance = z[lag:] - z[:-lag]
        bits = xlog2x(distance)
        bits += xlog2x(1 - distance)
        bits *= w[lag:]
        total -= np.einsum("ij,ij->j", bits, w[:-lag])
    return total


@cache
def _coefficients() -> Floats:
    """c such that −d log₂ d ≈ c₀ d + Σ cₖ (1 − exp(−rateₖ d)), closest near 0 and 1."""
    near = np.geomspace(1e-11, 0.5, 700)
    d = np.concatenate([near, np.linspace(0.1, 1, 300)])
    basis = np.column_stack([d, -np.expm1(-np.outer(d, _RATES)) / _RATES])
    weight = 1 / (np.minimum(d, 1 - d) + 1e-3)
    fit = np.linalg.lstsq(basis * weight[:, None], -xlog2x(d) * weight, rcond=1e-15)[0]
    return np.asarray(fit / np.append(1, _RATES))


def _fitted_sum(values: Floats, weights: Floats) -> Floats:
    """`_direct_sum` by the fit of `_coefficients`, in linear time."""
    z, w = np.ascontiguousarray(values.T), np.ascontiguousarray(weights.T)
    gaps, rest = np.diff(z, axis=0, append=z[-1:]), 1 - z[1:]
    pairs = (w.sum(axis=0) ** 2 - (w * w).sum(axis=0)) / 2
    slope, *coefficients = _coefficients()
    total = slope * pairs  # d + (1 − d) is 1 for every pair
    for rate, coefficient in zip(_RATES, coefficients, strict=True):
        # 1 − d = zᵢ + (1 − zⱼ) for i < j, so that half separates into a cumulative sum.
        lower = np.cumsum(_decay(z[:-1], rate) * w[:-1], axis=0)
        far = np.einsum("ij,ij,ij->j", lower, _decay(rest, rate), w[1:])
        total += coefficient * (2 * pairs - far - _pair_sum(w, _decay(gaps, rate)))
    return np.asarray(total)


def _decay(distance: Floats, rate: float) -> Floats:
    exponent = np.maximum(distance * -rate, -50)  # keeps exp off its slow path for underflow
    return np.exp(exponent, out=exponent)


def _pair_sum(weights: Floats, decay: Floats) -> Floats:
    """Σ over i < j of wᵢ wⱼ times the decays from i up to j, by merging neighbouring runs.

    A run keeps its weight as seen from its own start, and as seen from the next run's start.
    """
    own, carried = weights, weights * decay
    total = np.zeros(weights.shape[1])
    while len(own) > 1:
        if len(own) % 2:
            own, carried, decay = (np.vstack([a, 0 * a[:1]]) for a in (own, carried, decay))
        total += np.einsum("ij,ij->j", carried[::2], own[1::2])
        own = own[::2] + decay[::2] * own[1::2]
        carried = carried[1::2] + decay[1::2] * carried[::2]
        decay = decay[::2] * decay[1::2]
    return total
