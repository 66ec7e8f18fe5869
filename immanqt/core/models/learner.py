"""What all learners share."""

from collections.abc import Callable
from typing import Protocol

from immanqt.core.arrays import Floats
from immanqt.core.classes import Classes
from immanqt.core.models.inputs import Inputs


class Model(Protocol):
    def predict(self, inputs: Inputs) -> Floats:
        """Rows × classes of votes, the most for the likeliest; or a number for each row."""


# The flag says whether the classes weigh equally, and not by their sizes.
Learner = Callable[[Inputs, Classes, bool], Model]
