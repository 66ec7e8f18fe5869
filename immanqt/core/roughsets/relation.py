"""What every search needs to know about which rows a set of features tells apart."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.classes import Classes
from immanqt.core.task import Task


class Boundary(ABC):
    """The rows outside the positive region of some features.

    Each has a rival: a row of another class that those features do not tell it from.
    """

    rows: Ints

    @abstractmethod
    def refined(self, features: Sequence[int]) -> "Boundary":
        """What is left once these features are added."""

    @abstractmethod
    def pairs(self, wanted: Mask, most: int) -> tuple[Ints, Ints]:
        """Two (pairs,) arrays: rows that the (rows,) mask wants, and a rival of each.

        If there are too many, they are an even sample of at most `most`.
        """


@dataclass(frozen=True, eq=False)
class Relation(ABC):
    """A decision table in which every row has a class. `task` serves only to cancel.

    A set of features suffices if it reaches this `share` of the quality of them all.
    """

    classes: Classes
    task: Task
    share: float = field(default=1.0, kw_only=True)

    @property
    @abstractmethod
    def width(self) -> int:
        """The number of features."""

    @property
    @abstractmethod
    def start(self) -> Boundary:
        """The boundary of no features: every row."""

    @abstractmethod
    def apart(self, first: Ints, second: Ints) -> Mask:
        """(pairs, features): whether the feature tells row `first[i]` from row `second[i]`."""

    @abstractmethod
    def alike(self, feature: int, row: int, others: Ints) -> Mask:
        """Which of the others the feature does not tell from the row."""

    @abstractmethod
    def upper(self, features: Sequence[int]) -> Ints:
        """(classes,): the size of each upper approximation, the rows alike to some of the class."""

    @property
    def rows(self) -> int:
        return len(self.classes.codes)

    @cached_property
    def _undecidable(self) -> Ints:
        return self.start.refined(range(self.width)).rows

    @cached_property
    def decidable(self) -> Mask:
        """(rows,): the positive region of all the features, the rows that have no rival."""
        mask = np.ones(self.rows, bool)
        mask[self._undecidable] = False
        return mask

    @property
    def full_quality(self) -> float:
        return self._quality(self._undecidable)

    def suffices(self, boundary: Boundary) -> bool:
        decided, decidable = self.rows - len(boundary.rows), self.rows - len(self._undecidable)
        return decided >= self.share * decidable - 1e-9

    def rivals_of(self, row: int, features: Sequence[int], among: Ints) -> Ints:
        among = among[self.classes.codes[among] != self.classes.codes[row]]
        for feature in features:
            among = among[self.alike(feature, row, among)]
        return np.asarray(among)

    def lower(self, features: Sequence[int]) -> Ints:
        """(classes,): the size of each lower approximation, the rows of the class with no rival."""
        outside = self.classes.codes[self.start.refined(features).rows]
        return self.classes.sizes - np.bincount(outside, minlength=self.classes.count)

    def quality(self, features: Sequence[int]) -> float:
        """γ = Σ lower / rows, the share of rows in the positive region: 0 if all have a rival."""
        return self._quality(self.start.refined(features).rows)

    def qualities(self, features: Sequence[int]) -> Floats:
        """The quality after each feature is added."""
        boundary, steps = self.start, []
        for feature in features:
            boundary = boundary.refined([feature])
            steps.append(self._quality(boundary.rows))
        return np.array(steps)

    def _quality(self, outside: Ints) -> float:
        return (self.rows - len(outside)) / self.rows


def even_sample(count: int, most: int) -> Ints:
    """All the numbers under `count`, or `most` of them: one from each of as many equal runs.

    The place within a run follows the golden ratio, so as not to keep step with the data.
    """
    if count <= most:
        return np.arange(count)
    runs = np.arange(most)
    places = (runs + runs * 0.6180339887498949 % 1) * (count / most)
    return places.astype(np.intp)
