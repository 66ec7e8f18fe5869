"""Score features by many criteria at once, binning and counting once for each scheme."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.binning.codes import encode
from immanqt.core.binning.schemes import Scheme
from immanqt.core.block import Block, map_blocks
from immanqt.core.classes import Classes, labelled_part
from immanqt.core.counts import Counts, count, entropy
from immanqt.core.measures.measure import (
    CountMeasure,
    Problem,
    Sizes,
    TableMeasure,
    TargetMeasure,
    ValueMeasure,
)
from immanqt.core.measures.registry import Criterion
from immanqt.core.task import Task


def score(problem: Problem, criteria: Sequence[Criterion], task: Task) -> dict[Criterion, Floats]:
    """For each criterion, (features,) scores of the problem's features, NaN where undefined.

    Supervised criteria see only the rows that have a class.
    """
    classes = problem.classes
    some_unlabelled = classes is not None and not classes.complete
    labelled = problem
    if classes and some_unlabelled and any(c.measure.supervised for c in criteria):
        data, known = labelled_part(problem.data, classes)
        labelled = replace(problem, data=data, classes=known)

    # One pass over the blocks serves all the criteria that see the same rows.
    passes: dict[object, list[Criterion]] = {}
    for c in criteria:
        alone = isinstance(c.measure, TableMeasure)
        passes.setdefault(c if alone else some_unlabelled and c.measure.supervised, []).append(c)

    scores: dict[Criterion, Floats] = {}
    for group, part in task.each(list(passes.values())):
        measure = group[0].measure
        seen = labelled if measure.supervised else problem
        if isinstance(measure, TableMeasure):
            scores[group[0]] = measure.function(seen, part)
        else:
            scores.update(zip(group, _score_blocks(seen, group, part), strict=True))
    return {criterion: scores[criterion] for criterion in criteria}


def maximum(criterion: Criterion, rows: int, classes: Classes | None) -> float | None:
    """The criterion's theoretical maximum on such data, where it has one."""
    if criterion.measure.maximum is None:
        return None
    sizes = classes.sizes if classes and criterion.measure.supervised else np.array([rows])
    rows = int(sizes.sum())
    bins = (criterion.scheme and criterion.scheme.bins(rows)) or rows
    return criterion.measure.maximum(
        Sizes(rows, bins, len(sizes), float(entropy(sizes[:, None])[0]))
    )


def working_cells(problem: Problem, criteria: list[Criterion]) -> int:
    """The cells of working space that one feature needs, which sets the size of a block."""
    rows, classes = problem.data.rows, problem.classes.count if problem.classes else 1
    # A supervised scheme gives few states, but keeps a running count of each class.
    widths = (
        rows // 4 if s.supervised else min(s.bins(rows) or rows, 2 * rows)
        for s in _schemes_counted_by_class(criteria)
    )
    return max(rows, classes * max(widths, default=0))


def _schemes_counted_by_class(criteria: list[Criterion]) -> set[Scheme]:
    return {c.scheme for c in criteria if c.scheme and c.measure.supervised}


def _score_blocks(problem: Problem, criteria: list[Criterion], task: Task) -> Floats:
    scores = np.empty((len(criteria), len(problem.features)))
    for places, part in map_blocks(
        lambda block: score_block(block, problem, criteria),
        problem.data,
        problem.features,
        task,
        working_cells(problem, criteria),
    ):
        scores[:, places] = part
    return scores


def score_block(block: Block, problem: Problem, criteria: list[Criterion]) -> Floats:
    """(criteria, features) scores, binning and counting once for each scheme.

    A supervised score is multiplied by the share of rows that have the feature. A nominal feature
    gets NaN from a measure of numbers, and every feature from a `TableMeasure`.
    """
    scores = np.full((len(criteria), len(block.values)), np.nan)
    counted: dict[Scheme, Counts] = {}
    classes, by_class = problem.classes, _schemes_counted_by_class(criteria)
    for row, criterion in zip(scores, criteria, strict=True):
        measure, scheme = criterion.measure, criterion.scheme
        if block.nominal and not measure.nominal:
            continue
        if isinstance(measure, ValueMeasure):
            row[:] = measure.function(block, problem)
        elif isinstance(measure, TargetMeasure):
            row[:] = measure.function(block, problem.targets)[:, 0]
        elif isinstance(measure, CountMeasure) and scheme:
            if scheme not in counted:
                groups = (classes.codes, classes.count) if classes and scheme in by_class else ()
                counted[scheme] = count(
                    encode(block, scheme, classes.codes if classes else None), *groups
                )
            row[:] = measure.function(counted[scheme], problem.tuning)
        if measure.supervised and block.has_gaps:
            row *= block.present / block.rows  # so that a sparse feature cannot win on a few cells
    return scores
