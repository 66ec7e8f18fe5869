"""Add the chance line or p-values to the scores of a ranking."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from immanqt.analysis.jobs.rank.part import Part
from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.analysis.tried import before_cuts, supervised_cuts, unselected
from immanqt.core.measures.measure import Problem
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import Message
from immanqt.core.steps.filling import enough_values
from immanqt.core.task import Task
from immanqt.core.validation.shuffles import chance_line, p_values


def with_chance(
    parts: Sequence[Part], criterion: Criterion, settings: RankSettings, task: Task
) -> tuple[Part, ...]:
    found = []
    for part, subtask in task.part(0, 1, Message("Finding the chance line")).each(parts):
        problem, line = _scored(part, criterion, settings), np.nan
        if part.others_tried(settings):
            problem = _with_dropped(part, settings)
        if problem.features.size:
            line = chance_line(problem, _as_cut(criterion, part, settings), settings.seed, subtask)
        found.append(replace(part, chance={**part.chance, str(criterion): line}))
    return tuple(found)


def with_p_values(
    parts: Sequence[Part], criterion: Criterion, settings: RankSettings, task: Task
) -> tuple[Part, ...]:
    found = []
    for part, subtask in task.part(0, 1, Message("Finding p-values")).each(parts):
        scores = part.scores[str(criterion)]
        p, scored = np.full(len(scores), np.nan), ~np.isnan(scores)
        problem = _scored(part, criterion, settings)
        others = part.others_tried(settings)
        tested = _as_cut(criterion, part, settings)
        p[scored] = p_values(problem, tested, scores[scored], others, settings.seed, subtask)
        found.append(replace(part, p={str(criterion): p}))
    return tuple(found)


def _scored(part: Part, criterion: Criterion, settings: RankSettings) -> Problem:
    features = part.data.features[~np.isnan(part.scores[str(criterion)])]
    data, features = (
        before_cuts(part.data, features) if settings.evidence else (part.data, features)
    )
    return Problem(data, features, part.classes, settings)


def _with_dropped(part: Part, settings: RankSettings) -> Problem:
    """With the features that earlier selections dropped, which had their chance too."""
    whole = unselected(part.data, uncut=True)
    usable = whole.features[enough_values(whole, settings.max_missing)]
    return Problem(whole, usable, part.classes, settings)


def _as_cut(criterion: Criterion, part: Part, settings: RankSettings) -> Criterion:
    """Cuts that followed the classes in an earlier step are fitted anew for each shuffle."""
    scheme = supervised_cuts(part.data) if settings.evidence and criterion.scheme else None
    return replace(criterion, scheme=scheme) if scheme else criterion
