"""Repeat the whole making of a model in folds: with the true target, and with scrambled ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from immanqt.analysis.external import fitted_alone
from immanqt.analysis.folds import Rows, fold_count_of
from immanqt.analysis.inputs import gather
from immanqt.analysis.jobs.model.choosing import ALL, chosen_for, named_features
from immanqt.analysis.jobs.model.learning import Fit, in_order, is_regression, sampled
from immanqt.analysis.jobs.model.settings import ModelSettings
from immanqt.analysis.refitting import refitted, repeats_with_target
from immanqt.analysis.tried import unselected
from immanqt.core.arrays import Floats, Ints, Mask, first_rows, numbered
from immanqt.core.classes import DEFAULT_CLASSES, Classes, classes_of, labelled_part
from immanqt.core.dataset import Chain, Dataset, Origin
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.study import Study
from immanqt.core.task import Task, spans
from immanqt.core.validation.metrics import luck_margin
from immanqt.core.validation.splitters import repeated_folds
from immanqt.core.validation.statistics import explained, of_counts

_SCRAMBLES_AT_ONCE = 100
_FEWEST_STRATIFIED = 30  # independent rows; fewer have too few arrangements within their folds


@dataclass(frozen=True, eq=False)
class Trial:
    """`rows` are those that have a target, and `table` has the others too."""

    settings: ModelSettings
    table: Dataset
    rows: Rows
    regression: bool
    notices: tuple[Message, ...]
    prepared: Dataset  # the rows as their history left them

    @staticmethod
    def of(datasets: Sequence[Dataset], settings: ModelSettings, task: Task) -> "Trial":
        if not (sources := settings.training_sets(datasets)):
            raise InputError("An external test set needs a training set beside it.")
        table = gather(sources, settings, supervised=True, task=task)
        assert table.classes
        data, classes = labelled_part(table.data, table.classes)
        settings = replace(settings, feature=named_features(data, settings.feature))
        if settings.last_is_test:
            data = fitted_alone(data, datasets[-1], task)
        regression = is_regression(settings.learner, classes, settings.classes)
        # An activity is cut into classes only to choose its features, which is nothing to report.
        unsaid = classes.notices() if regression else []
        notices = tuple(notice for notice in table.notices if notice not in unsaid)
        if regression and classes.count > 3 and not settings.classes:
            classes = replace(classes_of(data, DEFAULT_CLASSES), continuous=True)
        if lone := [] if regression else list(compress(classes.names, classes.sizes < 2)):
            raise InputError(
                "A class of one row cannot be judged: {names}. Leave it out first.",
                names=listed(lone),
            )
        trial = Trial(
            settings, table.data, Rows(data, in_order(classes)), regression, notices, data
        )
        return replace(trial, rows=trial.rows._replace(data=trial._with_named(data)))

    @property
    def fixed(self) -> bool:
        """Whether the features are a list, which no fold chooses again."""
        return self.settings.feature not in ((), ALL)

    def _with_named(self, data: Dataset) -> Dataset:
        """An earlier selection, made again on other rows, may drop a feature of the list."""
        return unselected(data) if self.fixed else data

    @cached_property
    def study(self) -> Study:
        return Study.of(*self.rows)

    @cached_property
    def folds(self) -> Ints:
        """Each row's fold. An activity is dealt out in order, so that each fold spans its range."""
        data, classes = self.rows
        wanted = min(self.settings.folds, max(2, int(classes.sizes.min())))
        if self.regression:
            wanted = min(self.settings.folds, max(2, data.rows // 2))
            classes = Classes(0 * classes.codes, ("",), classes.numbers, continuous=True)
        count, strata = fold_count_of(data, classes, self.study, wanted), classes.codes
        if self.regression and classes.numbers is not None:
            strata = classes.numbers.argsort(kind="stable").argsort() // (2 * count)
        rng = np.random.default_rng(self.settings.seed)
        return np.asarray(np.argmax(repeated_folds(strata, count, 1, rng, self.study.subjects), 0))

    @property
    def fold_count(self) -> int:
        return int(self.folds.max()) + 1

    @property
    def margin(self) -> float:
        """How far over chance the score gets on noise once in twenty."""
        sizes = self.study.unit_classes(self.rows.classes).sizes
        return luck_margin(sizes.astype(float), 1, self.regression)

    def cross_validated(self, task: Task) -> tuple[Floats, Counter[str]]:
        """Each row's prediction by the other folds, and how many folds chose each feature."""
        chosen: Counter[str] = Counter()
        (guesses,) = self._guesses(np.arange(self.rows.data.rows)[None], task, chosen)
        return guesses, chosen

    def scrambled(self, task: Task) -> Floats:
        """The scores with the target shuffled within each fold, batch and pair.

        A long table is sampled, which can only make the test stricter.
        """
        kept = sampled(self.rows.classes, self.regression)
        if len(kept) < self.rows.data.rows:
            return replace(self, rows=self.rows.take(kept))._scrambled(task)
        return self._scrambled(task)

    def _scrambled(self, task: Task) -> Floats:
        study, (data, classes) = self.study, self.rows
        folds = self.folds if study.units is None else self.folds[first_rows(study.units)]
        folds = folds * (len(folds) >= _FEWEST_STRATIFIED)
        blocks = folds if study.blocks is None else study.blocks * (folds.max() + 1) + folds
        rng = np.random.default_rng(self.settings.seed + 1)
        scores: list[float] = []
        for span, part in task.each(spans(self.settings.scramble, 1, _SCRAMBLES_AT_ONCE)):
            orders = replace(study, blocks=numbered(blocks)).shuffles(
                span.stop - span.start, data.rows, rng
            )
            guesses = self._guesses(orders, part, Counter())
            scores += map(self.score, map(classes.take, orders), guesses)
        return np.array(scores)

    def _guesses(self, orders: Ints, task: Task, chosen: Counter[str]) -> Floats:
        """Orders × rows (× classes). In each order, a row has the target of the row named there."""
        classes, quiet = self.rows.classes, replace(task, on_progress=None)
        guesses = np.empty(orders.shape if self.regression else (*orders.shape, classes.count))
        for fold, part in task.each(range(self.fold_count)):
            test = self.folds == fold
            for span, data, share in self._tables(orders, ~test, part):
                known, new = Rows(data, classes).take(~test), data.take_rows(test)
                targets = [classes.take(order[~test]) for order in orders[span]]
                lists = chosen_for(known, targets, self.settings, share.part(0, 0.8))
                for found, target, columns in zip(guesses[span], targets, lists, strict=True):
                    task.check()
                    fit = Fit.of(
                        Rows(known.data, target), columns, self.settings, self.regression, quiet
                    )
                    found[test] = fit.predict(new)
                    chosen.update(data.names_of(fit.scaling.columns))
        return guesses

    def _tables(
        self, orders: Ints, training: Mask, task: Task
    ) -> Iterator[tuple[slice, Dataset, Task]]:
        """The data after their history is fitted to the training rows, for some of the orders."""
        data, keys = self.prepared.take_keys(self.rows.data.keys), self.rows.data.keys
        settled: dict[Origin, Chain] = {}
        at_once = 1 if repeats_with_target(data) else len(orders)
        for span, part in task.each(spans(len(orders), 1, at_once)):
            order = orders[span.start]
            donors = None if (order == np.arange(data.rows)).all() else keys[order]
            again = refitted(data, keys, keys[training], part.part(0, 0), donors, settled)
            yield span, self._with_named(again.in_order(keys)), part

    def score(self, classes: Classes, guesses: Floats, *, bounded: bool = True) -> float:
        """Q² about each fold's training mean, or balanced accuracy.

        `bounded` keeps predictions within the activity's range, so that no one wild row decides.
        """
        if not self.regression or classes.numbers is None:
            return of_counts(classes.codes, guesses, None)["balanced_accuracy"]
        y, sizes = classes.numbers, np.bincount(self.folds)
        means = (y.sum() - np.bincount(self.folds, y)) / (len(y) - sizes)
        guesses = guesses.clip(y.min(), y.max()) if bounded else guesses
        return explained(y, guesses, means[self.folds])
