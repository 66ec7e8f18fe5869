"""The charts of a ranking. Each shows the part that the chosen table row belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from immanqt.analysis.feature_charts import against_target, correlations, distribution
from immanqt.analysis.jobs.rank.part import Order, Part, locate
from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.analysis.naming import chart_names
from immanqt.analysis.result import ChartOffer
from immanqt.analysis.study_charts import Shown, study_offers
from immanqt.charts.bars import Bars
from immanqt.charts.chart import Chart, Line
from immanqt.charts.curves import Curves, Series
from immanqt.charts.points import Points
from immanqt.charts.scatter import Scatter
from immanqt.core.arrays import Ints
from immanqt.core.binning.schemes import Kind, parse_scheme
from immanqt.core.classes import Classes
from immanqt.core.evidence.findings import ALPHA, p_of, q_values
from immanqt.core.measures.measure import Better, Problem
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import InputError, Message, _
from immanqt.core.scoring import score
from immanqt.core.task import SILENT

_LINES = 6
_NAMED = 10
_BIN_COUNTS = (2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000)


class _View(NamedTuple):
    part: Part
    order: Order
    keys: Ints  # the table row of each shown feature
    place: int  # the chosen row's place among them

    def columns(self, places: Ints | slice) -> Ints:
        return self.part.data.features[self.order.features[places]]

    @property
    def column(self) -> int:
        if not self.keys.size:
            raise InputError("No feature is shown.")
        return int(self.columns(self.order.shown)[self.place])

    @property
    def all_keys(self) -> Ints:
        """A table row for every ranked feature; −1 for those that the output leaves out."""
        keys = np.full(len(self.order.features), -1)
        keys[self.order.shown] = self.keys
        return keys


@dataclass(frozen=True)
class RankCharts:
    parts: Sequence[Part]
    orders: Sequence[Order]
    criteria: list[Criterion]
    weights: dict[Criterion, float]
    settings: RankSettings
    chance: Sequence[float]  # a line for each part, or none

    def offers(self, selected: Sequence[int]) -> dict[str, ChartOffer]:
        first, data = next(iter(self.weights)), self.parts[0].data
        offers = {
            "bars": ChartOffer(Message("Contribution"), self.bars),
            "curve": ChartOffer(Message("Score against rank"), self.curve),
            "heatmap": ChartOffer(Message("Correlations of the top features"), self.heatmap),
            "histogram": ChartOffer(Message("Histogram"), self.histogram, of_row=True),
        }
        if self.parts[0].evidence is not None and self.parts[0].difference is not None:
            offers["volcano"] = ChartOffer(Message("Volcano plot"), self.volcano)
        offers |= study_offers(self._shown, selected)
        if binned := next((c for c in (*self.weights, *self.criteria) if c.scheme), None):
            title = Message("Score against bin count")
            offers["bins"] = ChartOffer(title, partial(self.bin_counts, binned))
        if data.target is not None and data.target not in data.categories:
            title = Message("Scatter against {name}", name=data.names[data.target])
            offers["activity"] = ChartOffer(title, self.activity, of_row=True)
        for other in self.criteria:
            if other != first:
                title = Message("{one} against {other}", one=str(first), other=str(other))
                offers[str(other)] = ChartOffer(title, partial(self.versus, first, other))
        return offers

    def bars(self, row: int) -> Chart:
        view = self._view(row)
        shown = view.order.shown
        return Bars(
            title=self._title(view),
            x_label=self._axis_label(),
            names=chart_names(view.part.data, view.columns(shown)),
            values=view.order.values[shown],
            keys=view.keys,
            levels=view.order.levels[shown],
            lines=self._lines(view, signed=True),
        )

    def curve(self, row: int) -> Chart:
        view = self._view(row)
        order = view.order
        sized = order.better is Better.FAR
        series = Series(
            label="",
            x=np.arange(1.0, len(order.values) + 1),
            y=np.abs(order.values) if sized else order.values,
            names=chart_names(view.part.data, view.columns(slice(None))),
            keys=view.all_keys,
            levels=order.levels,
        )
        return Curves(
            title=self._title(view),
            x_label=_("Position in the ranking"),
            y_label=f"|{self._axis_label()}|" if sized else self._axis_label(),
            series=(series,),
            lines=self._lines(view, signed=False),
        )

    def histogram(self, row: int) -> Chart:
        view = self._view(row)
        scheme = next((c.scheme for c in self.weights if c.scheme), self.settings.schemes[0])
        return distribution(view.part.data, view.column, scheme, view.part.classes)

    def activity(self, row: int) -> Chart:
        view = self._view(row)
        return against_target(view.part.data, view.column)

    def volcano(self, row: int) -> Chart:
        view = self._view(row)
        part, features, classes = view.part, view.order.features, view.part.classes
        assert part.evidence is not None and part.difference is not None and classes
        q = q_values(p_of(part.evidence), part.others_tried(self.settings))[features]
        x, y, keys = part.difference[features], -np.log10(q), view.all_keys
        names = np.array(chart_names(part.data, view.columns(slice(None))), object)
        plus = _minuend(part)
        label, up, down = _difference_words(classes, plus)
        kinds = {
            _("No evidence"): ~(q <= ALPHA),
            down: (q <= ALPHA) & (x < 0),
            up: (q <= ALPHA) & (x >= 0),
        }
        drawn = {at - 1: item for at, item in enumerate(kinds.items()) if item[1].any()}
        tones = [0, 1] if classes.count != 2 or classes.continuous else [1 - plus, plus]
        top = np.flatnonzero((q <= ALPHA) & np.isfinite(x))
        top = top[np.argsort(-part.evidence[features][top], kind="stable")[:_NAMED]]
        return Points(
            [Series(name, x[own], y[own], names[own], keys[own]) for name, own in drawn.values()],
            colours=[-1 if at < 0 else tones[at] for at in drawn],
            shapes=[at + 1 for at in drawn],
            horizontal=[Line(-np.log10(ALPHA), "q = 0.05")],
            named=list(zip(x[top], y[top], names[top], strict=True)),
            title=self._title(view),
            x_label=label,
            y_label="−log₁₀ q",
        )

    def _shown(self, row: int) -> Shown:
        view = self._view(row)
        scored = view.order.levels[view.order.shown] >= 0
        columns = view.columns(view.order.shown)
        return Shown(view.part.data, view.part.classes, columns[scored], view.keys[scored])

    def heatmap(self, row: int) -> Chart:
        view = self._view(row)
        return correlations(view.part.data, view.columns(view.order.shown), view.keys)

    def versus(self, one: Criterion, other: Criterion, row: int) -> Chart:
        view = self._view(row)
        features = view.order.features
        return Scatter(
            title=self._title(view),
            x_label=other.axis_label,
            y_label=one.axis_label,
            x=view.part.scores[str(other)][features],
            y=view.part.scores[str(one)][features],
            names=chart_names(view.part.data, view.columns(slice(None))),
            keys=view.all_keys,
            levels=view.order.levels,
        )

    def bin_counts(self, first: Criterion, row: int) -> Chart:
        """The top features, scored again over a range of bin counts."""
        view = self._view(row)
        data, columns = view.part.data, view.columns(view.order.shown[:_LINES])
        asked = [c.scheme.bins(data.rows) for c in self.criteria if c.scheme]
        usual = [bins for bins in _BIN_COUNTS if bins <= max(data.rows, 10)]
        counts = sorted({*usual, *filter(None, asked)})
        prefix = "q" * bool(first.scheme and first.scheme.kind is Kind.FREQUENCY)
        criteria = [Criterion(first.measure, parse_scheme(f"{prefix}{bins}")) for bins in counts]
        found = score(Problem(data, columns, view.part.classes, self.settings), criteria, SILENT)
        lines = zip(
            chart_names(data, columns), np.transpose([*found.values()]), view.keys, strict=False
        )
        return Curves(
            title=self._title(view),
            x_label=_("Bins of equal frequency") if prefix else _("Bins of equal width"),
            y_label=Criterion(first.measure).axis_label,
            series=[
                Series(name, np.array(counts, float), y, [name] * len(y), np.full(len(y), key))
                for name, y, key in lines
            ],
            log_x=True,
        )

    def _view(self, row: int) -> _View:
        section, start = locate(self.orders, row)
        order = self.orders[section]
        return _View(self.parts[section], order, start + np.arange(len(order.shown)), row - start)

    def _title(self, view: _View) -> str:
        return view.part.label if len(self.parts) > 1 else ""

    def _axis_label(self) -> str:
        if len(self.weights) == 1:
            return next(iter(self.weights)).axis_label
        by_rank = self.settings.combine == "rank"
        return _("Mean rank (low is better)") if by_rank else _("Combined score (0 to 1)")

    def _lines(self, view: _View, *, signed: bool) -> tuple[Line, ...]:
        marks = {_("Cut-off"): view.order.cutoff}
        if self.chance and len(self.weights) == 1 and next(iter(self.weights)).measure.supervised:
            marks[_("Chance")] = self.chance[self.parts.index(view.part)]
        lines = [Line(value, label) for label, value in marks.items() if value is not None]
        if view.order.better is Better.FAR:
            lines = [Line(abs(line.value), line.label) for line in lines]
            if signed and (view.order.values[view.order.shown] < 0).any():
                lines += [Line(-line.value) for line in lines]
        return tuple(lines)


def _minuend(part: Part) -> int:
    """Of two classes, the one that a positive difference is higher in, as the scores have it."""
    assert part.higher is not None and part.difference is not None
    at = int(np.nan_to_num(np.abs(part.difference)).argmax())
    return int((part.higher[at] == 1) == (part.difference[at] > 0))


def _difference_words(classes: Classes, plus: int) -> tuple[str, str, str]:
    """What the difference is, and what a positive and a negative one mean."""
    if classes.continuous:
        return _("Pearson's r"), _("Rises with the target"), _("Falls with the target")
    if classes.count > 2:
        return _("Highest class mean − lowest"), _("With evidence"), ""
    one, other = classes.names[plus], classes.names[1 - plus]
    higher = _("Higher in: {name}")
    label = _("Difference of means ({one} − {other})").format(one=one, other=other)
    return label, higher.format(name=one), higher.format(name=other)
