"""Choose features inside each fold, and see how well they predict the rows left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from immanqt.analysis.external import as_fold, fitted_alone, prepared, unseen_rows
from immanqt.analysis.folds import MODEL_ROWS, TEST_ROWS, Rows, fold_count_of
from immanqt.analysis.inputs import gather
from immanqt.analysis.job import run_lean
from immanqt.analysis.jobs.validate.curve import Curve
from immanqt.analysis.jobs.validate.fold import LEADING, LEARNERS, learning_curves, without_batches
from immanqt.analysis.jobs.validate.result import Validation
from immanqt.analysis.jobs.validate.settings import ValidateSettings
from immanqt.analysis.refitting import hand_warnings, learnt_steps, refitted
from immanqt.analysis.tried import unselected
from immanqt.core.arrays import Mask
from immanqt.core.classes import is_continuous, labelled_part
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message
from immanqt.core.models.learner import Manner
from immanqt.core.steps.filling import enough_values
from immanqt.core.study import Study, study_notices
from immanqt.core.subsets.linear import MOST_TERMS
from immanqt.core.task import Task
from immanqt.core.validation.metrics import Metric, Score, balanced_accuracy, luck_margin, q_squared
from immanqt.core.validation.splitters import repeated_folds, sample_shares

_SIZES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000, 2000, 5000)

Scores = dict[tuple[str, str], list[Score]]  # by features and learner, for each size


@dataclass(frozen=True)
class _Trial:
    settings: ValidateSettings
    whole: Rows  # the labelled rows
    sizes: list[int]
    top: int
    learners: list[str]
    rng: np.random.Generator

    @property
    def rule(self) -> str:
        """The rule that gives some of the rows the kind of classes that all of them have."""
        return self.settings.classes or ("" if self.whole.classes.continuous else "raw")

    @property
    def even(self) -> bool:
        """Whether samples of rows may favour rare classes. That would distort Q²."""
        return self.settings.balance and "ridge" not in self.learners

    def choose(self, data: Dataset, task: Task) -> list[list[str]]:
        """The features for each size, and then the top."""
        counts = [*self.sizes, self.top]
        if not data.features.size:
            return [[] for _ in counts]
        treated = replace(self.settings, missing="keep", normalize="none", classes=self.rule)
        return list(map(run_lean([data], treated.selector(max(counts)), task).first, counts))

    def fold(self, test: Mask, task: Task) -> tuple[list[list[str]], Scores]:
        keys, classes = self.whole.data.keys, self.whole.classes
        data = refitted(self.whole.data, keys, keys[~test], task.part(0, 0.3))
        chosen = self.choose(data.in_order(keys[~test]), task.part(0.3, 0.7))
        data = unselected(data) if self.settings.baseline == "source" else data
        train, new = (Rows(data.in_order(keys[r]), classes.take(r)) for r in (~test, test))
        return chosen, self.judge(train, new, chosen, task)

    def external(self, test: Dataset, task: Task) -> tuple[Scores, int, list[Message]]:
        """The scores on the test set, of features chosen on all the training rows, and the count
        of rows that were left out of them."""
        train = fitted_alone(self.whole.data, test, task.part(0, 0.3))
        chosen = self.choose(train, task.part(0.3, 0.7))
        used = list(dict.fromkeys(name for names in chosen for name in names))
        ready = prepared(test, train, used)
        new, notices = unseen_rows(train, test)
        found = self.judge(*as_fold(train, ready.take_rows(new), used, self.rule), chosen, task)
        scores = {("test", learner): found["chosen", learner] for learner in self.learners}
        return scores, int(np.sum(~new)), [*ready.notices, *notices]

    def judge(self, train: Rows, test: Rows, chosen: list[list[str]], task: Task) -> Scores:
        data = train.data
        usable = data.features[enough_values(data, self.settings.max_missing)]
        train, test = without_batches(train, test)
        train = self._rescaled(train.sample(MODEL_ROWS, self.rng, even=self.even))
        test = self._rescaled(test.sample(TEST_ROWS, self.rng, even=self.even))
        picked = [np.array(list(map(data.column, names)), np.intp) for names in chosen[:-1]]
        random = self.rng.permutation(usable)[: self.sizes[-1]]
        baselines = [learner for learner in self.learners if learner in LEADING]
        lists = {
            "chosen": (picked, self.learners),
            "random": ([random[:size] for size in self.sizes], baselines),
            "all": ([usable], baselines),
        }
        manner = Manner(self.settings.balance, self.settings.bounded)
        return {
            (features, learner): scores
            for features, what in lists.items()
            for learner, scores in learning_curves(train, test, *what, manner, task).items()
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
    data, classes = labelled_part(table.data, table.classes)
    study = Study.of(data, classes)
    fold_count = fold_count_of(data, classes, study, settings.folds)
    most = min(settings.max_features, len(table.features))
    most = min(most, MOST_TERMS) if settings.method == "linear" else most
    top = min(settings.k or min(20, max(len(table.features) // 2, 1)), len(table.features))
    sizes = [*(size for size in _SIZES if size < most), most]
    ridge = is_continuous(data, settings.classes)
    wanted: dict[Metric, bool] = {balanced_accuracy: not classes.continuous, q_squared: ridge}
    learners = [name for name, (_fit, metric) in LEARNERS.items() if wanted[metric]]
    rng = np.random.default_rng(settings.seed)
    trial = _Trial(settings, Rows(data, classes), sizes, top, learners, rng)
    notices = [*table.notices, *study_notices(data, classes), *hand_warnings(data)]
    task = task.part(0, 1, Message("Validating"))
    external, left_out = [], 0
    if settings.last_is_test:
        scores, left_out, doubts = trial.external(datasets[-1], task.part(0, 0.1))
        external, notices = [scores], notices + doubts
    repeats = settings.repeats or (5 if data.rows <= 1000 else 1)
    tests = repeated_folds(classes.codes, fold_count, repeats, rng, study.subjects)
    folds = [trial.fold(*item) for item in task.part(0.1 * len(external), 0.95).each(tests)]
    picked = Counter(name for chosen, _ in folds for name in chosen[-1])
    names, counts = zip(*picked.most_common(), strict=True) if picked else ((), ())
    longest = max(
        1, *(len(names) for chosen, _ in folds for names in chosen)
    )  # a filter may keep fewer than asked
    reached = int(np.searchsorted(sizes, longest)) + 1
    scored = classes.sizes * sample_shares(classes.sizes, fold_count * TEST_ROWS, even=trial.even)
    return Validation(
        datasets=tuple(datasets),
        settings=settings,
        notices=(*notices, *_notices(sources, data.rows, fold_count)),
        sizes=np.minimum(sizes[:reached], longest),
        curves=(*_curves([scores for _, scores in folds], reached), *_curves(external, reached)),
        class_count=classes.count,
        folds=fold_count,
        margin=luck_margin(np.minimum(study.unit_classes(classes).sizes, scored), repeats, ridge),
        left_out=left_out,
        top=top,
        picked=names,
        frequencies=np.array(counts) / len(tests),
        candidates=max(len(old.features) for source in sources for old in source.ancestry()),
    ).with_features(task.part(0.95, 1))


def _curves(folds: list[Scores], sizes: int) -> list[Curve]:
    return [
        Curve(*key, np.array([fold[key][:sizes] for fold in folds]))
        for key in (folds[0] if folds else ())
    ]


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
