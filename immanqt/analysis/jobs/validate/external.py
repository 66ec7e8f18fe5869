"""An external test set, prepared as the training rows were."""

from dataclasses import replace

import numpy as np

from immanqt.analysis.carrying import through_steps
from immanqt.analysis.jobs.validate.fold import Rows
from immanqt.analysis.refitting import refitted
from immanqt.core.classes import classes_of
from immanqt.core.dataset import Dataset
from immanqt.core.joining import join_rows
from immanqt.core.messages import InputError, listed
from immanqt.core.task import Task


def with_test_set(data: Dataset, test: Dataset, task: Task) -> tuple[Dataset, Dataset]:
    """The training rows with their history fitted to them alone, and the test rows after it."""
    if np.isin(test.keys, data.keys).any():
        raise InputError("The test set {name} shares rows with the training set.", name=test.name)
    train = refitted(data, data.keys, data.keys, task)
    train = train.take_rows(train.rows_of(data.keys))
    return train, _with_target_named(through_steps(test, train), train)


def _with_target_named(test: Dataset, train: Dataset) -> Dataset:
    assert train.target is not None
    target = train.names[train.target]
    if target in test.positions:
        return test
    if test.target is None:
        raise InputError(
            "The test set {name} has no column {target}.", name=test.name, target=target
        )
    names = list(test.names)
    names[test.target] = target
    return replace(test, names=tuple(names))


def as_fold(train: Dataset, test: Dataset, rule: str) -> tuple[Rows, Rows]:
    """Both with the same columns and classes. Test rows without a class are left out."""
    shared = [at for at, name in enumerate(test.names) if name in train.positions]
    data = join_rows([train, test.take_columns(shared)])[0]
    training = np.arange(data.rows) < train.rows
    both = Rows(data, classes_of(data, rule, training))
    known, new = both.take(training), both.take(~training & both.classes.labelled)
    if not new.data.rows:
        raise InputError("No row of the test set {name} has a class.", name=test.name)
    if (strangers := np.setdiff1d(new.classes.codes, known.classes.codes)).size:
        names = listed(both.classes.names[code] for code in strangers)
        raise InputError(
            "The test set has classes that the training set lacks: {names}.", names=names
        )
    return known, new
