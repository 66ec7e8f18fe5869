"""How short a reduct is when the labels mean nothing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from immanqt.core.classes import Classes
from immanqt.core.messages import Message, warning
from immanqt.core.roughsets.reducts import greedy
from immanqt.core.roughsets.relation import Relation
from immanqt.core.stored import stored
from immanqt.core.study import Study
from immanqt.core.task import OutOfTime, Task

_AS_GOOD = 0.9  # a share of the real quality


@stored("reduct.chance", "length quality real_length")
@dataclass(frozen=True)
class Chance:
    """Medians over the shuffles, and the length of a greedy reduct for the real labels."""

    length: float
    quality: float
    real_length: int

    def matches(self, length: int, quality: float) -> bool:
        """Whether shuffled labels do as well as a set of this length and quality."""
        return self.length <= length and self.quality >= _AS_GOOD * quality

    def sentences(self, length: int, quality: float) -> list[Message]:
        typical = Message(
            "With shuffled labels a greedy reduct typically has length {length:g} and quality "
            "{quality:.4g}.",
            length=self.length,
            quality=self.quality,
        )
        if self.matches(length, quality):
            verdict = warning("This set is no shorter, so its length is no evidence of a link.")
        elif self.length <= length:
            verdict = Message("This set is no shorter, but its quality is higher.")
        elif self.matches(self.real_length, quality):
            verdict = Message(
                "A greedy reduct for the real labels is no shorter, so this set may owe its lead "
                "to the search alone."
            )
        else:
            return [typical]
        return [typical, verdict]


def by_chance(
    real: Relation,
    study: Study,
    relabelled: Callable[[Classes, Task], Relation],
    shuffles: int,
    seed: int,
    task: Task,
) -> Chance | None:
    """Of as many shuffles as the task has time for."""
    generator = np.random.default_rng(seed)
    lengths, qualities = [], []
    with suppress(OutOfTime):
        for _, part in task.each(range(shuffles)):
            (order,) = study.shuffles(1, real.rows, generator)
            relation = relabelled(real.classes.take(order), part)
            lengths.append(len(greedy(relation)))
            qualities.append(relation.full_quality)
    if not lengths:
        return None
    return Chance(float(np.median(lengths)), float(np.median(qualities)), len(greedy(real)))
