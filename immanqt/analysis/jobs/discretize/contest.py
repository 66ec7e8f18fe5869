"""Binning schemes side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter
from typing import ClassVar

from immanqt.analysis.contest import Contest, accuracy_of, rule_trial
from immanqt.analysis.jobs.discretize.run import compute
from immanqt.analysis.jobs.discretize.settings import DiscretizeSettings
from immanqt.analysis.jobs.model.choosing import chosen_for
from immanqt.analysis.jobs.model.learning import Fit
from immanqt.analysis.result import Result
from immanqt.core.binning.schemes import parse_schemes
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError
from immanqt.core.rules.rules import Rules
from immanqt.core.stored import stored
from immanqt.core.task import Task


@stored("discretize.contest", "datasets settings notices sources entrants figures")
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class SchemeContest(Contest):
    job: ClassVar[str] = "discretize"
    keys: ClassVar[tuple[str, ...]] = ("scheme", "intervals", "cair", "time", "accuracy", "rules")


def one_or_all(datasets: Sequence[Dataset], settings: DiscretizeSettings, task: Task) -> Result:
    if not settings.compare:
        return compute(datasets, settings, task)
    if settings.apply_cuts or settings.cut:
        raise InputError("Only schemes can be compared, and not saved cuts or your own.")
    schemes = list(map(str, parse_schemes(settings.bins)))
    return SchemeContest.among(schemes, partial(_judged, settings), datasets, settings, task)


def _judged(
    settings: DiscretizeSettings, datasets: Sequence[Dataset], scheme: str, task: Task
) -> tuple[Result, list[float]]:
    trial, began = rule_trial(datasets, settings, scheme, task.part(0, 0)), perf_counter()
    found = compute(datasets, replace(settings, bins=scheme, compare=False), task.part(0, 0.2))
    seconds, rows = perf_counter() - began, trial.rows
    (columns,) = chosen_for(rows, [rows.classes], trial.settings, task.part(0.2, 0.2))
    rules = Fit.of(rows, columns, trial.settings, False, task.part(0.2, 0.3)).model
    assert isinstance(rules, Rules) and found.quality is not None
    accuracy, cair = accuracy_of(trial, task.part(0.3, 1)), found.quality[1].mean()
    return found, [found.cuts.intervals.sum(), cair, seconds, accuracy, len(rules)]
