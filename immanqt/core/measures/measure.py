"""What a measure is. One record drives the window, the command line and the exports."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.block import Block
from immanqt.core.classes import Classes
from immanqt.core.counts import Counts
from immanqt.core.dataset import Dataset
from immanqt.core.messages import N_
from immanqt.core.ranking import at_least
from immanqt.core.settings import Settings, option
from immanqt.core.targets import Targets
from immanqt.core.task import Task

THESIS = "Pino Urias, 2013"
BITS = N_("bits")


class Better(Enum):
    HIGH = N_("high")
    LOW = N_("low")
    FAR = N_("far from 0")

    def merit(self, scores: Floats) -> Floats:
        """The scores turned so that high is better."""
        if self is Better.FAR:
            return np.abs(scores)
        return -scores if self is Better.LOW else scores

    def passes(self, scores: Floats, cutoff: float) -> Mask:
        """Which scores are at or better than the cut-off."""
        return at_least(self.merit(scores), float(self.merit(np.array(cutoff))))


class Group(Enum):
    DEFAULT = ""
    IMMAN = "IMMAN"
    PRINTED = N_("As printed in the thesis")
    MORE = N_("Beyond IMMAN")


@dataclass(frozen=True, kw_only=True)
class Tuning(Settings):
    """The settings that single measures have."""

    svd_scale: str = option(
        "zscore", "how SVDE scales the features", choices=("zscore", "centre", "raw")
    )
    smoothing: float = option(0.5, "what JI adds to each count", "X", least=1e-9, most=1e9)


class Sizes(NamedTuple):
    """What a theoretical maximum depends on."""

    rows: int
    bins: int
    classes: int
    class_entropy: float


@dataclass(frozen=True, eq=False)
class Problem:
    """The features of a dataset that are to be scored."""

    data: Dataset
    features: Ints
    classes: Classes | None
    tuning: Tuning

    @cached_property
    def targets(self) -> Targets:
        assert self.classes
        return Targets.of([self.classes])


@dataclass(frozen=True, eq=False, kw_only=True)
class Measure:
    key: str
    name: str
    formula: str
    unit: str = ""
    better: Better = Better.HIGH
    supervised: bool = False
    nominal: bool = True  # whether a nominal feature has a score
    group: Group = Group.IMMAN
    reference: str = THESIS
    remark: str = ""
    ranks_like: str = ""  # the key of a measure that gives the same order
    flatters_noise: bool = False  # whether features with no evidence often lead its ranking
    grows_with_rows: bool = False  # whatever the scheme
    maximum: Callable[[Sizes], float] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class CountMeasure(Measure):
    """A function of binned counts, giving (features,); the only kind that takes a scheme."""

    function: Callable[[Counts, Tuning], Floats]


@dataclass(frozen=True, eq=False, kw_only=True)
class ValueMeasure(Measure):
    """A function of each feature's own values, giving (features,) for a block."""

    function: Callable[[Block, Problem], Floats]


@dataclass(frozen=True, eq=False, kw_only=True)
class TargetMeasure(Measure):
    """A function of each feature's values and the target, giving (features, targets)."""

    function: Callable[[Block, Targets], Floats]


@dataclass(frozen=True, eq=False, kw_only=True)
class TableMeasure(Measure):
    """A function of all the features together, giving a score for each of the problem's.

    `for_each` gives (features, targets), where the measure has a chance line by shuffling.
    """

    function: Callable[[Problem, Task], Floats]
    for_each: Callable[[Problem, Targets, Task], Floats] | None = None
