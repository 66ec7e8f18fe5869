"""Curves: score against rank or bin count, for one series or dozens."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Line, Options
from immanqt.charts.parts import (
    DASHES,
    Entry,
    add_legend,
    level_dots,
    level_entries,
    name_ticks,
    reference_lines,
)
from immanqt.charts.picking import Marks
from immanqt.charts.values import Axes, Names, Numbers, all_whole, plottable
from immanqt.core.arrays import Floats

_MOST_MARKED = 40


@dataclass(frozen=True, eq=False)
class Series:
    """One curve. `names` and `keys` identify its points; `spread` is a ± band around it,
    which goes no higher than `most`."""

    label: str
    x: Numbers
    y: Numbers
    names: Names | None = None
    keys: Numbers | None = None
    levels: Numbers | None = None
    spread: Numbers | None = None
    most: float = np.inf


@dataclass(frozen=True, eq=False)
class Curves(Chart):
    """`lines` are horizontal and `marker_x` is vertical. `x_ticks` name x = 0, 1, 2..."""

    series: Sequence[Series]
    lines: Sequence[Line] = ()
    marker_x: Line | None = None
    log_x: bool = False
    x_ticks: Names | None = None

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        x = np.concatenate([[], *(plottable(series.x) for series in self.series)])
        ax.locator_params("x", integer=all_whole(x))
        if self.x_ticks is not None:
            name_ticks(ax.xaxis, self.x_ticks)
            ax.set_xlim(-0.5, max(len(self.x_ticks), 1) - 0.5)
        elif self.log_x and _suits_log(x):
            ax.set_xscale("log", nonpositive="mask")
        entries = [_curve(ax, series, index, options) for index, series in enumerate(self.series)]
        levels = [series.levels for series in self.series if series.levels is not None]
        entries += level_entries(np.concatenate([[], *levels]), options.theme)
        vertical = [self.marker_x] if self.marker_x else []
        add_legend(ax, entries + reference_lines(ax, options.theme, self.lines, vertical))
        return Drawn([Marks(s.x, s.y, partial(self._name, s), s.keys) for s in self.series])

    def _name(self, series: Series, index: int) -> str:
        own = "" if series.names is None else str(series.names[index])
        return "\n".join(filter(None, (own, series.label if len(self.series) > 1 else "")))


def _suits_log(x: Floats) -> bool:
    """matplotlib's log axis needs positive values that differ, and overflows on extremes."""
    powers = np.log10(x[x > 0])
    return bool(powers.size and np.ptp(powers) > 1e-6 and np.abs(powers).max() < 50)


def _curve(ax: Axes, series: Series, index: int, options: Options) -> Entry:
    """Dashes and markers change along with the colours, so that curves differ in print too."""
    theme, x, y = options.theme, plottable(series.x), plottable(series.y)
    turn = index % len(DASHES)
    few = len(x) / options.magnification <= _MOST_MARKED
    style: dict[str, Any] = {"color": theme.colour(index), "linestyle": DASHES[turn], "lw": 1.4}
    if series.levels is not None and np.any(np.greater_equal(series.levels, 0)):
        style = {"color": theme.muted, "lw": 0.75}
    elif few:
        style |= {"marker": "os^D"[turn], "markersize": 4}
    [line] = ax.plot(x, y, **style)
    if series.levels is not None:
        level_dots(ax, x, y, series.levels, (*theme.levels, style["color"]), ms=5 if few else 3)
    if series.spread is not None:
        spread = np.nan_to_num(plottable(series.spread))
        top = np.minimum(y + spread, series.most)
        ax.fill_between(x, y - spread, top, color=style["color"], alpha=0.2, lw=0)
    return line, series.label
