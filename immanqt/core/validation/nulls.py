"""A criterion's merits under many shuffles of the class at once."""

from collections.abc import Callable

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.binning.codes import encode
from immanqt.core.binning.schemes import Kind
from immanqt.core.block import Block, map_blocks
from immanqt.core.counts import Counts, count, tally
from immanqt.core.measures.measure import CountMeasure, Problem, TableMeasure, TargetMeasure
from immanqt.core.measures.registry import Criterion
from immanqt.core.scoring import working_cells
from immanqt.core.targets import Targets
from immanqt.core.task import Task, spans
from immanqt.core.validation.screen import MOST_SCREENED, may_be_cut


def shuffled_merits(problem: Problem, criterion: Criterion, targets: Targets, task: Task) -> Floats:
    """Features × shuffles."""
    measure, scheme = criterion.measure, criterion.scheme
    if isinstance(measure, TableMeasure):
        assert measure.for_each
        return measure.better.merit(measure.for_each(problem, targets, task))

    def scores(block: Block) -> Floats:
        if isinstance(measure, TargetMeasure):
            return measure.function(block, targets) * (block.present / block.rows)[:, None]
        assert scheme
        if scheme.supervised and not block.nominal:
            return _cut_anew(block, problem, criterion, targets, task)
        return _of_counts(targets.count(encode(block, scheme)), problem, criterion)

    # A matrix product reads all the targets for each block, so its blocks must not be too few.
    fewest = 32 if isinstance(measure, TargetMeasure) else 1
    return _gathered(scores, problem, criterion, len(targets), task, fewest)


def drawn_merits(
    problem: Problem, criterion: Criterion, draws: int, rng: np.random.Generator, task: Task
) -> Floats:
    """The same from tables drawn at random with each feature's margins, however long the table.

    Each feature gets what shuffles would give it, but apart from all the others.
    """
    classes, scheme, seed = problem.classes, criterion.scheme, rng.integers(2**63)

    def scores(block: Block) -> Floats:
        assert classes and scheme
        own, codes = np.random.default_rng(seed), encode(block, scheme)
        states = tally(codes.states, codes.size + 1)[0, :-1, :, None]
        joint = np.empty((classes.count, *states.shape[:2], draws), np.intp)
        left = np.zeros_like(joint[:, 0]) + classes.sizes[:, None, None]
        for state, wanted in enumerate(states):
            later = left.sum(axis=0)
            for cells, size in zip(joint[:, state], left, strict=True):
                later -= size
                cells[:] = own.hypergeometric(size, later, wanted)
                wanted = wanted - cells
                size -= cells
        return _of_counts(Counts(joint, codes.asked), problem, criterion)

    return _gathered(scores, problem, criterion, draws, task)


def cells_a_shuffle(problem: Problem, criterion: Criterion, task: Task) -> int:
    """What one more shuffle adds to the least working space, which grows with the classes.

    That is the largest table of counts that a feature has, or the classes' memberships.
    """
    assert problem.classes
    data, features, scheme = problem.data, problem.features, criterion.scheme
    if not scheme:
        return problem.classes.count * data.rows // 2
    states = [min(scheme.bins(data.rows) or 0, 2 * data.rows)]
    states += (len(data.categories[column]) for column in features[data.nominal[features]].tolist())
    if scheme.kind is Kind.RAW:
        states += (n for _, n in map_blocks(lambda b: int(b.distinct.max()), data, features, task))
    return problem.classes.count * max(states)


def _gathered(
    scores: Callable[[Block], Floats],
    problem: Problem,
    criterion: Criterion,
    shuffles: int,
    task: Task,
    fewest: int = 1,
) -> Floats:
    assert problem.classes
    data, scheme = problem.data, criterion.scheme
    found = np.full((len(problem.features), shuffles), np.nan)
    for nominal in {False, criterion.measure.nominal}:
        own = np.flatnonzero(data.nominal[problem.features] == nominal)
        columns, states = problem.features[own], 1
        if nominal:
            states = max((len(data.categories[column]) for column in columns.tolist()), default=1)
        elif scheme and not scheme.supervised:
            states = min(scheme.bins(data.rows) or data.rows, 2 * data.rows)
        cells = states * problem.classes.count * shuffles // 2
        for places, part in map_blocks(scores, data, columns, task, cells, fewest):
            found[own[places]] = part
    return criterion.measure.better.merit(found)


def _of_counts(counts: Counts, problem: Problem, criterion: Criterion) -> Floats:
    assert isinstance(criterion.measure, CountMeasure)
    return criterion.measure.function(counts, problem.tuning) * (counts.present / problem.data.rows)


def _cut_anew(
    block: Block, problem: Problem, criterion: Criterion, targets: Targets, task: Task
) -> Floats:
    """Cuts that follow the classes are fitted to each shuffle. An uncut feature scores 0."""
    assert criterion.scheme
    scores = np.zeros((len(block.values), len(targets)))
    screened = criterion.scheme.text.startswith("mdl") and targets.classes.count <= MOST_SCREENED
    feature, target = np.nonzero(may_be_cut(block, targets, task) if screened else scores == 0)
    for span in spans(len(feature), working_cells(problem, [criterion])):
        task.check()
        groups = targets.codes[target[span]]
        codes = encode(block.take(feature[span]), criterion.scheme, groups)
        counts = count(codes, groups, targets.classes.count)
        scores[feature[span], target[span]] = _of_counts(counts, problem, criterion)
    return scores
