"""The F-test of how much of a feature the target explains, within blocks if there are any."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, Mask, group_sums, ratio
from immanqt.core.evidence.tails import tabulated_log_f_tail


class FTest(NamedTuple):
    """Sums of squares and their degrees of freedom, which broadcast to features × targets."""

    explained: Floats
    residual: Floats
    directions: Ints
    free: Ints

    @property
    def log_p(self) -> Floats:
        return tabulated_log_f_tail(*self)


@dataclass(frozen=True, eq=False)
class Contrast:
    """`columns` is rows × targets × directions: each class's indicator if `of_classes`, or else
    orthonormal directions of the target. `blocks` holds each row's, from 0."""

    columns: Floats
    of_classes: bool
    blocks: Ints | None

    @staticmethod
    def of(target: Floats, of_classes: bool, blocks: Ints | None) -> "Contrast":
        """`target` is rows × classes of indicators, or one column of numbers."""
        if of_classes and blocks is None:
            return Contrast(target[:, None], True, None)
        centred = centred_within(target.T, None, blocks)[0].T
        axes, lengths, _ = np.linalg.svd(centred, full_matrices=False)
        return Contrast((axes * (lengths > 1e-9 * np.linalg.norm(target)))[:, None], False, blocks)

    @staticmethod
    def stacked(contrasts: Sequence["Contrast"]) -> "Contrast":
        return replace(contrasts[0], columns=np.hstack([each.columns for each in contrasts]))

    def test(
        self,
        values: Floats,
        known: Mask | None,
        *,
        unit_variance: bool = False,
        least_residual: float = 0,
    ) -> FTest:
        """Of centred features × rows, whose gaps are 0 and not `known`.

        With `unit_variance`, what tied normal scores lack of that counts as unexplained.
        So does the share `least_residual`, for scores so coarse that luck can fit them exactly.
        """
        rows = np.array([values.shape[1]]) if known is None else known.sum(axis=1)
        total, free = np.einsum("ij,ij->i", values, values), np.maximum(rows - 1, 0)
        lacking = (rows - total) * unit_variance
        if self.blocks is not None:
            values, free = centred_within(values, known, self.blocks)
            total = np.einsum("ij,ij->i", values, values)
        total = (total + lacking * ratio(free, rows - 1))[:, None]
        lengths = self._whole_lengths if known is None else self._lengths(known)
        directions = np.count_nonzero(lengths, axis=2) - self.of_classes
        squares = np.square(_product(values, self.columns))
        explained = np.einsum("...k,...k->...", squares, ratio(1, lengths))
        explained[(explained < 1e-20 * total) | (total < 1e-20)] = 0
        residual = np.maximum(total - explained, least_residual * total)
        return FTest(explained, residual, directions, free[:, None] - directions)

    @cached_property
    def _whole_lengths(self) -> Floats:
        return self._lengths(np.ones((1, len(self.columns)), bool))

    def _lengths(self, known: Mask) -> Floats:
        """Features × targets × directions: the squared length of each, in the known rows."""
        sums = _product(known, self.columns)
        if self.of_classes:
            return sums
        squares = _product(known, np.square(self.columns))
        lengths = squares - ratio(np.square(sums), known.sum(axis=1)[:, None, None])
        return np.where(lengths < 1e-9, 0, lengths)


def _product(values: Array, columns: Floats) -> Floats:
    """Features × targets × directions."""
    return np.reshape(values @ columns.reshape(len(columns), -1), (len(values), *columns.shape[1:]))


def centred_within(values: Floats, known: Mask | None, blocks: Ints | None) -> tuple[Floats, Ints]:
    """Features × rows less the mean of each block, and the degrees of freedom that are left.

    Gaps are 0, before and after.
    """
    present = np.ones((1, values.shape[1])) if known is None else known.astype(float)
    if blocks is None:
        sizes = present.sum(axis=1, keepdims=True)
        means = ratio(np.einsum("ij->i", values)[:, None], sizes)
    else:
        sizes = group_sums(present, blocks)
        means = ratio(group_sums(values, blocks), sizes)[:, blocks]
    centred = values - (means if known is None else means * present)
    return centred, np.maximum(sizes - 1, 0).sum(axis=1).astype(np.intp)
