"""What all learners share."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.classes import Classes
from immanqt.core.models.inputs import Inputs


class Model(Protocol):
    def predict(self, inputs: Inputs) -> Floats:
        """Rows × classes of votes, the most for the likeliest; or a number for each row."""


Learner = Callable[[Inputs, Classes], Model]


def memberships(classes: Classes) -> Floats:
    """Rows × classes: 1 where the row is of the class."""
    return np.equal.outer(classes.codes, np.arange(classes.count)).astype(float)
