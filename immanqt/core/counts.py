"""The counting kernel, and the entropies that follow from its counts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, ratio, xlog2x

_NOISE = 1e-13  # bits: a difference of entropies this small is rounding error


def entropy(counts: Array) -> Floats:
    """Shannon's entropy in bits, along the first axis: (states, ...) → (...).

    H = log₂ N − Σ nᵢ log₂ nᵢ / N, with N = Σ nᵢ, so counts and shares give the same. It is 0
    where N is 0.
    """
    total = counts.sum(axis=0)
    return ratio(xlog2x(total) - xlog2x(counts).sum(axis=0), total)


def denoised(bits: Floats) -> Floats:
    """The values, with 0 for those that are only rounding error away from it."""
    return np.where(np.abs(bits) < _NOISE, 0.0, bits)


@dataclass(frozen=True, eq=False)
class Codes:
    """`states` is (features, rows) of whole numbers under `size`; a gap is `size` itself.

    `asked` is the number of bins asked for, for all the features or for each, or None where the
    data decide.
    """

    states: Array
    size: int
    asked: int | Ints | None = None


@dataclass(frozen=True, eq=False)
class Counts:
    """`joint` is (classes, states, features): how many rows have that class and state.

    Unsupervised counts have one class. `asked` is as in `Codes`. Entropies are in bits, have the
    shape (features,), and are 0 for a feature with nothing counted. Counts for several groupings
    have those as one more axis, after the features.
    """

    joint: Ints
    asked: int | Ints | None = None

    @cached_property
    def states(self) -> Ints:
        """(states, features), over all classes."""
        return np.asarray(self.joint.sum(axis=0) if len(self.joint) > 1 else self.joint[0])

    @cached_property
    def classes(self) -> Ints:
        """(classes, features), over all states."""
        return np.asarray(self.joint.sum(axis=1))

    @cached_property
    def present(self) -> Ints:
        return np.asarray(self.states.sum(axis=0))

    @cached_property
    def shares(self) -> Floats:
        """(states, features): pᵢ, which sums to 1 unless nothing was counted."""
        return self.states / np.maximum(self.present, 1)

    @cached_property
    def occupied(self) -> Ints:
        return np.asarray(np.count_nonzero(self.states, axis=0))

    @cached_property
    def log_bins(self) -> Floats:
        """log₂ B, with B the bins asked for or else the states occupied; 0 if there are none."""
        return np.log2(np.maximum(self.occupied if self.asked is None else self.asked, 1.0))

    @cached_property
    def entropy(self) -> Floats:
        """H(X)."""
        return entropy(self.states)

    @cached_property
    def class_entropy(self) -> Floats:
        """H(C), among the rows where the feature is present."""
        return entropy(self.classes)

    @cached_property
    def joint_entropy(self) -> Floats:
        """H(X,C)."""
        return entropy(self.joint.reshape(-1, *self.joint.shape[2:]))

    @cached_property
    def gain(self) -> Floats:
        """I(X;C) = H(X) + H(C) − H(X,C)."""
        return denoised(self.entropy + self.class_entropy - self.joint_entropy)

    @cached_property
    def chi_squared(self) -> Floats:
        """Σ (observed − expected)² / expected over states × classes; empty margins add 0."""
        surplus = (self.joint * self.present - self.classes[:, None] * self.states).astype(float)
        by_class = np.einsum("ks...,ks...,s...->k...", surplus, surplus, ratio(1, self.states))
        return ratio(ratio(by_class, self.classes).sum(axis=0), self.present)


def tally(states: Array, size: int, groups: Array | None = None, count: int = 1) -> Ints:
    """How many rows of each group hold each state: (count, size, features).

    `states` is (features, rows), under `size`. `groups` is (rows,), or (features, rows) if each
    feature has its own, under `count`; without it all rows are one group. Neither range is
    checked, so a gap needs a state and every row a group.
    """
    cells = states.astype(np.min_scalar_type(count * size))
    if groups is not None:
        cells += groups.astype(cells.dtype) * cells.dtype.type(size)
    table = np.ascontiguousarray(_histograms(cells, count * size).T)
    return table.reshape(count, size, len(states))


def _histograms(cells: Array, size: int) -> Ints:
    """(features, rows) of cells under `size` → (features, size). May overwrite `cells`.

    Where the table stays small, two rows are counted as one pair, which halves the counting.
    """
    features, rows = cells.shape
    if rows >= max(4 * size * size, 512):
        half = rows // 2
        pairs = cells[:, :half].astype(np.min_scalar_type(size * size))
        pairs *= size
        pairs += cells[:, half : 2 * half]
        both = _histograms(pairs, size * size).reshape(features, size, size)
        table: Ints = np.einsum("fij->fi", both) + np.einsum("fij->fj", both)
        if rows % 2:
            table[np.arange(features), cells[:, -1]] += 1
        return table
    kind = np.min_scalar_type(features * size)
    index = cells.astype(kind, copy=False)
    index += (np.arange(features) * size).astype(kind)[:, None]
    table = np.zeros(features * size, np.intp)
    np.add.at(table, index.ravel(order="K").astype(np.intp), 1)  # `bincount` holds the GIL longer
    return table.reshape(features, size)


def count(codes: Codes, groups: Array | None = None, group_count: int = 1) -> Counts:
    """`tally` without the gaps: `joint` is (group_count, codes.size, features)."""
    return Counts(tally(codes.states, codes.size + 1, groups, group_count)[:, :-1], codes.asked)
