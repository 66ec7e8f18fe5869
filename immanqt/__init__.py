"""Rank molecular descriptors and genes by information theory."""

from immanqt.analysis.api import (
    compare,
    discretize,
    example,
    load,
    prepare,
    rank,
    reduct,
    select,
    validate,
)
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError

__version__ = "1.0.0"
__all__ = [
    "Dataset",
    "InputError",
    "compare",
    "discretize",
    "example",
    "load",
    "prepare",
    "rank",
    "reduct",
    "select",
    "validate",
]
