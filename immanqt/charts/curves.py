"""Curves: score against rank or bin count, for one series or dozens."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from immanqt.charts.axis import slots, spanning
from immanqt.charts.chart import Chart, Line, Theme
from immanqt.charts.frame import frame
from immanqt.charts.legend import DASHES, Entry, Style, draw_legend, level_entries, line_entries
from immanqt.charts.marks import Marks, Names, Numbers
from immanqt.charts.plot import Plot
from immanqt.charts.sheet import Sheet
from immanqt.core.arrays import Floats

_SHORT = 40


@dataclass(frozen=True, eq=False)
class Series:
    """One curve. `names` and `keys` identify its points; `spread` is a ± band around it."""

    label: str
    x: Numbers
    y: Numbers
    names: Names | None = None
    keys: Numbers | None = None
    levels: Numbers | None = None
    spread: Numbers | None = None

    def bounds(self) -> Floats:
        """The lower and upper side of the band."""
        spread = np.nan_to_num(0.0 if self.spread is None else self.spread)
        return np.array([np.subtract(self.y, spread), np.add(self.y, spread)])


@dataclass(frozen=True, eq=False)
class Curves(Chart):
    """`lines` are level and `marker_x` is upright. `x_ticks` name x = 0, 1, 2..."""

    series: Sequence[Series]
    lines: Sequence[Line] = ()
    marker_x: Line | None = None
    log_x: bool = False
    x_ticks: Names | None = None

    def draw(self, sheet: Sheet) -> list[Marks]:
        theme = sheet.theme
        upright = [] if self.marker_x is None else [self.marker_x]
        styles = [_style(index, series, theme) for index, series in enumerate(self.series)]
        levels = [series.levels for series in self.series if series.levels is not None]
        entries = [Entry(s.label, style) for s, style in zip(self.series, styles, strict=True)]
        entries += level_entries(np.concatenate(levels) if levels else None, theme)
        sheet.heading(self.title)
        draw_legend(sheet, entries + line_entries([*self.lines, *upright], theme))
        if self.x_ticks is None:
            xs = (series.x for series in self.series)
            x = spanning(*xs, [line.value for line in upright], log=self.log_x)
        else:
            x = slots(self.x_ticks)
        y = spanning(*(s.bounds() for s in self.series), [line.value for line in self.lines])
        plot = frame(sheet, self, x, y)
        plot.references(self.lines, upright=False)
        plot.references(upright, upright=True, start=len(self.lines))
        return [self._curve(plot, *pair) for pair in zip(self.series, styles, strict=True)]

    def _curve(self, plot: Plot, series: Series, style: Style) -> Marks:
        x, y = plot.across(series.x), plot.up(series.y)
        if series.spread is not None:
            low, high = series.bounds()
            plot.band(x, plot.up(low), plot.up(high), style["color"])
        plot.line(x, y, **style)
        few = np.count_nonzero((x >= plot.box.left) & (x <= plot.box.right)) <= _SHORT
        if series.levels is not None:
            plot.dots(x, y, series.levels, style["color"], 5 if few else 3)
        elif few and "marker" not in style:
            plot.dots(x, y, None, style["color"], 4)
        label = series.label if len(self.series) > 1 else ""
        return plot.marks(x, y, series.names, series.keys, label)


def _style(index: int, series: Series, theme: Theme) -> Style:
    """Colours run out first; each round of them has a dash and a marker of its own."""
    if series.levels is not None and np.any(np.greater_equal(series.levels, 0)):
        return {"color": theme.muted, "linewidth": 0.75}
    turn = index // len(theme.series) % len(DASHES)
    style = {"color": theme.colour(index), "linestyle": DASHES[turn], "linewidth": 1.4}
    if len(series.x) <= _SHORT and series.levels is None:
        style |= {"marker": "os^D"[turn], "markersize": 3.2}
    return style
