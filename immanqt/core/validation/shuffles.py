"""What a criterion scores by luck: the chance line and p-values, by shuffling."""

from dataclasses import replace

import numpy as np

from immanqt.core.arrays import Floats, Ints
from immanqt.core.binning.codes import encode
from immanqt.core.block import Block, map_blocks
from immanqt.core.classes import labelled_part
from immanqt.core.counts import Codes, count
from immanqt.core.measures.measure import CountMeasure, Problem, TableMeasure
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import InputError
from immanqt.core.ranking import slack
from immanqt.core.scoring import score_block, working_cells
from immanqt.core.study import Study
from immanqt.core.task import Task, spans

SHUFFLES = 100
ENOUGH_EXCEEDANCES = 10
_ROUND_CELLS = 2_000_000  # of one round's row orders, and of its scores


def chance_line(problem: Problem, criterion: Criterion, seed: int, task: Task) -> float:
    """The 95th percentile of the best merit over shuffles of the class."""
    problem, rng = _labelled(problem), np.random.default_rng(seed)
    study, best = _study(problem), []
    for span, part in task.each(spans(SHUFFLES, problem.data.rows, _ROUND_CELLS)):
        orders = study.shuffles(span.stop - span.start, problem.data.rows, rng)
        best.append(np.nanmax(_merits(problem, criterion, study, orders, part), axis=0))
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
    study = _study(problem)
    p, beaten = np.zeros(len(scores)), np.zeros(len(scores), np.intp)
    active, done = np.arange(len(scores)), 0
    while active.size and done < most:
        size = min(max(done // 2, 20), most - done, max(_ROUND_CELLS // problem.data.rows, 1))
        size = min(size, max(_ROUND_CELLS // len(active), 1))
        orders = study.shuffles(size, problem.data.rows, rng)
        part = task.part(np.sqrt(done / most), np.sqrt((done + size) / most))
        merits = _merits(
            replace(problem, features=problem.features[active]), criterion, study, orders, part
        )
        running = beaten[active, None] + (merits >= bar[active, None]).cumsum(axis=1)
        beaten[active], stopped = running[:, -1], running[:, -1] >= ENOUGH_EXCEEDANCES
        needed = done + 1 + (running[stopped] >= ENOUGH_EXCEEDANCES).argmax(axis=1)
        p[active[stopped]] = ENOUGH_EXCEEDANCES / needed
        active, done = active[~stopped], done + size
    p[active] = (1 + beaten[active]) / (1 + done)
    return p


def _study(problem: Problem) -> Study:
    assert problem.classes
    return Study.of(problem.data, problem.classes)


def _labelled(problem: Problem) -> Problem:
    assert problem.classes
    data, classes = labelled_part(problem.data, problem.classes)
    return replace(problem, data=data, classes=classes)


def _merits(
    problem: Problem, criterion: Criterion, study: Study, orders: Ints, task: Task
) -> Floats:
    """Features × shuffles. Several shuffles of a small block are scored as one larger block."""
    measure, scheme, classes = criterion.measure, criterion.scheme, problem.classes
    assert classes
    if isinstance(measure, TableMeasure):
        shuffled = (replace(problem, classes=classes.take(order)) for order in orders)
        parts = (part for _, part in task.each(range(len(orders))))
        return measure.better.merit(np.transpose(list(map(measure.function, shuffled, parts))))
    cells = working_cells(problem, [criterion])
    groups = classes.codes.astype(np.min_scalar_type(classes.count))[orders]

    def binned(block: Block) -> tuple[Block, Codes | None]:
        """Bins that ignore the class serve every shuffle. Supervised cuts are fitted anew."""
        return block, encode(block, scheme) if scheme and not scheme.supervised else None

    def fill(item: tuple[Ints, Block, Codes | None, slice]) -> None:
        places, block, codes, span = item
        each = np.arange(len(places)).repeat(span.stop - span.start)
        if codes and isinstance(measure, CountMeasure):
            labels = np.tile(groups[span], (len(places), 1))
            counts = count(replace(codes, states=codes.states[each]), labels, classes.count)
            found = measure.function(counts, problem.tuning) * (counts.present / block.rows)
        elif study.units is not None:  # subjects differ in size, so their rows cannot trade places
            shuffled = (replace(problem, classes=classes.take(order)) for order in orders[span])
            found = np.transpose([score_block(block, each, [criterion])[0] for each in shuffled])
        else:
            values = block.values.take(orders[span], axis=1).reshape(-1, block.rows)
            found = score_block(
                Block(values, block.summary.take(each), block.nominal), problem, [criterion]
            )[0]
        scores[places, span] = found.reshape(len(places), -1)

    scores = np.empty((len(problem.features), len(orders)))
    blocks = map_blocks(binned, problem.data, problem.features, task.part(0, 0), cells)
    task.map(
        fill,
        [(at, *pair, span) for at, pair in blocks for span in spans(len(orders), len(at) * cells)],
    )
    return measure.better.merit(scores)
