"""Add the chance line or p-values to the scores of a ranking."""

from dataclasses import replace

import numpy as np

from immanqt.analysis.jobs.rank.part import Part
from immanqt.analysis.jobs.rank.result import Ranking
from immanqt.core.measures.measure import Problem
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import InputError, Message
from immanqt.core.task import Task
from immanqt.core.validation.shuffles import chance_line, p_values


def with_chance(ranking: Ranking, task: Task) -> Ranking:
    criterion, parts = _tested(ranking), []
    for part, subtask in task.part(0, 1, Message("Finding the chance line")).each(ranking.parts):
        problem = _scored(ranking, part, criterion)
        line = (
            chance_line(problem, criterion, ranking.settings.seed, subtask)
            if problem.features.size
            else np.nan
        )
        parts.append(replace(part, chance={**part.chance, str(criterion): line}))
    return replace(ranking, parts=tuple(parts))


def with_p_values(ranking: Ranking, task: Task) -> Ranking:
    criterion, parts = _tested(ranking), []
    for part, subtask in task.part(0, 1, Message("Finding p-values")).each(ranking.parts):
        scores = part.scores[str(criterion)]
        p, scored = np.full(len(scores), np.nan), ~np.isnan(scores)
        problem = _scored(ranking, part, criterion)
        p[scored] = p_values(problem, criterion, scores[scored], ranking.settings.seed, subtask)
        parts.append(replace(part, p={str(criterion): p}))
    return replace(ranking, parts=tuple(parts))


def _tested(ranking: Ranking) -> Criterion:
    if ranking.tested is None:
        raise InputError("The chance line and p-values need a supervised measure.")
    return ranking.tested


def _scored(ranking: Ranking, part: Part, criterion: Criterion) -> Problem:
    features = part.data.features[~np.isnan(part.scores[str(criterion)])]
    return Problem(part.data, features, part.classes, ranking.settings)
