"""The ways of finding a reduct, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import ClassVar

import numpy as np

from immanqt.analysis.contest import Contest, accuracy_of, apart, rule_trial
from immanqt.analysis.jobs.reduct.run import compute
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import Result
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Message
from immanqt.core.roughsets.heuristics import HEURISTICS
from immanqt.core.stored import stored
from immanqt.core.task import Task

_SEARCHES = 6  # that share the budget: one of all the rows, and one in each fold


@stored("reduct.contest", "datasets settings notices sources entrants figures")
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class MethodContest(Contest):
    job: ClassVar[str] = "reduct"
    keys: ClassVar[tuple[str, ...]] = ("method", "length", "quality", "time", "accuracy")


def one_or_all(datasets: Sequence[Dataset], settings: ReductSettings, task: Task) -> Result:
    if not settings.compare:
        return compute(datasets, settings, task)
    runs = [(own, m) for own in apart(datasets, settings) for m in (*HEURISTICS, "shortest")]
    plain = replace(settings, compare=False, all=False, rules=False, shuffles=0, feature=())
    plain = replace(plain, budget=settings.budget / _SEARCHES)
    figures = []
    notices: dict[str, Message] = {}
    for (own, method), part in task.each(runs):
        began = perf_counter()
        found = compute(own, replace(plain, method=method), part.part(0, 0.2))
        seconds, accuracy = perf_counter() - began, np.nan
        if found.chosen:  # the folds repeat the history of a reduced dataset
            like = DataSettings(classes=settings.classes, normalize="none")
            trial = rule_trial([found.reduced()], like, str(found.scheme), part.part(0.2, 0.2))
            accuracy = accuracy_of(trial, part.part(0.2, 1))
        figures.append([len(found.chosen), found.quality, seconds, accuracy])
        notices |= {str(notice): notice for notice in found.notices}
    return MethodContest(
        datasets=tuple(datasets),
        settings=settings,
        notices=tuple(notices.values()),
        sources=tuple(own[0].name for own, _method in runs),
        entrants=tuple(method for _own, method in runs),
        figures=np.array(figures, float),
    )
