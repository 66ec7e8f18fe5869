"""Run a subset method."""

from collections.abc import Sequence

import numpy as np

from immanqt.analysis.inputs import Input, gather
from immanqt.analysis.jobs.select.result import Selection
from immanqt.analysis.jobs.select.settings import DEFAULT_COUNT, SelectSettings
from immanqt.analysis.tried import are_findings, dropped_before, evidence_of
from immanqt.core.arrays import Ints
from immanqt.core.binning.automatic import scheme_for
from immanqt.core.binning.codes import encode_table
from immanqt.core.classes import labelled_part
from immanqt.core.dataset import Dataset
from immanqt.core.measures.evidence import EV
from immanqt.core.measures.measure import Problem
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import InputError, Message
from immanqt.core.ranking import best_first
from immanqt.core.roughsets import reducts
from immanqt.core.roughsets.equivalence import Equivalence
from immanqt.core.roughsets.heuristics import merits
from immanqt.core.scoring import score
from immanqt.core.study import study_notices
from immanqt.core.subsets.evidence import MOST_PICKS, by_evidence, least_evidence
from immanqt.core.subsets.filters import fcbf, uncorrelated
from immanqt.core.subsets.greedy import greedy
from immanqt.core.subsets.linear import least_squares
from immanqt.core.subsets.pairs import Pairs
from immanqt.core.subsets.picks import Picks
from immanqt.core.task import Task


def compute(datasets: Sequence[Dataset], settings: SelectSettings, task: Task) -> Selection:
    criterion = settings.criterion(datasets)
    table = gather(datasets, settings, supervised=criterion.needs_classes, task=task)
    task = task.part(0, 1, Message("Choosing among {count:,} features", count=len(table.features)))
    varied = table.features[~table.data.summary.constant[table.features]]
    if not varied.size:
        raise InputError("Every feature of {dataset} is constant.", dataset=table.data.name)
    notices = list(table.notices)
    if constants := len(table.features) - len(varied):
        notices.append(Message("Constant features, never chosen: {count:,}.", count=constants))
    if settings.method == "uncorrelated":
        columns, picks = _uncorrelated(table, varied, criterion, settings, task)
    elif settings.method == "evidence":
        columns, picks = varied, _by_evidence(table, varied, settings.k, task)
    elif settings.method == "reduct":
        columns, picks = varied, _reduct(table, varied, settings, task)
    elif settings.method == "linear":
        assert table.classes
        data, classes = labelled_part(table.data, table.classes)
        columns, picks = (
            varied,
            least_squares(data, varied, classes, settings.k, settings.max_vif, task),
        )
    else:
        columns = _past_threshold(table, varied, settings, task.part(0, 0.2))
        picks = _by_information(table, columns, settings, task.part(0.2, 1))
    if table.classes and (criterion.measure is EV or settings.screens):
        notices += study_notices(*labelled_part(table.data, table.classes))
    return Selection(
        datasets=tuple(datasets),
        settings=settings,
        notices=tuple(notices),
        data=table.data,
        classes=table.classes,
        columns=columns,
        picks=picks,
    )


def _by_evidence(table: Input, columns: Ints, count: int | None, task: Task) -> Picks:
    """Unless a number is asked for, it stops under the EV that it takes to be a finding."""
    assert table.classes
    bits = evidence_of(table.data, columns, table.classes, task.part(0, 0.6))
    least = 0 if count else least_evidence(bits, dropped_before(table.data))
    data, classes = labelled_part(table.data, table.classes)
    return by_evidence(data, columns, classes, bits, least, count or MOST_PICKS, task.part(0.6, 1))


def _reduct(table: Input, columns: Ints, settings: SelectSettings, task: Task) -> Picks:
    """A greedy one, which is quick enough for every fold and takes no clock."""
    assert table.classes
    data, classes = labelled_part(table.data, table.classes)
    codes = encode_table(data, columns, scheme_for(data, settings.bins), classes.codes, task)
    gains = merits(codes, classes, task.part(1, 1)).gain
    found = reducts.greedy(Equivalence(classes, task, codes), None, gains)
    chosen = np.array(found[: settings.k], np.intp)
    return Picks(chosen, gains[chosen], np.full(len(chosen), np.nan))


def _past_threshold(table: Input, columns: Ints, settings: SelectSettings, task: Task) -> Ints:
    assert table.classes
    if not settings.screens:
        return columns
    return columns[are_findings(evidence_of(table.data, columns, table.classes, task), table.data)]


def _by_information(table: Input, columns: Ints, settings: SelectSettings, task: Task) -> Picks:
    assert table.classes
    if not columns.size:
        return Picks(columns, np.zeros(0), np.zeros(0))
    data, classes = labelled_part(table.data, table.classes)
    codes = encode_table(data, columns, settings.scheme, classes.codes, task.part(0, 0.1))
    pairs, rest = Pairs.of(codes, classes, task), task.part(0.1, 1)
    if settings.method == "fcbf":
        return fcbf(pairs, settings.k, settings.threshold or 0, rest)
    return greedy(pairs, settings.method, settings.k or DEFAULT_COUNT, rest)


def _uncorrelated(
    table: Input, columns: Ints, criterion: Criterion, settings: SelectSettings, task: Task
) -> tuple[Ints, Picks]:
    if criterion.measure is EV and table.classes:
        scores = evidence_of(table.data, columns, table.classes, task.part(0, 0.1))
    else:
        problem = Problem(table.data, columns, table.classes, settings)
        scores = score(problem, [criterion], task.part(0, 0.1))[criterion]
    order = best_first(criterion.measure.better.merit(scores))
    rule = settings.max_correlation, settings.correlation == "spearman", settings.k
    return columns[order], uncorrelated(
        table.data, columns[order], scores[order], *rule, task.part(0.1, 1)
    )
