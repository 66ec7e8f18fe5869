"""Binning schemes side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import ClassVar

import numpy as np

from immanqt.analysis.contest import Contest, accuracy_of, apart, rule_trial
from immanqt.analysis.jobs.discretize.run import compute
from immanqt.analysis.jobs.discretize.settings import DiscretizeSettings
from immanqt.analysis.jobs.model.choosing import chosen_for
from immanqt.analysis.jobs.model.learning import Fit
from immanqt.analysis.result import Result
from immanqt.core.binning.schemes import parse_schemes
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message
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
    runs = [(own, scheme) for own in apart(datasets, settings) for scheme in schemes]
    figures = []
    notices: dict[str, Message] = {}
    for (own, scheme), part in task.each(runs):
        trial, began = rule_trial(own, settings, scheme, part.part(0, 0)), perf_counter()
        found = compute(own, replace(settings, bins=scheme, compare=False), part.part(0, 0.2))
        seconds, classes = perf_counter() - began, trial.rows.classes
        assert found.quality is not None
        (columns,) = chosen_for(trial.rows, [classes], trial.settings, part.part(0.2, 0.2))
        rules = Fit.of(trial.rows, columns, trial.settings, False, part.part(0.2, 0.3)).model
        assert isinstance(rules, Rules)
        accuracy, cair = accuracy_of(trial, part.part(0.3, 1)), found.quality[1].mean()
        figures.append([found.cuts.intervals.sum(), cair, seconds, accuracy, len(rules)])
        notices |= {str(notice): notice for notice in found.notices}
    return SchemeContest(
        datasets=tuple(datasets),
        settings=settings,
        notices=tuple(notices.values()),
        sources=tuple(own[0].name for own, _scheme in runs),
        entrants=tuple(scheme for _own, scheme in runs),
        figures=np.array(figures, float),
    )
