"""The counting kernel, and the entropies that follow from its counts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, ratio, xlog2x

_NOISE = 1e-13  # bits: a difference of entropies this small is rounding error


def entropy(counts: Array) -> Floats:
    """The entropy in bits of counts or shares along the first axis; 0 where there are none."""
    total = counts.sum(axis=0)
    return ratio(xlog2x(total) - xlog2x(counts).sum(axis=0), total)


def denoised(bits: Floats) -> Floats:
    return np.where(np.abs(bits) < _NOISE, 0.0, bits)


@dataclass(frozen=True, eq=False)
class Codes:
    """Features × rows of states under `size`; a gap is `size` itself.

    `asked` is the number of bins asked for, or None where the data decide.
    """

    states: Array
    size: int
    asked: int | Ints | None = None


@dataclass(frozen=True, eq=False)
class Counts:
    """`joint` is classes × states × features, over present values."""

    joint: Ints
    asked: int | Ints | None = None

    @cached_property
    def states(self) -> Ints:
        """States × features."""
        return np.asarray(self.joint.sum(axis=0) if len(self.joint) > 1 else self.joint[0])

    @cached_property
    def classes(self) -> Ints:
        """Classes × features."""
        return np.asarray(self.joint.sum(axis=1))

    @cached_property
    def present(self) -> Ints:
        return np.asarray(self.states.sum(axis=0))

    @cached_property
    def shares(self) -> Floats:
        return self.states / np.maximum(self.present, 1)

    @cached_property
    def occupied(self) -> Ints:
        return np.asarray(np.count_nonzero(self.states, axis=0))

    @cached_property
    def log_bins(self) -> Floats:
        """log2 B, with B the bins asked for or else the states obtained."""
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
        return entropy(self.joint.reshape(-1, self.joint.shape[2]))

    @cached_property
    def gain(self) -> Floats:
        """I(X;C)."""
        return denoised(self.entropy + self.class_entropy - self.joint_entropy)


def tally(states: Array, size: int, groups: Array | None = None, count: int = 1) -> Ints:
    """Groups × states × features: how many rows of each group hold each state under `size`.

    `groups` holds each row's group, for all the features or for each.
    """
    cells = states.astype(np.min_scalar_type(count * size))
    if groups is not None:
        cells += groups.astype(cells.dtype) * cells.dtype.type(size)
    table = np.ascontiguousarray(_histograms(cells, count * size).T)
    return table.reshape(count, size, len(states))


def _histograms(cells: Array, size: int) -> Ints:
    """Features × size, from one pass over all the features' tables.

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
    """The counts of present values, by group where each row has one."""
    return Counts(tally(codes.states, codes.size + 1, groups, group_count)[:, :-1], codes.asked)
