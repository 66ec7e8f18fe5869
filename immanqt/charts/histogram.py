"""A feature's histogram, by class."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from immanqt.charts import text
from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Options
from immanqt.charts.parts import DASHES, add_legend, name_ticks, swatch
from immanqt.charts.picking import Marks
from immanqt.charts.values import Axes, Names, Numbers, plottable
from immanqt.core.arrays import Array, Floats
from immanqt.core.messages import _

_THINNEST_BAR = 2.0  # points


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

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        theme, counts = options.theme, np.nan_to_num(plottable(np.atleast_2d(self.counts)))
        if self.edges is not None and len(self.edges) > 1 and self.edges[0] == self.edges[-1]:
            value, total = text.numbers([self.edges[0]], 6), counts.sum(axis=1, keepdims=True)
            single = replace(self, counts=total, edges=None, categories=value, cuts=())
            return single.draw(ax, options)
        ax.set_title(self.note)
        edges, cuts = self._x_axis(ax, counts.shape[1])
        if counts.size:
            _draw_counts(ax, edges, counts, 0.12 if self.edges is None else 0.05, options)
        top = 1.04 * counts.max(initial=0) or 1.0
        ax.set_ylim(0, top)
        ax.locator_params("y", integer=not np.any(counts % 1))
        ax.xaxis.grid(False)
        entries = [swatch(theme.colour(i), str(name)) for i, name in enumerate(self.classes)]
        if len(cuts):
            lines = ax.vlines(cuts, 0, top, color=theme.text, lw=0.9, ls=DASHES[1], zorder=3)
            entries.append((lines, _("Cut")))
        add_legend(ax, entries)
        widths = np.diff(edges)
        x, y = edges[:-1] + widths / 2, np.full(len(widths), top / 2)
        return Drawn([Marks(x, y, partial(self._name, counts), size=(widths, top))], zooms="x")

    def _x_axis(self, ax: Axes, states: int) -> tuple[Floats, Numbers]:
        """Set up the x axis, and give the places of the edges and the cuts on it."""
        places = np.arange(states + 1.0)
        if self.edges is None or not states or len(self.edges) < 2:
            name_ticks(ax.xaxis, self.categories)
            margin = max(3 - states, 0) / 2
            ax.set_xlim(-0.5 - margin, states - 0.5 + margin)
            return places - 0.5, ()
        edges = plottable(self.edges)
        span = edges[-1] - edges[0]
        measurable = span > max(1e-12 * abs(edges[0]), 1e-280) and np.all(edges == self.edges)
        if measurable and np.diff(edges).min() > span * min(0.01, 0.4 / states):
            ax.set_xlim(edges[0] - 0.02 * span, edges[-1] + 0.02 * span)
            return edges, self.cuts
        labels = dict(zip(places, text.numbers(list(self.edges)), strict=True))
        ax.xaxis.set_major_formatter(lambda place, _index: labels.get(place, ""))
        ax.locator_params("x", integer=True)
        ax.set_xlim(-0.02 * states, 1.02 * states)
        ax.set_title(" · ".join(filter(None, (self.note, _("Bin widths are not to scale")))))
        return places, np.interp(self.cuts, self.edges, places)

    def _name(self, counts: Floats, state: int) -> str:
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


def _draw_counts(ax: Axes, edges: Floats, counts: Floats, gap: float, options: Options) -> None:
    """Bars side by side where there is room, and otherwise outlines that overlap."""
    from matplotlib.collections import PolyCollection

    widths = np.diff(edges)
    bar = widths * (1 - 2 * gap) / len(counts)
    plot_width = ax.bbox.width * 72 / ax.figure.dpi * options.magnification
    side_by_side = np.median(bar) / widths.sum() * plot_width >= _THINNEST_BAR
    for index, row in enumerate(counts):
        colour = options.theme.colour(index)
        if side_by_side:  # as one artist, since `ax.bar` takes a millisecond a bar
            left = edges[:-1] + gap * widths + index * bar
            x, y = np.c_[left, left, left + bar, left + bar], np.outer(row, [0, 1, 1, 0])
            ax.add_collection(PolyCollection(list(np.dstack([x, y])), facecolor=colour, lw=0))
        else:
            x, y = edges.repeat(2), np.r_[0, row.repeat(2), 0]
            ax.fill_between(x, y, facecolor=colour + "33", edgecolor=colour, lw=0.8)
