"""What all learners share."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from immanqt.core.arrays import Floats
from immanqt.core.classes import Classes
from immanqt.core.models.inputs import Inputs


class Model(Protocol):
    def predict(self, inputs: Inputs) -> Floats:
        """Rows × classes of votes, the most for the likeliest; or a number for each row."""


class Manner(NamedTuple):
    balance: bool  # whether the classes weigh equally, and not by their sizes
    bounded: bool  # whether a predicted number stays within the range of the training rows'


Learner = Callable[[Inputs, Classes, Manner], Model]
