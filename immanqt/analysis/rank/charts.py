"""The charts of a ranking. Each shows the part that the chosen table row belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from immanqt.analysis.feature_charts import distribution
from immanqt.analysis.job import ChartOffer
from immanqt.analysis.rank.part import Order, Part, locate
from immanqt.analysis.rank.settings import RankSettings
from immanqt.charts.bars import Bars
from immanqt.charts.chart import Chart, Line
from immanqt.charts.curves import Curves, Series
from immanqt.core.arrays import Ints
from immanqt.core.measures.measure import Better
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import N_, InputError, _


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

    def offers(self) -> dict[str, ChartOffer]:
        return {
            "bars": ChartOffer(N_("Contribution"), self.bars),
            "curve": ChartOffer(N_("Score against rank"), self.curve),
            "histogram": ChartOffer(N_("Histogram"), self.histogram, of_row=True),
        }

    def bars(self, row: int) -> Chart:
        view = self._view(row)
        shown = view.order.shown
        return Bars(
            title=self._title(view),
            x_label=self._axis_label(),
            names=view.part.data.names_of(view.columns(shown)),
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
            names=view.part.data.names_of(view.columns(slice(None))),
            keys=view.all_keys,
            levels=order.levels,
        )
        return Curves(
            title=self._title(view),
            x_label=_("Rank"),
            y_label=f"|{self._axis_label()}|" if sized else self._axis_label(),
            series=(series,),
            lines=self._lines(view, signed=False),
        )

    def histogram(self, row: int) -> Chart:
        view = self._view(row)
        scheme = next((c.scheme for c in self.weights if c.scheme), self.settings.schemes[0])
        return distribution(view.part.data, view.column, scheme, view.part.classes)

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
        lines = [Line(value, label) for label, value in marks.items() if value is not None]
        if view.order.better is Better.FAR:
            lines = [Line(abs(line.value), line.label) for line in lines]
            if signed and (view.order.values[view.order.shown] < 0).any():
                lines += [Line(-line.value) for line in lines]
        return tuple(lines)
