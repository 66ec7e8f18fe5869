"""A validation: accuracy against the number of features, and how stable the choice is."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from immanqt.analysis.job import ChartOffer, Result
from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.analysis.jobs.select.settings import SelectSettings
from immanqt.analysis.jobs.validate.replay import run_step
from immanqt.analysis.jobs.validate.settings import ValidateSettings
from immanqt.charts.bars import Bars
from immanqt.charts.chart import Chart, Line
from immanqt.charts.curves import Curves, Series
from immanqt.core.arrays import Floats, Ints, ratio
from immanqt.core.dataset import Dataset
from immanqt.core.messages import N_, Message, _
from immanqt.core.table import Table, texts
from immanqt.core.task import SILENT
from immanqt.core.validation.stability import stability_index

_NEIGHBOURS, _BAYES, _RIDGE = range(3)
_CHOSEN, _RANDOM, _ALL = range(3)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Validation(Result):
    settings: ValidateSettings
    sizes: Ints
    # folds × (chosen, random, all) × sizes × (neighbours, Bayes, ridge) × (top, bottom)
    scores: Floats
    external: Floats | None  # sizes × models × (top, bottom)
    class_count: int
    top: int
    picked: tuple[str, ...]  # the features that were in some fold's top, most often first
    frequencies: Floats
    candidates: int

    job: ClassVar[str] = "validate"

    @cached_property
    def _mean(self) -> Floats:
        return ratio(self.scores[..., 0].sum(axis=0), self.scores[..., 1].sum(axis=0))

    @cached_property
    def _spread(self) -> Floats:
        return np.asarray(ratio(self.scores[..., 0], self.scores[..., 1]).std(axis=0, ddof=1))

    @property
    def _model(self) -> int:
        """The one that decides: ridge for a continuous activity, else the nearest neighbours."""
        return _RIDGE if self.scores[..., _RIDGE, 1].any() else _NEIGHBOURS

    @cached_property
    def _row(self) -> int:
        mean, spread = self._mean[_CHOSEN, :, self._model], self._spread[_CHOSEN, :, self._model]
        error = spread[mean.argmax()] / np.sqrt(self.settings.folds)
        return int(np.argmax(mean >= mean.max() - error))

    @property
    def suggested(self) -> int:
        """The fewest features that score within one standard error of the best."""
        return int(self.sizes[self._row])

    @property
    def stability(self) -> float:
        return stability_index(self.frequencies, len(self.scores), self.candidates)

    @property
    def proposal(self) -> RankSettings | SelectSettings:
        """The settings that choose the suggested number of features."""
        return self.settings.selector(self.suggested)

    @cached_property
    def _final(self) -> Result:
        sources = self.datasets[:-1] if self.settings.last_is_test else self.datasets
        return run_step(list(sources), self.proposal, SILENT)

    @property
    def features(self) -> list[str]:
        """The suggested number of features, chosen on all the rows."""
        return self._final.features

    def reduced(self) -> Dataset:
        return self._final.reduced()

    def _table(self) -> Table:
        columns = {"k": self.sizes, **self._columns(_NEIGHBOURS, "balanced_accuracy", "")}
        columns["naive_bayes"] = self._mean[_CHOSEN, :, _BAYES]
        return Table(
            columns | (self._columns(_RIDGE, "q2", "q2_") if self._model == _RIDGE else {})
        )

    def _columns(self, model: int, name: str, prefix: str) -> dict[str, Any]:
        columns = {
            name: self._mean[_CHOSEN, :, model],
            f"{prefix}spread": self._spread[_CHOSEN, :, model],
        }
        if self.external is not None:
            columns[f"{prefix}test"] = ratio(self.external[:, model, 0], self.external[:, model, 1])
        columns[f"{prefix}random"] = self._mean[_RANDOM, :, model]
        return columns | {f"{prefix}all_features": self._mean[_ALL, :, model]}

    def score_columns(self) -> list[str]:
        return [*["q2"] * (self._model == _RIDGE), "balanced_accuracy"]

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
        at = _CHOSEN, self._row
        lines = [
            Message(
                "Suggested number of features: {count:,}. Balanced accuracy {mean:.2f} ± "
                "{spread:.2f} (chance {chance:.2f}).",
                count=self.suggested,
                mean=float(self._mean[*at, _NEIGHBOURS]),
                spread=float(self._spread[*at, _NEIGHBOURS]),
                chance=1 / self.class_count,
            )
        ]
        if self._model == _RIDGE:
            lines.append(Message("Q² {value:.2f}.", value=float(self._mean[*at, _RIDGE])))
        if self.external is not None:
            value = float(ratio(*self.external[self._row, self._model]))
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
                count=len(self.scores),
            )
        ]

    def charts(self) -> dict[str, ChartOffer]:
        ridge = ChartOffer(Message("Q² against number of features"), lambda _: self._curves(_RIDGE))
        return {
            **({"q2": ridge} if self._model == _RIDGE else {}),
            "accuracy": ChartOffer(
                Message("Accuracy against number of features"), lambda _: self._curves(_NEIGHBOURS)
            ),
            "frequency": ChartOffer(Message("Selection frequency"), self._frequency),
        }

    def _curves(self, model: int) -> Chart:
        rows, names = np.arange(len(self.sizes)), list(map(str, self.sizes))
        label = _("Ridge regression") if model == _RIDGE else _("5 nearest neighbours")
        main = Series(
            label,
            self.sizes,
            self._mean[_CHOSEN, :, model],
            names,
            rows,
            spread=self._spread[_CHOSEN, :, model],
        )
        others = {_("Random features"): self._mean[_RANDOM, :, model]}
        lines = [Line(self._mean[_ALL, 0, model], _("All features"))]
        if model == _NEIGHBOURS:
            others[_("Naive Bayes")] = self._mean[_CHOSEN, :, _BAYES]
            lines.append(Line(1 / self.class_count, _("Chance")))
        if self.external is not None:
            others[_("Test set")] = ratio(self.external[:, model, 0], self.external[:, model, 1])
        return Curves(
            x_label=_("Number of features"),
            y_label="Q²" if model == _RIDGE else _("Balanced accuracy"),
            series=[main, *(Series(name, self.sizes, y) for name, y in others.items())],
            lines=lines,
            marker_x=Line(self.suggested, _("Suggested")),
            log_x=True,
        )

    def _frequency(self, _row: int) -> Chart:
        label = _("Share of folds with the feature in the top {top}").format(top=self.top)
        return Bars(self.picked, self.frequencies, np.full(len(self.picked), -1), x_label=label)
