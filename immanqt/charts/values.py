"""The types that charts share, and what matplotlib can take of their values."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from immanqt.core.arrays import Array, Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
    from matplotlib.axis import Axis as Axis
else:  # for annotations alone, since matplotlib loads on first use
    Axes = Axis = Any

Names: TypeAlias = Sequence[str] | Array
Numbers: TypeAlias = Sequence[float] | Array

_LARGEST = 1e300  # leaves room for margins and ticks


def plottable(values: Numbers) -> Floats:
    """The values, with infinities as gaps and the very largest clipped."""
    array = np.asarray(values, dtype=float)
    return np.where(np.isfinite(array), array.clip(-_LARGEST, _LARGEST), np.nan)


def all_whole(values: Floats) -> bool:
    """Whether the values are whole numbers, and not merely 0 and 1."""
    return not np.any(values % 1 > 0) and bool(np.any(np.abs(values) > 1))
