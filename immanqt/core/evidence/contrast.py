"""The F-test of how much of a feature the target explains, within blocks if there are any."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, Mask, group_sums, ratio
from immanqt.core.evidence.tails import log_f_tail, tabulated_log_f_tail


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

    def log_p(
        self,
        values: Floats,
        known: Mask | None,
        *,
        unit_variance: bool = False,
        least_residual: float = 0,
    ) -> Floats:
        """Features × targets of ln p for features × rows, whose gaps are 0 and not `known`.

        With `unit_variance`, what tied normal scores lack of that counts as unexplained.
        So does the share `least_residual`, for scores so coarse that luck can fit them exactly.
        """
        rows = values.shape[1] if known is None else known.sum(axis=1)
        lacking = (rows - np.einsum("ij,ij->i", values, values)) * unit_variance
        values, free = centred_within(values, known, self.blocks)
        total = np.einsum("ij,ij->i", values, values) + lacking * ratio(free, rows - 1)
        present = np.ones((1, values.shape[1])) if known is None else known
        sums = _product(present, self.columns)
        if self.of_classes:
            lengths, directions = sums, np.count_nonzero(sums, axis=2) - 1
        else:
            squares = _product(present, np.square(self.columns))
            lengths = squares - ratio(np.square(sums), np.reshape(rows, (-1, 1, 1)))
            lengths[lengths < 1e-9] = 0
            directions = np.count_nonzero(lengths, axis=2)
        squares = np.square(_product(values, self.columns))
        explained, total = np.einsum("...k,...k->...", squares, ratio(1, lengths)), total[:, None]
        explained[(explained < 1e-20 * total) | (total < 1e-20)] = 0
        residual = np.maximum(total - explained, least_residual * total)
        tail = log_f_tail if self.columns.shape[1] == 1 else tabulated_log_f_tail
        return tail(explained, residual, directions, free[:, None] - directions)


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
        means = ratio(values.sum(axis=1, keepdims=True), sizes)
    else:
        sizes = group_sums(present, blocks)
        means = ratio(group_sums(values, blocks), sizes)[:, blocks]
    centred = values - (means if known is None else means * present)
    return centred, np.maximum(sizes - 1, 0).sum(axis=1).astype(np.intp)
