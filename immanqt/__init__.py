"""Rank molecular descriptors and genes by information theory."""

from immanqt.analysis.api import (
    compare,
    discretize,
    example,
    load,
    model,
    prepare,
    rank,
    reduct,
    select,
    validate,
)
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError
from immanqt.core.version import VERSION
from immanqt.workspace.models import load_model, predict, save_model

__version__ = VERSION
__all__ = [
    "Dataset",
    "InputError",
    "compare",
    "discretize",
    "example",
    "load",
    "load_model",
    "model",
    "predict",
    "prepare",
    "rank",
    "reduct",
    "save_model",
    "select",
    "validate",
]
