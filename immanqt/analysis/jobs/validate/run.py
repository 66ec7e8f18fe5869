"""Choose features inside each fold, and see how well they predict the rows left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from immanqt.analysis.inputs import gather, treat
from immanqt.analysis.job import DataSettings
from immanqt.analysis.jobs.validate.replay import (
    learnt_steps,
    replayed,
    run_step,
    without_row_choice,
)
from immanqt.analysis.jobs.validate.result import Validation
from immanqt.analysis.jobs.validate.settings import ValidateSettings
from immanqt.core.arrays import Floats, Ints
from immanqt.core.classes import Classes, classes_of, is_continuous, labelled_part
from immanqt.core.dataset import Dataset
from immanqt.core.joining import join_rows
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.task import SILENT, Task
from immanqt.core.validation.models import Fold, learning_curve
from immanqt.core.validation.splitters import stratified_folds, stratified_sample

_SIZES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000, 2000, 5000)
MODEL_ROWS, TEST_ROWS = 2000, 1000  # the models' cost is their product; choosing uses all rows


@dataclass(frozen=True)
class _Study:
    datasets: Sequence[Dataset]
    settings: ValidateSettings
    data: Dataset  # the labelled rows
    classes: Classes
    sizes: list[int]
    top: int
    rng: np.random.Generator

    def rebuilt(self, rows: Ints, training: Ints, task: Task) -> Dataset:
        """The dataset with its history and its filling learnt from the training rows."""
        sources = [replayed(data, rows, training, task) for data in self.datasets]
        settings = without_row_choice(self.settings)
        if len(sources) > 1:
            return gather(sources, settings, supervised=True, training=training, task=task).data
        return treat(sources[0], settings, training, task).data

    def choose(self, data: Dataset, task: Task) -> list[str]:
        if not data.features.size:
            return []
        selector = replace(self.settings, missing="keep").selector(max(self.sizes[-1], self.top))
        return run_step([data], selector, task).features

    def judge(
        self, data: Dataset, classes: Classes, training: int, task: Task
    ) -> tuple[list[str], Floats]:
        """The features chosen on the first rows, and (chosen, random, all) × sizes × models × 2."""
        known = data.take_rows(np.arange(training))
        chosen = self.choose(known, task.part(0, 0.6))
        train = self._sample(classes.codes[:training], MODEL_ROWS)
        rows = np.append(train, training + self._sample(classes.codes[training:], TEST_ROWS))
        sampled = self._tamed(classes.take(rows))
        fold = Fold(data.take_rows(rows), sampled, len(train), is_continuous(self.data))
        usable = known.features[
            treat(known, DataSettings(max_missing=self.settings.max_missing)).usable
        ]
        picked = np.array([data.column(name) for name in chosen], np.intp)
        scores = np.empty((3, len(self.sizes), 3, 2))
        scores[0] = learning_curve(fold, picked, self.sizes, task)
        scores[1] = learning_curve(
            fold, self.rng.permutation(usable)[: self.sizes[-1]], self.sizes, task
        )
        scores[2] = learning_curve(fold, usable, [len(usable)], task)
        return chosen, scores

    def _tamed(self, classes: Classes) -> Classes:
        """The activity in a unit whose squares neither overflow nor vanish, alike in each fold."""
        if classes.numbers is None or self.classes.numbers is None:
            return classes
        exponent = np.frexp(np.abs(self.classes.numbers).max())[1]
        return replace(classes, numbers=np.ldexp(classes.numbers, -exponent))

    def _sample(self, codes: Ints, most: int) -> Ints:
        return np.flatnonzero(stratified_sample(codes, min(most / len(codes), 1), self.rng))


def run(datasets: Sequence[Dataset], settings: ValidateSettings, task: Task = SILENT) -> Validation:
    sources = datasets[:-1] if settings.last_is_test else datasets
    if not sources:
        raise InputError("An external test set needs a training set beside it.")
    table = gather(sources, settings, supervised=True, task=task)
    assert table.classes
    data, classes = labelled_part(table.data, table.classes)
    _check_folds(data, classes, settings.folds)
    most = min(settings.max_features, len(table.features))
    top = min(settings.k or min(20, max(len(table.features) // 2, 1)), len(table.features))
    sizes = [*(size for size in _SIZES if size < most), most]
    study = _Study(
        sources, settings, data, classes, sizes, top, np.random.default_rng(settings.seed)
    )
    task = task.part(0, 1, Message("Validating"))

    external = _external(study, datasets[-1], task.part(0, 0.1)) if settings.last_is_test else None
    repeats = settings.repeats or (5 if data.rows <= 1000 else 1)
    deals = [stratified_folds(classes.codes, settings.folds, study.rng) for _ in range(repeats)]
    tests = [deal == fold for deal in deals for fold in range(settings.folds)]
    picked: Counter[str] = Counter()
    scores, longest = [], 1
    for test, part in task.part(0.1 * settings.last_is_test, 1).each(tests):
        order = np.argsort(test, kind="stable")
        rebuilt = study.rebuilt(data.keys, data.keys[~test], part.part(0, 0.3))
        ordered = _rows_by_key(rebuilt, data.keys[order])
        chosen, found = study.judge(
            ordered, classes.take(order), int(np.sum(~test)), part.part(0.3, 1)
        )
        picked.update(chosen[:top])
        scores.append(found)
        longest = max(longest, len(chosen))

    # A filter may keep fewer features than were asked for.
    reached = int(np.searchsorted(sizes, longest)) + 1
    names, counts = zip(*picked.most_common(), strict=True) if picked else ((), ())
    return Validation(
        datasets=tuple(datasets),
        settings=settings,
        notices=(*table.notices, *_notices(sources, data.rows, settings.folds)),
        sizes=np.minimum(sizes[:reached], longest),
        scores=np.array(scores)[:, :, :reached],
        external=None if external is None else external[:reached],
        class_count=classes.count,
        top=top,
        picked=names,
        frequencies=np.array(counts) / len(tests),
        candidates=max(len(old.features) for source in sources for old in source.ancestry()),
    )


def _check_folds(data: Dataset, classes: Classes, folds: int) -> None:
    if small := [classes.names[code] for code in np.flatnonzero(classes.sizes < folds)]:
        raise InputError(
            "Each class needs a row in each of the {folds} folds, but these are too small: "
            "{names}. Use fewer folds, or leave those classes out.",
            folds=folds,
            names=listed(small),
        )
    if len(set(data.keys.tolist())) < data.rows:
        raise InputError("The same rows are in the data twice, so the folds would overlap.")


def _rows_by_key(data: Dataset, keys: Ints) -> Dataset:
    return data.take_rows(data.rows_of(keys))


def _external(study: _Study, test: Dataset, task: Task) -> Floats:
    """The scores on the test set, of features chosen on all the training rows."""
    keys = study.data.keys
    if np.isin(test.keys, keys).any():
        raise InputError("The test set {name} shares rows with the training set.", name=test.name)
    both = np.append(keys, test.keys)
    data = study.rebuilt(both, keys, task.part(0, 0.3))
    if not np.isin(test.keys, data.keys).all():  # it has a source of its own
        data = _with_test_rows(study, _rows_by_key(data, keys), test, task)
    data = _rows_by_key(data, both)
    training = np.arange(data.rows) < len(keys)
    data, classes = labelled_part(data, classes_of(data, study.settings.classes, training))
    if data.rows == len(keys):
        raise InputError("No row of the test set {name} has a class.", name=test.name)
    if strangers := set(classes.codes[len(keys) :]) - set(classes.codes[: len(keys)]):
        names = listed(classes.names[code] for code in sorted(strangers))
        raise InputError(
            "The test set has classes that the training set lacks: {names}.", names=names
        )
    return np.asarray(study.judge(data, classes, len(keys), task.part(0.3, 1))[1][0])


def _with_test_rows(study: _Study, data: Dataset, test: Dataset, task: Task) -> Dataset:
    assert data.target is not None
    target = data.names[data.target]
    if target not in test.positions and test.target is None:
        raise InputError(
            "The test set {name} has no column {target}.", name=test.name, target=target
        )
    if target not in test.positions:
        test = replace(
            test, names=tuple(target if at == test.target else n for at, n in enumerate(test.names))
        )
    chosen = study.choose(data, task.part(0.3, 0.3))
    if absent := [name for name in chosen if name not in test.positions]:
        raise InputError("The test set {name} lacks {names}.", name=test.name, names=listed(absent))
    if unlike := [name for name in chosen if not _comparable(data, test, name)]:
        raise InputError(
            "These are numeric in only one of the two sets: {names}.", names=listed(unlike)
        )
    shared = [at for at, name in enumerate(test.names) if name in data.positions]
    return treat(
        join_rows([data, test.take_columns(shared)])[0],
        without_row_choice(study.settings),
        data.keys,
    ).data


def _comparable(data: Dataset, test: Dataset, name: str) -> bool:
    """A few rows of categories may read as numbers: 2 and 4 without 5more, or gaps alone."""
    ours, theirs = data.column(name), test.column(name)
    if data.nominal[ours] and not test.nominal[theirs]:
        return set(test.cell_texts(theirs)) <= {"", *data.categories[ours]}
    return bool(data.nominal[ours] == test.nominal[theirs])


def _notices(sources: Sequence[Dataset], rows: int, folds: int) -> list[Message]:
    notices = []
    if steps := sum(map(learnt_steps, sources)):
        notices.append(Message("Earlier steps repeated inside each fold: {count}.", count=steps))
    if rows - rows // folds > MODEL_ROWS or rows // folds > TEST_ROWS:
        notices.append(
            Message(
                "Features are chosen on all of a fold's training rows, but the models use a "
                "sample of at most {train:,} of them, and {test:,} test rows.",
                train=MODEL_ROWS,
                test=TEST_ROWS,
            )
        )
    return notices
