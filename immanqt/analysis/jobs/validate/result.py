"""A validation: accuracy against the number of features, and how stable the choice is."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from immanqt.analysis.job import run_lean
from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.analysis.jobs.select.settings import SelectSettings
from immanqt.analysis.jobs.validate.settings import ValidateSettings
from immanqt.analysis.result import ChartOffer, Result
from immanqt.charts.bars import Bars
from immanqt.charts.chart import Chart, Line
from immanqt.charts.curves import Curves, Series
from immanqt.core.arrays import Floats, Ints, ratio
from immanqt.core.dataset import Dataset
from immanqt.core.messages import N_, Message, _
from immanqt.core.stored import stored
from immanqt.core.table import Table, texts
from immanqt.core.task import SILENT
from immanqt.core.validation.stability import stability_index


@stored("validate.curve", "features learner scores")
@dataclass(frozen=True, eq=False)
class Curve:
    """A learner's scores: folds × sizes × (gained, possible).

    `features` is "chosen", "random", "all" (which has one size), or "test" for the chosen ones
    on the external test set (which has one fold).
    """

    features: str
    learner: str
    scores: Floats

    @cached_property
    def mean(self) -> Floats:
        return ratio(*self.scores.sum(axis=0).T)

    @cached_property
    def spread(self) -> Floats:
        return np.asarray(ratio(self.scores[..., 0], self.scores[..., 1]).std(axis=0, ddof=1))


@stored(
    "validate.result",
    "datasets settings notices sizes curves class_count top picked frequencies candidates",
)
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Validation(Result):
    settings: ValidateSettings
    sizes: Ints
    curves: tuple[Curve, ...]
    class_count: int
    top: int
    picked: tuple[str, ...]  # the features that were in some fold's top, most often first
    frequencies: Floats
    candidates: int

    job: ClassVar[str] = "validate"

    @cached_property
    def _by(self) -> dict[tuple[str, str], Curve]:
        return {(curve.features, curve.learner): curve for curve in self.curves}

    @property
    def _learner(self) -> str:
        """The one that decides: ridge for a continuous activity, else the nearest neighbours."""
        return "ridge" if ("chosen", "ridge") in self._by else "neighbours"

    @property
    def _folds(self) -> int:
        return len(self._by["chosen", self._learner].scores)

    @cached_property
    def _row(self) -> int:
        curve = self._by["chosen", self._learner]
        error = curve.spread[curve.mean.argmax()] / np.sqrt(self.settings.folds)
        return int(np.argmax(curve.mean >= curve.mean.max() - error))

    @property
    def suggested(self) -> int:
        """The fewest features that score within one standard error of the best."""
        return int(self.sizes[self._row])

    @property
    def stability(self) -> float:
        return stability_index(self.frequencies, self._folds, self.candidates)

    @property
    def proposal(self) -> RankSettings | SelectSettings:
        """The settings that choose the suggested number of features."""
        return self.settings.selector(self.suggested)

    @cached_property
    def _final(self) -> Result:
        return run_lean(self.settings.training_sets(self.datasets), self.proposal, SILENT)

    @property
    def features(self) -> list[str]:
        """The suggested number of features, chosen on all the rows."""
        return self._final.features

    def reduced(self) -> Dataset:
        return self._final.reduced()

    def _table(self) -> Table:
        columns = {"k": self.sizes, **self._columns("neighbours", "balanced_accuracy", "")}
        columns["naive_bayes"] = self._by["chosen", "bayes"].mean
        return Table(
            columns | (self._columns("ridge", "q2", "q2_") if self._learner == "ridge" else {})
        )

    def _columns(self, learner: str, name: str, prefix: str) -> dict[str, Any]:
        columns = {
            name: self._by["chosen", learner].mean,
            f"{prefix}spread": self._by["chosen", learner].spread,
        }
        if self.settings.last_is_test:
            columns[f"{prefix}test"] = self._by["test", learner].mean
        columns[f"{prefix}random"] = self._by["random", learner].mean
        return columns | {
            f"{prefix}all_features": self._by["all", learner].mean.repeat(len(self.sizes))
        }

    def score_columns(self) -> list[str]:
        return [*["q2"] * (self._learner == "ridge"), "balanced_accuracy"]

    def more_tables(self) -> dict[str, Table]:
        return {
            N_("Selection frequency"): Table(
                {"feature": texts(self.picked), "frequency": self.frequencies}
            )
        }

    def to_json(self) -> dict[str, Any]:
        columns = self.table.columns
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        return {
            "curve": [dict(zip(columns, row, strict=True)) for row in rows],
            "stability": self.stability,
            "suggested": self.suggested,
            "frequency": dict(zip(self.picked, self.frequencies.tolist(), strict=True)),
        }

    def headline(self) -> list[Message]:
        lines = [
            Message(
                "Suggested number of features: {count:,}. Balanced accuracy {mean:.2f} ± "
                "{spread:.2f} (chance {chance:.2f}).",
                count=self.suggested,
                mean=float(self._by["chosen", "neighbours"].mean[self._row]),
                spread=float(self._by["chosen", "neighbours"].spread[self._row]),
                chance=1 / self.class_count,
            )
        ]
        if self._learner == "ridge":
            lines.append(
                Message("Q² {value:.2f}.", value=float(self._by["chosen", "ridge"].mean[self._row]))
            )
        if self.settings.last_is_test:
            value = float(self._by["test", self._learner].mean[self._row])
            lines.append(Message("On the test set: {value:.2f}.", value=value))
        return [
            *lines,
            Message(
                "Stability of the top {top:,}: {value:.2f}.", top=self.top, value=self.stability
            ),
        ]

    def method(self) -> list[Message]:
        return [
            Message(
                "Stratified {folds}-fold cross-validation, {count} folds in all. Filling, binning, "
                "scaling and every selection step are fitted inside each fold. Accuracy is that "
                "of 5 nearest neighbours, and Q² that of ridge regression; ± is the standard "
                "deviation over folds. Stability is Nogueira's index: 1 for the same features in "
                "every fold, 0 for random ones.",
                folds=self.settings.folds,
                count=self._folds,
            )
        ]

    def charts(self) -> dict[str, ChartOffer]:
        ridge = ChartOffer(
            Message("Q² against number of features"), lambda _: self._curves("ridge")
        )
        return {
            **({"q2": ridge} if self._learner == "ridge" else {}),
            "accuracy": ChartOffer(
                Message("Accuracy against number of features"), lambda _: self._curves("neighbours")
            ),
            "frequency": ChartOffer(Message("Selection frequency"), self._frequency),
        }

    def _curves(self, learner: str) -> Chart:
        rows, names = np.arange(len(self.sizes)), list(map(str, self.sizes))
        label = _("Ridge regression") if learner == "ridge" else _("5 nearest neighbours")
        main = Series(
            label,
            self.sizes,
            self._by["chosen", learner].mean,
            names,
            rows,
            spread=self._by["chosen", learner].spread,
        )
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
            marker_x=Line(self.suggested, _("Suggested")),
            log_x=True,
        )

    def _frequency(self, _row: int) -> Chart:
        label = _("Share of folds with the feature in the top {top}").format(top=self.top)
        return Bars(self.picked, self.frequencies, np.full(len(self.picked), -1), x_label=label)
