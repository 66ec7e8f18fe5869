"""Choose a model's features, fit it, and judge it in folds and on a test set."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from immanqt.analysis.external import unseen_rows
from immanqt.analysis.folds import MODEL_ROWS
from immanqt.analysis.jobs.model.choosing import chosen_for
from immanqt.analysis.jobs.model.predicted import Predicted
from immanqt.analysis.jobs.model.predictor import Predictor
from immanqt.analysis.jobs.model.result import Modelling
from immanqt.analysis.jobs.model.settings import ModelSettings
from immanqt.analysis.jobs.model.trial import Trial
from immanqt.analysis.refitting import hand_warnings, learnt_steps
from immanqt.analysis.tried import are_findings, dropped_before, evidence_of
from immanqt.core.dataset import Dataset
from immanqt.core.messages import N_, InputError, Message, listed, warning
from immanqt.core.study import study_notices
from immanqt.core.task import Task


def compute(datasets: Sequence[Dataset], settings: ModelSettings, task: Task) -> Modelling:
    """All but the scrambles, which `Modelling.completed` adds."""
    task = task.part(0, 1, Message("Building the model"))
    trial = Trial.of(datasets, settings, task.part(0, 0.1))
    (data, classes), used = trial.rows, trial.settings
    (columns,) = chosen_for(trial.rows, [classes], used, task.part(0.1, 0.25))
    if not columns.size:
        raise InputError("No feature is chosen, so there is no model.")
    guesses, chosen = trial.cross_validated(task.part(0.25, 0.9))
    predictor = Predictor.of(trial.rows, columns, used, trial.regression, task.part(0.9, 0.9))
    parts, notices = (
        [predictor.of_training(trial.table)],
        [*trial.notices, *study_notices(data, classes)],
    )
    if settings.last_is_test:
        tested, doubts = _tested(predictor, data, datasets[-1])
        parts, notices = parts + tested, notices + doubts
    if (blank := trial.table.take_rows(~np.isin(trial.table.keys, data.keys))).rows:
        parts.append(predictor.predict(blank, trial.table))
    folds, present = trial.fold_count, set(data.names_of(columns))
    if lost := [name for name in used.feature if trial.fixed and name not in present]:
        notices.append(
            warning("In the training rows, an earlier step dropped {names}.", names=listed(lost))
        )
    return Modelling(
        datasets=tuple(datasets),
        settings=settings,
        notices=(*notices, *_notices(trial, predictor, task.part(0.9, 1))),
        predictor=predictor,
        parts=tuple(parts),
        new=(),
        unseen=guesses,
        score=trial.score(classes, guesses, bounded=False),
        bounded_score=trial.score(classes, guesses),
        folds=folds,
        margin=trial.margin,
        frequencies=np.array([chosen[name] / folds for name in predictor.features]),
        candidates=len(data.features) + dropped_before(data),
        scrambled=None if settings.scramble else np.zeros(0),
    )


def _tested(
    predictor: Predictor, train: Dataset, test: Dataset
) -> tuple[list[Predicted], list[Message]]:
    """The test rows that count, those that repeat training rows, and those with no target."""
    found = predictor.predict(test)
    if strangers := sorted(set(found.labels) - {"", *predictor.classes}):
        raise InputError(
            "The test set has classes that the training set lacks: {names}.",
            names=listed(strangers),
        )
    new, notices = unseen_rows(train, test)
    if not (new & found.observed).any():
        raise InputError(
            "The test set {name} has no values of {target}. Predict it instead.",
            name=test.name,
            target=predictor.target,
        )
    if absent := [name for name in predictor.classes if name not in compress(found.labels, new)]:
        text = N_("The test set has no row of {names}, so its scores leave that class out.")
        notices.append(warning(text, names=listed(absent)))
    if not new.all():
        text = N_("Test rows left out, as they repeat a training row or subject: {count:,}.")
        notices.append(warning(text, count=int(np.sum(~new))))
    kinds = {
        "test": new & found.observed,
        "repeated": ~new & found.observed,
        "new": ~found.observed,
    }
    parts = [found.take(rows, part) for part, rows in kinds.items() if rows.any()]
    return parts, [*found.notices, *notices]


def _notices(trial: Trial, predictor: Predictor, task: Task) -> list[Message]:
    (data, classes), like = trial.rows, predictor.like
    notices = hand_warnings(data)
    if trial.fixed and len(data.features) > 2 * len(like.features):
        bits = evidence_of(data, data.features, classes, task)
        named = np.isin(data.features, list(map(data.column, predictor.features)))
        if not are_findings(bits, data)[named].any():
            notices.append(
                warning(
                    "None of the named features has evidence among all {count:,}. If they were "
                    "picked by looking at these rows, their success may be luck.",
                    count=len(data.features),
                )
            )
    if (folds := trial.fold_count) < trial.settings.folds:
        notices.append(
            Message("A small class or few subjects allow only {count} folds.", count=folds)
        )
    if trial.study.blocks is not None and not trial.study.paired and not trial.settings.scramble:
        notices.append(
            warning(
                "Without scrambles, a model of the batches cannot be told from one of the target."
            )
        )
    if steps := learnt_steps(data):
        notices.append(Message("Earlier steps repeated inside each fold: {count}.", count=steps))
    if (
        gaps := int(like.summary.missing[like.features].sum())
    ) and predictor.fit.learner != "rules":
        notices.append(Message("Gaps that count as the training mean: {count:,}.", count=gaps))
    if data.rows > MODEL_ROWS:
        text = N_("Scrambles, neighbours and distances use a sample of {count:,} rows.")
        notices.append(Message(text, count=MODEL_ROWS))
    return notices
