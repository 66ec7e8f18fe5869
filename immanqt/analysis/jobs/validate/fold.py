"""Judge lists of features in one fold: fit each learner to some rows, and score it on others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Ints, Mask, group_sums, numbered, ratio
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset, Role
from immanqt.core.models.bayes import Bayes
from immanqt.core.models.inputs import Scaling
from immanqt.core.models.learner import Learner, Manner
from immanqt.core.models.neighbours import Neighbours
from immanqt.core.models.ridge import Ridge
from immanqt.core.study import batches_of
from immanqt.core.task import Task
from immanqt.core.validation.metrics import Metric, Predictions, Score, balanced_accuracy, q_squared
from immanqt.core.validation.splitters import sample_shares, stratified_sample

MODEL_ROWS, TEST_ROWS = 2000, 1000  # the models' cost is their product; choosing uses all rows

LEARNERS: dict[str, tuple[Learner, Metric]] = {
    "neighbours": (Neighbours.fit, balanced_accuracy),
    "bayes": (Bayes.fit, balanced_accuracy),
    "ridge": (Ridge.fit, q_squared),
}
LEADING = ("neighbours", "ridge")  # these are also run on random features, and on all


class Rows(NamedTuple):
    data: Dataset
    classes: Classes

    def take(self, rows: Ints | Mask) -> "Rows":
        return Rows(self.data.take_rows(rows), self.classes.take(rows))

    def sample(self, most: int, rng: np.random.Generator, *, even: bool) -> "Rows":
        shares = sample_shares(self.classes.sizes, most, even=even)
        chosen = stratified_sample(self.classes.codes, shares[self.classes.codes], rng)
        return self if chosen.all() else self.take(chosen)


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
    columns: Ints,
    sizes: Sequence[int],
    learners: list[str],
    manner: Manner,
    task: Task,
) -> dict[str, list[Score]]:
    """Each learner's score with the first `size` of the columns, for each size."""
    scaling = Scaling.fit(train.data, columns)
    known, new = scaling.apply(train.data), scaling.apply(test.data)

    def score(learner: str, size: int) -> Score:
        task.check()
        fit, metric = LEARNERS[learner]
        guessed = fit(known.first(size), train.classes, manner).predict(new.first(size))
        return metric(Predictions(guessed, test.classes, train.classes))

    return {learner: [score(learner, size) for size in sizes] for learner in learners}
