"""The scores that luck gives, as a histogram beside the true one."""

from dataclasses import dataclass

import numpy as np

from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Line, Options
from immanqt.charts.parts import add_legend, swatch
from immanqt.charts.values import Axes, Numbers, plottable

_LOWEST = -2.0  # one wild Q² must not squeeze all the others into a bar


@dataclass(frozen=True, eq=False)
class Tally(Chart):
    values: Numbers
    label: str
    true: Line

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        theme, values = options.theme, np.fmax(plottable([self.true.value, *self.values]), _LOWEST)
        edges = np.histogram_bin_edges(values, 30)
        ax.hist(values[1:], edges.tolist(), color=theme.levels[2], rwidth=0.9)
        line = ax.axvline(values[0], color=theme.highlight, linewidth=2)
        ax.locator_params("y", integer=True)
        entries = [swatch(theme.levels[2], self.label), (line, self.true.label)]
        add_legend(ax, entries)
        return Drawn(zooms="x")
