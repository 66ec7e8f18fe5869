"""The F-test of how much of a feature the target explains, within blocks if there are any."""

from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask, group_sums, ratio
from immanqt.core.evidence.tails import log_f_tail


@dataclass(frozen=True, eq=False)
class Contrast:
    """`columns` is rows × directions: each class's indicator if `of_classes`, or else
    orthonormal directions of the target. `blocks` holds each row's, from 0."""

    columns: Floats
    of_classes: bool
    blocks: Ints | None

    @staticmethod
    def of(target: Floats, of_classes: bool, blocks: Ints | None) -> "Contrast":
        """`target` is rows × classes of indicators, or one column of numbers."""
        if of_classes and blocks is None:
            return Contrast(target, True, None)
        centred = centred_within(target.T, None, blocks)[0].T
        axes, lengths, _ = np.linalg.svd(centred, full_matrices=False)
        return Contrast(axes[:, lengths > 1e-9 * np.linalg.norm(target)], False, blocks)

    def log_p(
        self,
        values: Floats,
        known: Mask | None,
        *,
        unit_variance: bool = False,
        least_residual: float = 0,
    ) -> Floats:
        """ln p for features × rows, whose gaps are 0 and not `known`.

        With `unit_variance`, what tied normal scores lack of that counts as unexplained.
        So does the share `least_residual`, for scores so coarse that luck can fit them exactly.
        """
        rows = values.shape[1] if known is None else known.sum(axis=1)
        lacking = (rows - np.einsum("ij,ij->i", values, values)) * unit_variance
        values, free = centred_within(values, known, self.blocks)
        total = np.einsum("ij,ij->i", values, values) + lacking * ratio(free, rows - 1)
        sums = self.columns.sum(axis=0)[None] if known is None else known @ self.columns
        if self.of_classes:
            lengths, directions = sums, np.count_nonzero(sums, axis=1) - 1
        else:
            squares = np.ones(sums.shape) if known is None else known @ np.square(self.columns)
            lengths = squares - ratio(np.square(sums), np.reshape(rows, (-1, 1)))
            lengths[lengths < 1e-9] = 0
            directions = np.count_nonzero(lengths, axis=1)
        explained = ratio(np.square(values @ self.columns), lengths).sum(axis=1)
        explained[(explained < 1e-20 * total) | (total < 1e-20)] = 0
        residual = np.maximum(total - explained, least_residual * total)
        return log_f_tail(explained, residual, directions, free - directions)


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
