"""An external test set, prepared as the training rows were."""

from collections.abc import Sequence

import numpy as np

from immanqt.analysis.carrying import check_features, through_steps
from immanqt.analysis.folds import Rows
from immanqt.analysis.history import remade
from immanqt.analysis.refitting import refitted
from immanqt.core.arrays import Mask
from immanqt.core.classes import classes_of
from immanqt.core.copies import equal_rows, tells_rows_apart
from immanqt.core.dataset import Chain, Dataset, Origin, Role
from immanqt.core.joining import join_rows
from immanqt.core.messages import N_, InputError, Message, listed, warning
from immanqt.core.steps.roles import WithRole
from immanqt.core.task import Task


def fitted_alone(data: Dataset, test: Dataset, task: Task) -> Dataset:
    """The training rows, with their history fitted to them alone."""
    if np.isin(test.keys, data.keys).any():
        raise InputError("The test set {name} shares rows with the training set.", name=test.name)
    return refitted(data, data.keys, data.keys, task).in_order(data.keys)


def prepared(test: Dataset, train: Dataset, chosen: Sequence[str]) -> Dataset:
    """The test rows, with the chosen features and the target after the training set's steps."""
    assert train.target is not None
    test, target = through_steps(test, train, chosen), train.names[train.target]
    if target not in test.positions:
        raise InputError(
            "The test set {name} has no column {target}.", name=test.name, target=target
        )
    check_features(test, train, chosen)
    return test


def _unprepared(data: Dataset) -> Dataset:
    def roles_alone(origin: Origin, _parents: Sequence[Dataset], _table: Dataset) -> Chain:
        return tuple(step for step in origin.chain if isinstance(step, WithRole))

    return remade(data, data.keys, roles_alone, lambda _: False).in_order(data.keys)


def unseen_rows(train: Dataset, test: Dataset) -> tuple[Mask, list[Message]]:
    """The test rows that are neither copies of a training row nor of a training subject."""
    new = np.ones(test.rows, bool)
    notices: list[Message] = []
    if any(old.independent for old in train.ancestry()):
        return new, notices
    train, test = _unprepared(train), _unprepared(test)
    shared = [name for name in train.names_of(train.features) if name in test.positions]
    sides = [side.take_columns([side.column(name) for name in shared]) for side in (train, test)]
    both = join_rows(sides)[0]
    if shared and (groups := equal_rows(both)) is not None and tells_rows_apart(both, groups, 1):
        new &= ~np.isin(groups[train.rows :], groups[: train.rows])
    column = train.holder(Role.SUBJECT)
    if column is not None and (name := train.names[column]) in test.positions:
        known = set(train.cell_texts(column)) - {""}
        strange = np.array([cell not in known for cell in test.cell_texts(test.column(name))])
        if strange.any():
            new &= strange
        else:  # more likely, each file numbers its subjects from the start
            text = N_(
                "Every {name} of the test set is also in the training set. If they are the same "
                "subjects, the test score is too good."
            )
            notices.append(warning(text, name=name))
    if not new.any():
        raise InputError("Every row of the test set {name} repeats a training row.", name=test.name)
    return new, notices


def as_fold(train: Dataset, test: Dataset, chosen: Sequence[str], rule: str) -> tuple[Rows, Rows]:
    """Both with the same columns and classes. Test rows without a class are left out."""
    wanted = {*chosen, *train.names_of(np.flatnonzero(train.roles != Role.FEATURE))}
    shared = [at for at, name in enumerate(test.names) if name in wanted]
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
