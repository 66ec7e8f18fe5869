"""A validation: accuracy against the number of features, and how stable the choice is."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, ClassVar, Self

import numpy as np

from immanqt.analysis.job import run_lean
from immanqt.analysis.jobs.validate.curve import Curve
from immanqt.analysis.jobs.validate.settings import ValidateSettings
from immanqt.analysis.result import ChartOffer, Result
from immanqt.charts.bars import Bars
from immanqt.charts.chart import Chart, Line
from immanqt.charts.curves import Curves, Series
from immanqt.core.arrays import Array, Floats, Ints
from immanqt.core.dataset import Dataset
from immanqt.core.messages import N_, InputError, Message, _, listed, warning
from immanqt.core.stored import stored
from immanqt.core.table import Table, texts
from immanqt.core.task import SILENT, Task
from immanqt.core.validation.stability import stability_index

_COLUMNS = {  # by features and learner
    ("chosen", "neighbours"): "balanced_accuracy",
    ("test", "neighbours"): "test",
    ("random", "neighbours"): "random",
    ("all", "neighbours"): "all_features",
    ("chosen", "bayes"): "naive_bayes",
    ("test", "bayes"): "naive_bayes_test",
    ("chosen", "ridge"): "q2",
    ("test", "ridge"): "q2_test",
    ("random", "ridge"): "q2_random",
    ("all", "ridge"): "q2_all_features",
}
_SPREADS = {"balanced_accuracy": "spread", "q2": "q2_spread"}


@stored(
    "validate.result",
    "datasets settings notices sizes curves class_count folds margin left_out top picked "
    "frequencies candidates chosen",
)
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Validation(Result):
    settings: ValidateSettings
    sizes: Ints
    curves: tuple[Curve, ...]
    class_count: int
    folds: int  # of one repeat
    margin: float | None  # over chance, that luck seldom gives; None if it was not judged
    left_out: int  # test rows that repeat training rows
    top: int
    picked: tuple[str, ...]  # the features that were in some fold's top, most often first
    frequencies: Floats
    candidates: int
    chosen: tuple[str, ...] = ()  # the suggested number of features, chosen on all the rows

    job: ClassVar[str] = "validate"

    @cached_property
    def _by(self) -> dict[tuple[str, str], Curve]:
        return {(curve.features, curve.learner): curve for curve in self.curves}

    @property
    def _learner(self) -> str:
        """The one that decides: ridge for a continuous activity, else the nearest neighbours."""
        return "ridge" if ("chosen", "ridge") in self._by else "neighbours"

    @property
    def _main(self) -> Curve:
        return self._by["chosen", self._learner]

    @cached_property
    def _row(self) -> int:
        return self._main.best_size(self.folds)

    @cached_property
    def _estimate(self) -> Curve:
        return self._main.at_unseen_size(self.folds)

    @property
    def estimate(self) -> float:
        """Balanced accuracy or Q², from folds that did not help choose the number."""
        return float(self._estimate.mean[0])

    @property
    def _chance(self) -> float:
        return 0.0 if self._learner == "ridge" else 1 / self.class_count

    @property
    def beats_chance(self) -> bool | None:
        """Whether the curve rises higher than luck would take it, and the estimate agrees."""
        if self.margin is None:
            return None
        top = float(self._main.mean.max())
        return top > self._chance + self.margin and self.estimate > self._chance

    @property
    def suggested(self) -> int | None:
        """The fewest features that score about as well as any; none if nothing beats chance."""
        return None if self.beats_chance is False else int(self.sizes[self._row])

    @property
    def stability(self) -> float:
        return stability_index(self.frequencies, len(self._main.scores), self.candidates)

    def _choice(self, task: Task) -> Result:
        if self.suggested is None:
            raise InputError("Nothing beats chance, so no features are suggested.")
        sources = self.settings.training_sets(self.datasets)
        return run_lean(sources, self.settings.selector(self.suggested), task)

    def with_features(self, task: Task) -> Self:
        return replace(self, chosen=tuple(self._choice(task).features)) if self.suggested else self

    @property
    def features(self) -> list[str]:
        return list(self.chosen)

    def reduced(self) -> Dataset:
        return self._choice(SILENT).reduced()

    def _table(self) -> Table:
        columns: dict[str, Array] = {"k": self.sizes}
        for key, name in _COLUMNS.items():
            if curve := self._by.get(key):
                columns[name] = np.resize(curve.mean, len(self.sizes))
                if spread := _SPREADS.get(name):
                    columns[spread] = curve.spread
        for (features, learner), curve in self._by.items():
            if ("chosen", learner) not in _COLUMNS:
                columns[learner if features == "chosen" else f"{learner}_{features}"] = curve.mean
        return Table(columns)

    def score_columns(self) -> list[str]:
        return [name for name in ("q2", "balanced_accuracy") if name in self.table.columns]

    def more_tables(self) -> dict[str, Table]:
        shares = dict(zip(self.picked, self.frequencies.tolist(), strict=True))
        chosen = {
            "rank": np.arange(1, len(self.chosen) + 1),
            "feature": texts(self.chosen),
            "frequency": np.array([shares.get(name, 0.0) for name in self.chosen]),
        }
        return {
            **({N_("Chosen features"): Table(chosen)} if self.chosen else {}),
            N_("Selection frequency"): Table(
                {"feature": texts(self.picked), "frequency": self.frequencies}
            ),
        }

    def facts(self) -> list[tuple[str, str]]:
        return [(_("Chosen feature"), name) for name in self.chosen]

    def to_json(self) -> dict[str, Any]:
        columns = self.table.columns
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        return {
            "curve": [dict(zip(columns, row, strict=True)) for row in rows],
            "estimate": self.estimate,
            "beats_chance": self.beats_chance,
            "suggested": self.suggested,
            "features": self.features,
            "stability": self.stability,
            "frequency": dict(zip(self.picked, self.frequencies.tolist(), strict=True)),
            **({"test_rows_left_out": self.left_out} if self.settings.last_is_test else {}),
        }

    def headline(self) -> list[Message]:
        score = Message(
            "{name} {mean:.2f} ± {spread:.2f} (chance {chance:.2f}).",
            name="Q²" if self._learner == "ridge" else Message("Balanced accuracy"),
            mean=self.estimate,
            spread=float(self._estimate.spread[0]),
            chance=self._chance,
        )
        verdict = warning("Nothing beats chance, so no features are suggested.")
        if self.suggested:
            verdict = Message(
                "Suggested number of features: {count:,} ({names}).",
                count=self.suggested,
                names=listed(self.chosen),
            )
        lines = [score, verdict]
        if self.settings.last_is_test:
            value = float(self._by["test", self._learner].mean[self._row])
            lines.append(Message("On the test set: {value:.2f}.", value=value))
        if self.left_out:
            text = N_("Test rows left out, as they repeat a training row or subject: {count:,}.")
            lines.append(warning(text, count=self.left_out))
        text = N_("Stability of the top {top:,}: {value:.2f}.")
        return [*lines, Message(text, top=self.top, value=self.stability)]

    def method(self) -> list[Message]:
        return [
            Message(
                "Stratified {folds}-fold cross-validation, {count} folds in all. Filling, binning, "
                "scaling and every selection step are fitted inside each fold. Accuracy is that "
                "of 5 nearest neighbours, and Q² that of ridge regression; ± is the standard "
                "deviation over folds. Stability is Nogueira's index: 1 for the same features in "
                "every fold, 0 for random ones.",
                folds=self.folds,
                count=len(self._main.scores),
            ),
            Message(
                "The headline scores each fold at the number of features that the other folds "
                "suggest."
            ),
        ]

    def charts(self) -> dict[str, ChartOffer]:
        curves = {
            "q2": ("ridge", Message("Q² against number of features")),
            "accuracy": ("neighbours", Message("Accuracy against number of features")),
        }
        offers = {
            name: ChartOffer(title, partial(self._curves, learner))
            for name, (learner, title) in curves.items()
            if ("chosen", learner) in self._by
        }
        return offers | {"frequency": ChartOffer(Message("Selection frequency"), self._frequency)}

    def _curves(self, learner: str, _row: int) -> Chart:
        rows, names = np.arange(len(self.sizes)), list(map(str, self.sizes))
        label = _("Ridge regression") if learner == "ridge" else _("5 nearest neighbours")
        curve = self._by["chosen", learner]
        main = Series(label, self.sizes, curve.mean, names, rows, spread=curve.spread, most=1)
        others = {_("Random features"): self._by["random", learner].mean}
        lines = [Line(self._by["all", learner].mean[0], _("All features"))]
        if learner == "neighbours":
            others[_("Naive Bayes")] = self._by["chosen", "bayes"].mean
            lines.append(Line(1 / self.class_count, _("Chance")))
        if self.settings.last_is_test:
            others[_("Test set")] = self._by["test", learner].mean
        return Curves(
            x_label=_("Number of features"),
            y_label="Q²" if learner == "ridge" else _("Balanced accuracy"),
            series=[main, *(Series(name, self.sizes, y) for name, y in others.items())],
            lines=lines,
            marker_x=Line(self.suggested, _("Suggested")) if self.suggested else None,
            log_x=True,
        )

    def _frequency(self, _row: int) -> Chart:
        label = _("Share of folds with the feature in the top {top}").format(top=self.top)
        return Bars(self.picked, self.frequencies, np.full(len(self.picked), -1), x_label=label)
