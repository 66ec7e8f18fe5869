"""Rows with their classes, and how many folds they allow."""

from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Ints, Mask
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, listed
from immanqt.core.study import Study
from immanqt.core.validation.splitters import limited_sample

MODEL_ROWS, TEST_ROWS = 2000, 1000  # the models' cost is their product; choosing uses all rows


class Rows(NamedTuple):
    data: Dataset
    classes: Classes

    def take(self, rows: Ints | Mask) -> "Rows":
        return Rows(self.data.take_rows(rows), self.classes.take(rows))

    def sample(self, most: int, rng: np.random.Generator, *, even: bool) -> "Rows":
        chosen = limited_sample(self.classes.codes, self.classes.sizes, most, rng, even=even)
        return self if chosen.all() else self.take(chosen)


def fold_count_of(data: Dataset, classes: Classes, study: Study, folds: int) -> int:
    """As many as were asked for, or as the subjects of the smallest class allow."""
    if classes.sizes.max() < folds:
        raise InputError(
            "With at most {count} rows a class, too few are left to test a prediction in {folds} "
            "folds. The ranking's q values do not need that.",
            count=int(classes.sizes.max()),
            folds=folds,
        )
    if small := [classes.names[code] for code in np.flatnonzero(classes.sizes < folds)]:
        raise InputError(
            "Each class needs a row in each of the {folds} folds, but these are too small: "
            "{names}. Use fewer folds, or leave those classes out.",
            folds=folds,
            names=listed(small),
        )
    if len(set(data.keys.tolist())) < data.rows:
        raise InputError("The same rows are in the data twice, so the folds would overlap.")
    subjects = study.unit_classes(classes).sizes
    if study.subjects is not None and classes.continuous:
        subjects = np.array([(study.subjects.max() + 1) // 2])
    if subjects.min() < 2:
        raise InputError(
            "Cross-validation keeps each subject whole, so it needs at least two in each class."
        )
    return min(folds, int(subjects.min()))
