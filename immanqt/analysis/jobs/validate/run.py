"""Choose features inside each fold, and see how well they predict the rows left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from immanqt.analysis.carrying import check_features
from immanqt.analysis.inputs import gather
from immanqt.analysis.job import run_lean
from immanqt.analysis.jobs.validate.external import as_fold, with_test_set
from immanqt.analysis.jobs.validate.fold import MODEL_ROWS, TEST_ROWS, Rows, learning_curves
from immanqt.analysis.jobs.validate.result import Curve, Validation
from immanqt.analysis.jobs.validate.settings import ValidateSettings
from immanqt.analysis.refitting import learnt_steps, refitted
from immanqt.core.arrays import Mask
from immanqt.core.classes import Classes, is_continuous, labelled_part
from immanqt.core.dataset import Dataset, Origin
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.steps.filling import enough_values
from immanqt.core.task import Task
from immanqt.core.validation.metrics import Score
from immanqt.core.validation.splitters import repeated_folds

_SIZES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000, 2000, 5000)

Scores = dict[tuple[str, str], list[Score]]  # by features and learner, for each size


@dataclass(frozen=True)
class _Study:
    settings: ValidateSettings
    whole: Rows  # the labelled rows
    sizes: list[int]
    top: int
    learners: list[str]
    rng: np.random.Generator

    def choose(self, data: Dataset, task: Task) -> list[str]:
        if not data.features.size:
            return []
        selector = replace(self.settings, missing="keep").selector(max(self.sizes[-1], self.top))
        return run_lean([data], selector, task).features

    def fold(self, test: Mask, task: Task) -> tuple[list[str], Scores]:
        keys = self.whole.data.keys
        data = refitted(self.whole.data, keys, keys[~test], task.part(0, 0.3))
        places, classes = data.rows_of(keys), self.whole.classes
        train, new = (Rows(data.take_rows(places[r]), classes.take(r)) for r in (~test, test))
        chosen = self.choose(train.data, task.part(0.3, 0.7))
        return chosen, self.judge(train, new, chosen, task)

    def external(self, test: Dataset, task: Task) -> Scores:
        """The scores on the test set, of features chosen on all the training rows."""
        train, test = with_test_set(self.whole.data, test, task.part(0, 0.3))
        chosen = self.choose(train, task.part(0.3, 0.7))
        check_features(test, train, chosen)
        found = self.judge(*as_fold(train, test, self.settings.classes), chosen, task)
        return {("test", learner): found["chosen", learner] for learner in self.learners}

    def judge(self, train: Rows, test: Rows, chosen: list[str], task: Task) -> Scores:
        data = train.data
        usable = data.features[enough_values(data, self.settings.max_missing)]
        train = self._rescaled(train.sample(MODEL_ROWS, self.rng))
        test = self._rescaled(test.sample(TEST_ROWS, self.rng))
        picked = np.array([data.column(name) for name in chosen], np.intp)
        random = self.rng.permutation(usable)[: self.sizes[-1]]
        baselines = [learner for learner in self.learners if learner != "bayes"]
        lists = {
            "chosen": (picked, self.sizes, self.learners),
            "random": (random, self.sizes, baselines),
            "all": (usable, [len(usable)], baselines),
        }
        return {
            (features, learner): scores
            for features, what in lists.items()
            for learner, scores in learning_curves(train, test, *what, task).items()
        }

    def _rescaled(self, rows: Rows) -> Rows:
        """The activity in a unit whose squares neither overflow nor vanish, alike in each fold."""
        numbers, everywhere = rows.classes.numbers, self.whole.classes.numbers
        if numbers is None or everywhere is None:
            return rows
        exponent = np.frexp(np.abs(everywhere).max())[1]
        return Rows(rows.data, replace(rows.classes, numbers=np.ldexp(numbers, -exponent)))


def compute(datasets: Sequence[Dataset], settings: ValidateSettings, task: Task) -> Validation:
    sources = settings.training_sets(datasets)
    if not sources:
        raise InputError("An external test set needs a training set beside it.")
    table = gather(sources, settings, supervised=True, task=task)
    assert table.classes
    origin = Origin(table.settings.common(), parents=tuple(sources), chain=table.chain)
    data, classes = labelled_part(replace(table.data, origin=origin), table.classes)
    _check_folds(data, classes, settings.folds)
    most = min(settings.max_features, len(table.features))
    top = min(settings.k or min(20, max(len(table.features) // 2, 1)), len(table.features))
    sizes = [*(size for size in _SIZES if size < most), most]
    learners = ["neighbours", "bayes", *["ridge"] * is_continuous(data)]
    rng = np.random.default_rng(settings.seed)
    study = _Study(settings, Rows(data, classes), sizes, top, learners, rng)
    task = task.part(0, 1, Message("Validating"))
    external = [study.external(datasets[-1], task.part(0, 0.1))] if settings.last_is_test else []
    repeats = settings.repeats or (5 if data.rows <= 1000 else 1)
    tests = repeated_folds(classes.codes, settings.folds, repeats, rng)
    folds = [study.fold(*item) for item in task.part(0.1 * len(external), 1).each(tests)]
    picked = Counter(name for chosen, _ in folds for name in chosen[:top])
    names, counts = zip(*picked.most_common(), strict=True) if picked else ((), ())
    longest = max(1, *(len(chosen) for chosen, _ in folds))  # a filter may keep fewer than asked
    reached = int(np.searchsorted(sizes, longest)) + 1
    return Validation(
        datasets=tuple(datasets),
        settings=settings,
        notices=(*table.notices, *_notices(sources, data.rows, settings.folds)),
        sizes=np.minimum(sizes[:reached], longest),
        curves=(*_curves([scores for _, scores in folds], reached), *_curves(external, reached)),
        class_count=classes.count,
        top=top,
        picked=names,
        frequencies=np.array(counts) / len(tests),
        candidates=max(len(old.features) for source in sources for old in source.ancestry()),
    )


def _curves(folds: list[Scores], sizes: int) -> list[Curve]:
    return [
        Curve(*key, np.array([fold[key][:sizes] for fold in folds]))
        for key in (folds[0] if folds else ())
    ]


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
