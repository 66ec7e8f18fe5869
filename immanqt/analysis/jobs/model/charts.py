"""A model's charts. A point's key is its row in the table of predictions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from immanqt.analysis.headings import heading
from immanqt.analysis.jobs.model.figures import ModelFigures
from immanqt.analysis.jobs.model.predicted import Predicted
from immanqt.analysis.jobs.model.verdict import Verdict
from immanqt.analysis.result import ChartOffer
from immanqt.charts.bars import Bars
from immanqt.charts.chart import Chart, Line
from immanqt.charts.confusion import Confusion
from immanqt.charts.curves import Series
from immanqt.charts.points import Points
from immanqt.charts.roc import Roc
from immanqt.charts.tally import Tally
from immanqt.core.arrays import Floats, ratio
from immanqt.core.messages import Message, _
from immanqt.core.validation.statistics import roc, roc_area, root_mean_square


@dataclass(frozen=True, eq=False)
class ModelCharts:
    figures: ModelFigures
    parts: Sequence[Predicted]
    verdict: Verdict

    def offers(self) -> dict[str, ChartOffer]:
        terms = self.figures.terms
        charts: dict[str, tuple[Message, Callable[[], Chart]]] = {
            "predicted": (Message("Predicted against observed"), self._predicted),
            "residuals": (Message("Residuals"), self._residuals),
            "williams": (Message("Williams plot"), self._williams),
        }
        if terms.predictor.classes:
            charts = {
                "roc": (Message("ROC curve"), self._roc),
                "confusion": (Message("Confusion matrix"), self._confusion),
            }
        if self.verdict.runs:
            charts["scrambled"] = Message("Y-scrambling"), self._scrambled
        if terms.standardised.size:
            title = Message("Class profiles") if terms.equation is None else Message("Coefficients")
            charts["coefficients"] = title, self._coefficients
        return {
            name: ChartOffer(title, partial(_any_row, make))
            for name, (title, make) in charts.items()
        }

    def _groups(self, place: Callable[[Predicted], tuple[Floats, Floats]]) -> list[Series]:
        """A series for each part that has a point to show."""
        groups, first = [], 0
        for part in self.parts:
            x, y = place(part)
            if np.isfinite(x + y).any():
                label = part.name if part.part == "new" else heading(part.part)
                groups.append(Series(label, x, y, part.ids, first + np.arange(len(part))))
            first += len(part)
        return groups

    def _label(self, text: str) -> str:
        return text.format(name=self.figures.terms.predictor.target)

    def _predicted(self) -> Chart:
        return Points(
            self._groups(lambda part: (part.numbers, part.guesses)),
            diagonal=True,
            x_label=self._label(_("Observed {name}")),
            y_label=self._label(_("Predicted {name}")),
        )

    def _residuals(self) -> Chart:
        return Points(
            self._groups(lambda part: (part.guesses, part.numbers - part.guesses)),
            horizontal=[Line(0)],
            x_label=self._label(_("Predicted {name}")),
            y_label=_("Residual (observed − predicted)"),
        )

    def _williams(self) -> Chart:
        """Rows with no observed value stand at a residual of 0."""
        training, domain = self.parts[0], self.figures.terms.predictor.domain
        s = self.figures.values["training"]["s"]
        s = s if s > 0 else root_mean_square(training.numbers - training.guesses)

        def place(part: Predicted) -> tuple[Floats, Floats]:
            residuals = ratio(np.nan_to_num(part.numbers - part.guesses), s)
            return part.leverages if part.distances is None else part.distances, residuals

        by_leverage = domain.points is None
        name = "h*" if by_leverage else _("Limit")
        return Points(
            self._groups(place),
            horizontal=[Line(3, "±3"), Line(-3)],
            vertical=[Line(domain.limit, f"{name} = {domain.limit:.3g}")],
            x_label=_("Leverage") if by_leverage else _("Distance"),
            y_label=_("Standardised residual"),
        )

    def _roc(self) -> Chart:
        """Two classes have a curve for each way of judging; more have one for each class."""
        predictor, guesses = self.figures.terms.predictor, self.figures.guesses
        if predictor.positive is not None:
            curves = [(heading(w), w, predictor.positive) for w in guesses if w != "training"]
        else:
            curves = [(name, self._strictest, code) for code, name in enumerate(predictor.classes)]
        series = []
        for label, way, code in curves:
            positives, scores = guesses[way][0].codes == code, guesses[way][1][:, code]
            if not np.isnan(area := roc_area(positives, scores)):
                series.append(Series(f"{label} (AUC {area:.2f})", *roc(positives, scores)))
        title = heading(self._strictest) if predictor.positive is None else ""
        return Roc(series, title=title, x_label=_("1 − specificity"), y_label=_("Sensitivity"))

    @property
    def _strictest(self) -> str:
        return "cross_validation" if self.figures.test is None else "test"

    def _confusion(self) -> Chart:
        return Confusion(
            self.figures.terms.predictor.classes,
            self.figures.confusion(self._strictest),
            title=heading(self._strictest),
            x_label=heading("predicted"),
            y_label=heading("observed"),
        )

    def _scrambled(self) -> Chart:
        assert self.verdict.scrambled is not None
        name = _("Balanced accuracy") if self.figures.terms.predictor.classes else "Q²"
        return Tally(
            self.verdict.scrambled,
            _("Scrambled target"),
            Line(self.verdict.score, f"{_('True target')} (p = {self.verdict.p:.2g})"),
            x_label=_("{name} in cross-validation").format(name=name),
            y_label=_("Runs"),
        )

    def _coefficients(self) -> Chart:
        terms = self.figures.terms
        names, values = terms.names, terms.standardised
        if values.shape[1] > 1:
            names = [f"{name} ({own})" for name in names for own in terms.predictor.classes]
        label = _("Mean z-score") if terms.equation is None else _("Standardised coefficient")
        return Bars(names, values.ravel(), np.full(len(names), -1), x_label=label)


def _any_row(make: Callable[[], Chart], _row: int) -> Chart:
    return make()
