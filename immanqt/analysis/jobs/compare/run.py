"""Score the features of each dataset or family."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from immanqt.analysis.inputs import gather
from immanqt.analysis.jobs.compare.families import split_into_families
from immanqt.analysis.jobs.compare.result import Comparison, Profile
from immanqt.analysis.jobs.compare.settings import CompareSettings
from immanqt.core.dataset import Dataset, unique_names
from immanqt.core.measures.evidence import EV
from immanqt.core.measures.measure import Problem
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import N_, InputError, Message
from immanqt.core.ranking import best_first
from immanqt.core.scoring import score
from immanqt.core.task import Task


def compute(datasets: Sequence[Dataset], settings: CompareSettings, task: Task) -> Comparison:
    criterion = settings.criterion
    parts = list(datasets)
    notices: list[Message] = []
    if settings.families or settings.family or (settings.sources and len(datasets) == 1):
        if len(datasets) > 1:
            raise InputError("Families are compared within one dataset, not several.")
        whole = replace(settings, missing="keep", max_missing=100)  # normalised across families
        data = gather(datasets, whole, supervised=False).data
        parts, notices = split_into_families(
            data, settings.families, settings.family, settings.sources
        )
    fewest = min(data.rows for data in parts)
    if any(data.rows > fewest for data in parts):
        if settings.equal_rows and _follows_row_count(criterion, fewest):
            parts = [_sample(data, fewest) for data in parts]
            text = N_(
                "{criterion} grows with the row count, so each dataset was scored on {count:,} of "
                "its rows, drawn at random."
            )
            notices.append(Message(text, criterion=str(criterion), count=fewest))
        else:
            notices.append(Message("The datasets differ in row count, which affects most scores."))
    profiles = []
    named = list(zip(unique_names([data.name for data in parts]), parts, strict=True))
    for (name, data), part in task.each(named):
        table = gather(
            [data], settings, supervised=criterion.needs_classes, may_be_empty=True, task=part
        )
        problem = Problem(table.data, table.features, table.classes, settings)
        scores = score(problem, [criterion], part)[criterion]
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


def _follows_row_count(criterion: Criterion, rows: int) -> bool:
    """A few fixed bins fill alike whatever the row count. Other schemes do not."""
    if criterion.measure is EV:
        return True
    if (scheme := criterion.scheme) is None or criterion.measure.grows_with_rows:
        return criterion.measure.grows_with_rows
    bins = scheme.bins(rows)
    return bins is None or bins != scheme.bins(100 * rows) or bins > max(rows / 5, 10)


def _sample(data: Dataset, rows: int) -> Dataset:
    return data.take_rows(np.sort(np.random.default_rng(0).permutation(data.rows)[:rows]))
