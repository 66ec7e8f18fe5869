"""A feature's histogram, by class."""

from dataclasses import dataclass, replace

import numpy as np

from immanqt.charts import text
from immanqt.charts.axis import Axis, slots, spanning
from immanqt.charts.chart import Chart
from immanqt.charts.frame import frame
from immanqt.charts.legend import Entry, draw_legend, reference_style, swatch
from immanqt.charts.marks import Marks, Names, Numbers
from immanqt.charts.plot import Plot
from immanqt.charts.sheet import Sheet
from immanqt.core.arrays import Array, Floats
from immanqt.core.messages import _

_THINNEST_BAR = 2.0


@dataclass(frozen=True, eq=False)
class Histogram(Chart):
    """`counts` is classes × states. The states are bins between `edges`, or `categories`.

    Bins so unequal that some would vanish are drawn equally wide, with their edges as ticks.
    """

    counts: Array
    classes: Names
    edges: Numbers | None = None
    categories: Names = ()
    note: str = ""
    cuts: Numbers = ()

    def draw(self, sheet: Sheet) -> list[Marks]:
        theme = sheet.theme
        counts = np.nan_to_num(np.atleast_2d(self.counts).astype(float))
        if self.edges is not None and len(self.edges) > 1 and self.edges[0] == self.edges[-1]:
            value = text.numbers([self.edges[0]], 6)
            total = counts.sum(axis=1, keepdims=True)
            return replace(self, counts=total, edges=None, categories=value, cuts=()).draw(sheet)
        x, edges, cuts = self._scale(counts.shape[1])
        rescaled = _("Bin widths are not to scale") if x.thins else ""
        sheet.heading(self.title, " · ".join(filter(None, (self.note, rescaled))))
        entries = [swatch(str(name), theme.colour(i)) for i, name in enumerate(self.classes)]
        cut = reference_style(0, theme)
        draw_legend(sheet, entries + [Entry(_("Cut"), cut)] * bool(len(cuts)))
        y = replace(spanning(counts, zero=True), zooms=False, whole=bool(np.all(counts % 1 == 0)))
        plot = frame(sheet, self, replace(x, grid=False), y)

        sides, box = plot.across(edges), plot.box
        if counts.size:
            _draw_counts(plot, sides, counts, gap=0.12 if self.edges is None else 0.05)
        heights = np.tile([box.bottom, box.top, np.nan], len(cuts))
        plot.line(plot.across(cuts).repeat(3), heights, **cut)
        sides = sides.clip(box.left, box.right)
        shown = np.flatnonzero(np.diff(sides) > 0)
        centres, widths = (sides[shown] + sides[shown + 1]) / 2, np.diff(sides)[shown]
        middles = np.full(len(shown), box.bottom + box.height / 2)

        def name(index: int) -> str:
            return self._describe(int(shown[index]), counts)

        return [Marks(centres, middles, name, None, widths, box.height)]

    def _scale(self, states: int) -> tuple[Axis, Numbers, Numbers]:
        """The x axis, and where the edges and the cuts lie on it."""
        if self.edges is None or not states or len(self.edges) < 2:
            axis = slots(self.categories)
            margin = max(3 - states, 0) / 2
            axis = replace(axis, start=axis.start - margin, end=axis.end + margin)
            return axis, np.arange(states + 1) - 0.5, ()
        edges = np.asarray(self.edges, dtype=float)
        axis = spanning(edges, pad=0.02)
        widths = np.diff(axis.share(edges))
        if widths.min() > min(0.01, 0.4 / states):
            return axis, edges, self.cuts
        places = np.arange(states + 1.0)
        axis = Axis(-0.02 * states, 1.02 * states, text.numbers(edges.tolist()), thins=True)
        return axis, places, np.interp(self.cuts, edges, places)

    def _describe(self, state: int, counts: Floats) -> str:
        if self.edges is None:
            heading = str(self.categories[state])
        else:
            low, high = text.numbers([self.edges[state], self.edges[state + 1]], 4)
            heading = _("{low} to {high}").format(low=low, high=high)
        lines = [
            f"{name or _('Rows')}: {count:,.10g}"
            for name, count in zip(self.classes, counts[:, state], strict=False)
            if count
        ]
        return "\n".join([heading, *lines[:20]])


def _draw_counts(plot: Plot, sides: Floats, counts: Floats, gap: float) -> None:
    """Bars side by side where there is room, and otherwise outlines that overlap."""
    widths, floor = np.diff(sides), plot.box.bottom
    bar = widths * (1 - 2 * gap) / len(counts)
    for index, row in enumerate(counts):
        colour, tops = plot.sheet.theme.colour(index), plot.up(row)
        if np.median(bar) >= _THINNEST_BAR:
            left = sides[:-1] + gap * widths + index * bar
            plot.boxes(left, left + bar, floor, np.where(row > 0, tops, np.nan), facecolor=colour)
        else:
            x, y = sides.repeat(2), np.r_[floor, tops.repeat(2), floor]
            plot.band(x, np.full(len(x), floor), y, colour)
            plot.line(x, y, color=colour, linewidth=0.8, alpha=0.85)
