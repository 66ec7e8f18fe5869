"""Add the chance line or p-values to the scores of a ranking."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from immanqt.analysis.jobs.rank.part import Part
from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.core.measures.measure import Problem
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import Message
from immanqt.core.task import Task
from immanqt.core.validation.shuffles import chance_line, p_values


def with_chance(
    parts: Sequence[Part], criterion: Criterion, settings: RankSettings, task: Task
) -> tuple[Part, ...]:
    found = []
    for part, subtask in task.part(0, 1, Message("Finding the chance line")).each(parts):
        problem, line = _scored(part, criterion, settings), np.nan
        if problem.features.size:
            line = chance_line(problem, criterion, settings.seed, subtask)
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
        p[scored] = p_values(problem, criterion, scores[scored], settings.seed, subtask)
        found.append(replace(part, p={str(criterion): p}))
    return tuple(found)


def _scored(part: Part, criterion: Criterion, settings: RankSettings) -> Problem:
    features = part.data.features[~np.isnan(part.scores[str(criterion)])]
    return Problem(part.data, features, part.classes, settings)
