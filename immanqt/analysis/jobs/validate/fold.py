"""Judge lists of features in one fold: fit each learner to some rows, and score it on others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Ints, Mask
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset
from immanqt.core.models.bayes import Bayes
from immanqt.core.models.inputs import Scaling
from immanqt.core.models.learner import Learner
from immanqt.core.models.neighbours import Neighbours
from immanqt.core.models.ridge import Ridge
from immanqt.core.task import Task
from immanqt.core.validation.metrics import Metric, Predictions, Score, balanced_accuracy, q_squared
from immanqt.core.validation.splitters import stratified_sample

MODEL_ROWS, TEST_ROWS = 2000, 1000  # the models' cost is their product; choosing uses all rows

LEARNERS: dict[str, tuple[Learner, Metric]] = {
    "neighbours": (Neighbours.fit, balanced_accuracy),
    "bayes": (Bayes.fit, balanced_accuracy),
    "ridge": (Ridge.fit, q_squared),
}


class Rows(NamedTuple):
    data: Dataset
    classes: Classes

    def take(self, rows: Ints | Mask) -> "Rows":
        return Rows(self.data.take_rows(rows), self.classes.take(rows))

    def sample(self, most: int, rng: np.random.Generator) -> "Rows":
        chosen = stratified_sample(self.classes.codes, min(most / self.data.rows, 1), rng)
        return self if chosen.all() else self.take(chosen)


def learning_curves(
    train: Rows, test: Rows, columns: Ints, sizes: Sequence[int], learners: list[str], task: Task
) -> dict[str, list[Score]]:
    """Each learner's score with the first `size` of the columns, for each size."""
    scaling = Scaling.fit(train.data, columns)
    known, new = scaling.apply(train.data), scaling.apply(test.data)

    def score(learner: str, size: int) -> Score:
        task.check()
        fit, metric = LEARNERS[learner]
        guessed = fit(known.first(size), train.classes).predict(new.first(size))
        return metric(Predictions(guessed, test.classes, train.classes))

    return {learner: [score(learner, size) for size in sizes] for learner in learners}
