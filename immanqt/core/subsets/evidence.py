"""Add the feature with the most evidence that those chosen so far do not already carry."""

import numpy as np

from immanqt.core.arrays import Floats, Ints, ratio
from immanqt.core.block import Block, map_blocks
from immanqt.core.classes import Classes
from immanqt.core.counts import denoised
from immanqt.core.dataset import Dataset
from immanqt.core.evidence.findings import ALPHA, chance_bits, p_of, q_values
from immanqt.core.evidence.scores import normal_scores
from immanqt.core.ranking import at_least, first_best
from immanqt.core.subsets.picks import Picks
from immanqt.core.task import Task

MOST_PICKS = 100  # where no number is asked for


def least_evidence(bits: Floats, dropped: int) -> float:
    """The EV that it takes to be a finding, among these features and so many dropped before."""
    found = int(np.sum(q_values(p_of(bits), dropped) <= ALPHA))
    return chance_bits((len(bits) + dropped) / max(found, 1))


def by_evidence(
    data: Dataset,
    columns: Ints,
    classes: Classes,
    bits: Floats,
    least: float,
    count: int,
    task: Task,
) -> Picks:
    """Up to `count` of the columns, each with the greatest EV · (1 − r²) while that is `least`.

    r is a feature's largest correlation in size, of normal scores, with one already chosen. A
    category stands for the mean class of its rows. Redundancy is |r|, and ties go to the earlier.
    """
    shortlist = 50 + 5 * count
    if len(bits) > 2 * shortlist and (bar := np.partition(bits, -shortlist)[-shortlist]) > least:
        # No other feature could have won, if all the picks pass the bar.
        picks = _greedy(data, columns, classes, bits, bar, count, task.part(0, 0))
        if len(picks.chosen) == count:
            return picks
    return _greedy(data, columns, classes, bits, least, count, task)


def _greedy(
    data: Dataset,
    columns: Ints,
    classes: Classes,
    bits: Floats,
    least: float,
    count: int,
    task: Task,
) -> Picks:
    places = np.flatnonzero(at_least(bits, least))
    scores = np.empty((len(places), data.rows))

    def unit_scores(block: Block) -> Floats:
        z = normal_scores(as_numbers(block, classes) if block.nominal else block)[0]
        return ratio(z, np.linalg.norm(z, axis=1, keepdims=True))

    for at, part in map_blocks(unit_scores, data, columns[places], task.part(0, 0.5)):
        scores[at] = part
    likeness, merits = np.zeros(len(places)), []
    chosen: list[int] = []
    redundancy: list[float] = []
    for _step in task.part(0.5, 1).each(range(min(count, len(places)))):
        merit = bits[places] * denoised(1 - np.square(likeness))
        merit[chosen] = -np.inf
        if not at_least(merit[best := first_best(merit)], least):
            break
        chosen.append(best)
        merits.append(merit[best])
        redundancy.append(likeness[best])
        likeness = np.maximum(likeness, np.minimum(np.abs(scores @ scores[best]), 1))
    picks = places[chosen]
    return Picks(picks, bits[picks], np.array(redundancy), np.array(merits))


def as_numbers(block: Block, classes: Classes) -> Block:
    """Each category as the mean class of its rows."""
    values = np.full(block.values.shape, np.nan)
    for numbers, codes in zip(values, block.values, strict=True):
        known = ~np.isnan(codes)
        states = codes[known].astype(np.intp)
        means = ratio(np.bincount(states, classes.codes[known]), np.bincount(states))
        numbers[known] = means[states]
    return Block.of(values)
