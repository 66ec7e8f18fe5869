"""Pearson's and Spearman's correlations, over the rows where both values are present."""

import numpy as np

from immanqt.core.arrays import Floats, ratio
from immanqt.core.block import Block


def pearson(one: Block, other: Block) -> Floats:
    """Features of `one` × features of `other`. Where either does not vary, it is 0."""
    a, b = one.centred(), other.centred()
    product = a @ b.T
    if not one.has_gaps and not other.has_gaps:
        spread = np.outer(np.einsum("ij,ij->i", a, a), np.einsum("ij,ij->i", b, b))
    else:
        in_a, in_b = 1.0 - np.isnan(one.values), 1.0 - np.isnan(other.values)
        rows = np.maximum(in_a @ in_b.T, 1)
        sum_a, sum_b = a @ in_b.T, in_a @ b.T
        product -= sum_a * sum_b / rows
        spread = _scatter((a * a) @ in_b.T, sum_a, rows) * _scatter(in_a @ (b * b).T, sum_b, rows)
    return np.clip(ratio(product, np.sqrt(spread)), -1, 1)


def _scatter(squares: Floats, total: Floats, rows: Floats) -> Floats:
    """The sum of squares about the mean, and 0 where that is rounding error."""
    scatter = squares - total * total / rows
    return np.where(scatter > 1e-12 * squares, scatter, 0)
