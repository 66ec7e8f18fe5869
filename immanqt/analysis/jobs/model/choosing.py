"""A model's features: those that were named, or those that its way chooses for each target."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from immanqt.analysis.folds import Rows
from immanqt.analysis.job import run_lean
from immanqt.analysis.jobs.model.settings import ModelSettings
from immanqt.analysis.jobs.select.settings import DEFAULT_COUNT
from immanqt.analysis.tried import before_cuts, dropped_before
from immanqt.core.arrays import Floats, Ints
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset, Role
from immanqt.core.editing import matching
from immanqt.core.evidence.findings import evidence_for_each
from immanqt.core.measures.evidence import EV
from immanqt.core.messages import InputError, listed
from immanqt.core.ranking import at_least, best_first
from immanqt.core.steps.filling import enough_values
from immanqt.core.study import Study
from immanqt.core.subsets.evidence import by_evidence, least_evidence
from immanqt.core.subsets.linear import least_squares, usual_most
from immanqt.core.task import SILENT, Task

ALL = ("*",)


def named_features(data: Dataset, texts: Sequence[str]) -> tuple[str, ...]:
    """In the order given. A text may be a name, a pattern such as `MATS*`, or a list of them."""
    names: list[str] = []
    for text in texts:
        whole = matching(data, [text], strict=False).size
        for part in [text] if whole else filter(None, map(str.strip, re.split("[,;]", text))):
            words = [part] if matching(data, [part], strict=False).size else part.split()
            known = all(word in data.positions for word in words)
            names += words if known else data.names_of(matching(data, [part]))
    if others := [name for name in names if data.roles[data.column(name)] != Role.FEATURE]:
        raise InputError(
            "These are not features, but labels or the target: {names}.", names=listed(others)
        )
    if empty := [name for name in names if data.summary.missing[data.column(name)] == data.rows]:
        raise InputError("These features have no values: {names}.", names=listed(empty))
    # Those that an earlier step kept stand for what it keeps in each fold.
    kept = len(set(names)) == len(data.features) and dropped_before(data)
    return ALL if kept else tuple(dict.fromkeys(names))


def chosen_for(
    rows: Rows, targets: Sequence[Classes], settings: ModelSettings, task: Task
) -> list[Ints]:
    """The columns for each of the `targets`, which are the rows' own or scrambles of it."""
    data = rows.data
    if settings.feature == ALL:
        return [data.features] * len(targets)
    if settings.feature:  # a step that drops constants, repeated in a fold, may have dropped some
        found = [data.positions[name] for name in settings.feature if name in data.positions]
        return [np.array(found, np.intp)] * len(targets)
    usable = enough_values(data, settings.max_missing) & ~data.summary.constant[data.features]
    if not (columns := data.features[usable]).size or settings.takes_all:
        return [columns] * len(targets)
    method = settings.subset_method
    if method == "linear":
        return [
            columns[least_squares(data, columns, target, settings.k, settings.max_vif, part).chosen]
            for target, part in task.each(targets)
        ]
    if method == "evidence" or (not method and settings.by == EV.key and not settings.prefilter):
        study, dropped = Study.of(*rows), dropped_before(data)
        bits = evidence_for_each(*before_cuts(data, columns), study, targets, task).T
        return [
            columns[_by_bits(Rows(data, target), columns, own, dropped, settings)]
            for target, own in zip(targets, np.ascontiguousarray(bits), strict=True)
        ]
    return [_by_job(data, target, settings, part) for target, part in task.each(targets)]


def _by_bits(
    rows: Rows, columns: Ints, bits: Floats, dropped: int, settings: ModelSettings
) -> Ints:
    """Unless a number is asked for: those that have evidence, or else the best one."""
    least = 0 if settings.k else least_evidence(bits, dropped)
    if not at_least(bits, least).any():
        return np.array([bits.argmax()])
    count = settings.k or usual_most(rows.data.rows)
    if settings.subset_method:
        return by_evidence(rows.data, columns, rows.classes, bits, least, count, SILENT).chosen
    return best_first(bits)[: min(count, int(at_least(bits, least).sum()))]


def _by_job(data: Dataset, target: Classes, settings: ModelSettings, task: Task) -> Ints:
    assert data.target is not None
    values, categories = data.values.copy(), dict(data.categories)
    values[data.target] = target.codes if target.numbers is None else target.numbers
    if target.numbers is None:
        categories[data.target] = target.names
    rule = settings.classes or ("" if target.continuous else "raw")
    treated = replace(settings, missing="keep", normalize="none", classes=rule)
    selector = treated.selector(settings.k or min(DEFAULT_COUNT, usual_most(data.rows)))
    found = run_lean([replace(data, values=values, categories=categories)], selector, task)
    return np.array(list(map(data.column, found.features)), np.intp)
