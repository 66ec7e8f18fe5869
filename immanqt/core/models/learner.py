"""What all learners share."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.classes import Classes
from immanqt.core.models.inputs import Inputs


@runtime_checkable
class Model(Protocol):
    def predict(self, inputs: Inputs) -> Floats:
        """Rows × classes of votes, the most for the likeliest; or a number for each row."""


@runtime_checkable
class Classifier(Model, Protocol):
    def probabilities(self, inputs: Inputs) -> Floats:
        """Rows × classes, each row summing to 1."""


class Manner(NamedTuple):
    balance: bool  # whether the classes weigh equally, and not by their sizes
    bounded: bool  # whether a predicted number stays within the range of the training rows'


Learner = Callable[[Inputs, Classes, Manner], Model]


def softmax(scores: Floats) -> Floats:
    """Rows × classes of probabilities, from their logarithms up to a constant."""
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def components(z: Floats) -> tuple[Floats, Floats]:
    """The squared singular values, and rows × components on those principal axes."""
    wide = len(z) > z.shape[1]
    variances, axes = np.linalg.eigh(z.T @ z if wide else z @ z.T)
    real = variances > 1e-10 * variances.max(initial=1)
    variances, axes = variances[real], axes[:, real]
    return variances, axes * np.sqrt(variances) if wide else z.T @ axes
