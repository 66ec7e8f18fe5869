"""Predictions, and how good they are."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Floats, ratio
from immanqt.core.classes import Classes


@dataclass(frozen=True, eq=False)
class Predictions:
    """What a model `guessed` for rows whose classes are `truth`, having learnt from `training`."""

    guessed: Floats
    truth: Classes
    training: Classes


class Score(NamedTuple):
    """A ratio in two parts, so that folds can be pooled by summing each."""

    gained: float
    possible: float


Metric = Callable[[Predictions], Score]


def balanced_accuracy(predictions: Predictions) -> Score:
    """The mean of the classes' recalls. Classes that tie for the most votes share the credit."""
    votes, truth = predictions.guessed, predictions.truth.codes
    winners = votes >= votes.max(axis=1, keepdims=True) - 1e-9
    credit = winners[np.arange(len(truth)), truth] / winners.sum(axis=1)
    sizes = np.bincount(truth)
    return Score(float(np.mean(np.bincount(truth, credit)[sizes > 0] / sizes[sizes > 0])), 1)


def q_squared(predictions: Predictions) -> Score:
    """The squares explained, of those about the training mean."""
    truth, training = predictions.truth.numbers, predictions.training.numbers
    assert truth is not None and training is not None
    total = float(np.square(truth - training.mean()).sum())
    return Score(total - float(np.square(truth - predictions.guessed).sum()), total)


def luck_margin(sizes: Floats, repeats: int, by_q_squared: bool) -> float:
    """How far above chance the top of a curve gets on noise once in twenty, by simulation.

    `sizes` counts each class's independent rows that were scored. Balanced accuracy takes more
    standard errors of guessing than one tail would, because the best of several lengths is taken
    and folds share their training rows. Repeats average some of that luck away.
    """
    if by_q_squared:
        return (5 + 4 / repeats) / float(sizes.sum())
    share = 1 / len(sizes)
    error = share * np.sqrt(share * (1 - share) * ratio(1, sizes).sum())
    return float((2.4 + 0.5 / repeats) * error)
