"""What a criterion scores by luck: the chance line and p-values, by shuffling."""

from dataclasses import replace

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.classes import labelled_part
from immanqt.core.measures.measure import Problem, TableMeasure
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import InputError
from immanqt.core.ranking import slack
from immanqt.core.study import Study
from immanqt.core.targets import Targets
from immanqt.core.task import Task, spans
from immanqt.core.validation.nulls import cells_a_shuffle, drawn_merits, shuffled_merits

SHUFFLES = 100
ENOUGH_EXCEEDANCES = 10
_ROUND_CELLS = 5_000_000  # of one round's row orders, of its scores, and of a feature's counts
_FEWEST_CELLS = 250  # that a shuffle is taken to need
_ROWS_A_CELL = 16  # from which it is quicker to draw a table of counts than to count it


def chance_line(problem: Problem, criterion: Criterion, seed: int, task: Task) -> float:
    """The 95th percentile of the best merit over shuffles of the class."""
    problem, rng = _labelled(problem), np.random.default_rng(seed)
    study, best = _study(problem), []
    cells = max(cells_a_shuffle(problem, criterion, task.part(0, 0)), problem.data.rows)
    for span, part in task.each(spans(SHUFFLES, cells, _ROUND_CELLS)):
        targets = _shuffled(problem, study, span.stop - span.start, rng)
        best.append(np.nanmax(shuffled_merits(problem, criterion, targets, part), axis=0))
    return float(np.percentile(np.minimum(np.concatenate(best), 1e300), 95))


def p_values(
    problem: Problem, criterion: Criterion, scores: Floats, others: int, seed: int, task: Task
) -> Floats:
    """Besag and Clifford's sequential p-values: a feature stops at ten exceedances.

    They can get small enough to stand out among these features and so many `others`.
    """
    if isinstance(criterion.measure, TableMeasure):
        raise InputError(
            "{name} depends on the whole table, so it has no p-values.", name=str(criterion)
        )
    problem, rng = _labelled(problem), np.random.default_rng(seed)
    merit = criterion.measure.better.merit(scores)
    bar, most = merit - slack(merit), max(9999, 50 * (len(scores) + others))
    study, rows, scheme = _study(problem), problem.data.rows, criterion.scheme
    free = study.units is None and study.blocks is None
    cells = max(cells_a_shuffle(problem, criterion, task.part(0, 0)), _FEWEST_CELLS)
    drawn = free and rows >= _ROWS_A_CELL * cells and scheme and not scheme.supervised
    p, beaten = np.zeros(len(scores)), np.zeros(len(scores), np.intp)
    active, done = np.arange(len(scores)), 0
    while active.size and done < most:
        size = min(max(done // 2, 20), most - done)
        size = min(size, max(_ROUND_CELLS // max(len(active), 0 if drawn else rows, cells), 1))
        part = task.part(np.sqrt(done / most), np.sqrt((done + size) / most))
        left = replace(problem, features=problem.features[active])
        if drawn:
            merits = drawn_merits(left, criterion, size, rng, part)
        else:
            merits = shuffled_merits(left, criterion, _shuffled(problem, study, size, rng), part)
        exceeds = merits >= bar[active, None]
        lacking = ENOUGH_EXCEEDANCES - beaten[active]
        beaten[active] += np.count_nonzero(exceeds, axis=1)
        stopped = beaten[active] >= ENOUGH_EXCEEDANCES
        last = (exceeds[stopped].cumsum(axis=1) >= lacking[stopped, None]).argmax(axis=1)
        p[active[stopped]] = ENOUGH_EXCEEDANCES / (done + 1 + last)
        active, done = active[~stopped], done + size
    p[active] = (1 + beaten[active]) / (1 + done)
    return p


def _study(problem: Problem) -> Study:
    assert problem.classes
    return Study.of(problem.data, problem.classes)


def _shuffled(problem: Problem, study: Study, count: int, rng: np.random.Generator) -> Targets:
    assert problem.classes
    return Targets.shuffled(problem.classes, study.shuffles(count, problem.data.rows, rng))


def _labelled(problem: Problem) -> Problem:
    assert problem.classes
    data, classes = labelled_part(problem.data, problem.classes)
    return replace(problem, data=data, classes=classes)
