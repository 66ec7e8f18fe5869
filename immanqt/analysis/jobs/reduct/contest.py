"""The ways of finding a reduct, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter
from typing import ClassVar

import numpy as np

from immanqt.analysis.contest import Contest, accuracy_of, rule_trial
from immanqt.analysis.jobs.reduct.run import compute
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import Result
from immanqt.core.dataset import Dataset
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
    plain = replace(settings, compare=False, all=False, rules=False, shuffles=0, feature=())
    judge = partial(_judged, replace(plain, budget=settings.budget / _SEARCHES))
    return MethodContest.among([*HEURISTICS, "shortest"], judge, datasets, settings, task)


def _judged(
    settings: ReductSettings, datasets: Sequence[Dataset], method: str, task: Task
) -> tuple[Result, list[float]]:
    began = perf_counter()
    found = compute(datasets, replace(settings, method=method), task.part(0, 0.2))
    seconds, accuracy = perf_counter() - began, np.nan
    if found.chosen:  # the folds repeat the history of a reduced dataset
        like = DataSettings(classes=settings.classes, normalize="none")
        trial = rule_trial([found.reduced()], like, str(found.scheme), task.part(0.2, 0.2))
        accuracy = accuracy_of(trial, task.part(0.2, 1))
    return found, [len(found.chosen), found.quality, seconds, accuracy]
