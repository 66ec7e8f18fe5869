"""Score the features of each dataset or family."""

from collections.abc import Sequence

import numpy as np

from immanqt.analysis.inputs import gather
from immanqt.analysis.jobs.compare.families import split_into_families
from immanqt.analysis.jobs.compare.result import Comparison, Profile
from immanqt.analysis.jobs.compare.settings import CompareSettings
from immanqt.core.dataset import Dataset, unique_names
from immanqt.core.measures.measure import Problem
from immanqt.core.messages import InputError, Message
from immanqt.core.ranking import best_first
from immanqt.core.scoring import score
from immanqt.core.task import Task


def compute(datasets: Sequence[Dataset], settings: CompareSettings, task: Task) -> Comparison:
    criterion = settings.criterion
    parts = list(datasets)
    notices: list[Message] = []
    if settings.families or settings.family:
        if len(datasets) > 1:
            raise InputError("Families are compared within one dataset, not several.")
        parts, notices = split_into_families(datasets[0], settings.families, settings.family)
    if len({data.rows for data in parts}) > 1:
        notices.append(Message("The datasets differ in row count, which affects most scores."))
    profiles = []
    named = list(zip(unique_names([data.name for data in parts]), parts, strict=True))
    for (name, data), part in task.each(named):
        table = gather([data], settings, supervised=False, may_be_empty=True, task=part)
        scores = score(Problem(table.data, table.features, None, settings), [criterion], part)[
            criterion
        ]
        order = best_first(criterion.measure.better.merit(scores))[: np.sum(~np.isnan(scores))]
        features = tuple(table.data.names_of(table.features[order]))
        profiles.append(Profile(name, table.data.rows, features, scores[order]))
        notices += [notice.about(name) for notice in table.notices]
    if not any(profile.features for profile in profiles):
        raise InputError("No feature has a score by {criterion}.", criterion=str(criterion))
    return Comparison(
        datasets=tuple(datasets),
        settings=settings,
        profiles=tuple(profiles),
        notices=tuple(notices),
    )
