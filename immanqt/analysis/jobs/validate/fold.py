"""Judge lists of features in one fold: fit each learner to some rows, and score it on others."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from immanqt.analysis.folds import Rows
from immanqt.core.arrays import Ints, group_sums, numbered, ratio
from immanqt.core.dataset import Role
from immanqt.core.models.bayes import Bayes
from immanqt.core.models.inputs import Inputs, Scaling
from immanqt.core.models.learner import Learner, Manner
from immanqt.core.models.neighbours import Neighbours
from immanqt.core.models.ridge import fit_ridge
from immanqt.core.study import batches_of
from immanqt.core.task import Task
from immanqt.core.validation.metrics import Metric, Predictions, Score, balanced_accuracy, q_squared

LEARNERS: dict[str, tuple[Learner, Metric]] = {
    "neighbours": (Neighbours.fit, balanced_accuracy),
    "bayes": (Bayes.fit, balanced_accuracy),
    "ridge": (fit_ridge, q_squared),
}
LEADING = ("neighbours", "ridge")  # these are also run on random features, and on all


def without_batches(train: Rows, test: Rows) -> tuple[Rows, Rows]:
    """Numeric features less their batch's mean, so that no learner predicts by the batch.

    The means are the training rows', or a new batch's own.
    """
    column = train.data.holder(Role.BATCH)
    if column is None or batches_of(train.data, train.classes) is None:
        return train, test
    values = np.hstack([train.data.values, test.data.values])
    batches, known = numbered(np.fmin(values[column], np.inf)), train.data.rows
    counted = (np.arange(len(batches)) < known) | ~np.isin(batches, batches[:known])
    numeric = train.data.numeric_features
    used = ~np.isnan(values[numeric]) & counted
    sums = group_sums(np.where(used, values[numeric], 0), batches)
    values[numeric] -= ratio(sums, group_sums(used.astype(float), batches))[:, batches]
    return (
        train._replace(data=replace(train.data, values=values[:, :known])),
        test._replace(data=replace(test.data, values=values[:, known:])),
    )


def learning_curves(
    train: Rows,
    test: Rows,
    lists: Sequence[Ints],
    learners: list[str],
    manner: Manner,
    task: Task,
) -> dict[str, list[Score]]:
    """Each learner's score with each list of columns. Most lists start as the last one does."""

    def inputs(columns: Ints) -> tuple[Inputs, Inputs]:
        scaling = Scaling.fit(train.data, columns)
        return scaling.apply(train.data), scaling.apply(test.data)

    longest = inputs(lists[-1])
    scores: dict[str, list[Score]] = {learner: [] for learner in learners}
    for columns in lists:
        starts = np.array_equal(columns, lists[-1][: len(columns)])
        known, new = (part.first(len(columns)) for part in longest) if starts else inputs(columns)
        for learner in learners:
            task.check()
            fit, metric = LEARNERS[learner]
            guessed = fit(known, train.classes, manner).predict(new)
            scores[learner].append(metric(Predictions(guessed, test.classes, train.classes)))
    return scores
