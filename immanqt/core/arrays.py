"""Array types, and arithmetic that the whole core shares."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Array: TypeAlias = NDArray[Any]


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """top / bottom, and 0 where bottom is 0."""
    out = np.zeros(np.broadcast_shapes(np.shape(top), np.shape(bottom)))
    np.divide(top, bottom, out=out, where=np.not_equal(bottom, 0))
    return out


def xlog2x(x: Array) -> Floats:
    """x · log2 x, and 0 at 0. Counts are looked up in a table where that is less work."""
    if x.dtype.kind in "iu" and x.size and (top := int(x.max())) < x.size // 2:
        return xlog2x(np.arange(top + 1.0)).take(x)
    result: Floats = x * np.log2(np.maximum(x, np.finfo(float).tiny))
    return result
