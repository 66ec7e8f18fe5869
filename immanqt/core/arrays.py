"""Array types, and arithmetic that the whole core shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Array: TypeAlias = NDArray[Any]


@contextmanager
def unbuffered(row_length: int) -> Iterator[None]:
    """Stop numpy from copying long rows into its buffer when it broadcasts."""
    with np.errstate():  # restores the buffer size
        if row_length >= 256:
            np.setbufsize(256)
        yield


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """top / bottom, broadcast, and 0 where bottom is 0."""
    zero = np.equal(bottom, 0)
    if not zero.any():
        return np.asarray(np.divide(top, bottom))
    return np.where(zero, 0.0, np.divide(top, np.where(zero, 1, bottom)))


def numbered(labels: Array) -> Ints:
    """Each label's place among the distinct ones. Rows of a matrix are labels too."""
    return np.asarray(np.unique(labels, axis=0, return_inverse=True)[1].ravel(), np.intp)


def first_rows(groups: Ints) -> Ints:
    """The first row of each group, in the order of the groups' numbers."""
    return np.asarray(np.unique(groups, return_index=True)[1], np.intp)


def group_sums(values: Floats, groups: Ints) -> Floats:
    """Features × rows summed to features × groups. Groups count from 0, and none is empty."""
    sizes = np.bincount(groups)
    ordered = values[:, np.argsort(groups, kind="stable")]
    return np.add.reduceat(ordered, sizes.cumsum() - sizes, axis=1)


def xlog2x(x: Array) -> Floats:
    """x · log₂ x for each x ≥ 0, and 0 at 0. Small integers are looked up in a table."""
    if x.dtype.kind == "i" and x.max(initial=0) < len(_XLOG2X):
        return _XLOG2X.take(x, mode="wrap")  # the quickest mode, and nothing wraps
    logs: Floats = np.log2(x + 1e-300)
    logs *= x
    return logs


_XLOG2X = xlog2x(np.arange(16384.0))
