"""A confusion matrix: the counts, shaded by their share of the observed class."""

from dataclasses import dataclass

import numpy as np

from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Options
from immanqt.charts.parts import name_ticks
from immanqt.charts.picking import Marks
from immanqt.charts.values import Axes, Names
from immanqt.core.arrays import Ints, ratio

_MOST_WRITTEN = 15  # classes whose counts still fit their cells


@dataclass(frozen=True, eq=False)
class Confusion(Chart):
    """`counts` is observed × predicted."""

    names: Names
    counts: Ints

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        from matplotlib.colors import LinearSegmentedColormap

        theme, size = options.theme, len(self.names)
        shares = ratio(self.counts, self.counts.sum(axis=1, keepdims=True))
        shades = LinearSegmentedColormap.from_list("shares", [theme.grid, theme.colour(0)])
        edges = np.arange(size + 1) - 0.5
        ax.pcolormesh(edges, edges, shares, cmap=shades, vmin=0, vmax=1)
        for (row, column), count in np.ndenumerate(self.counts) if size <= _MOST_WRITTEN else ():
            colour = theme.background if shares[row, column] > 0.6 else theme.text
            text = f"{count:,}" + f" ({shares[row, column]:.0%})" * (size < 5)
            ax.text(column, row, text, ha="center", va="center", color=colour, in_layout=False)
        ax.set(xlim=(-0.5, size - 0.5), ylim=(size - 0.5, -0.5))
        name_ticks(ax.xaxis, self.names)
        name_ticks(ax.yaxis, self.names)
        y, x = np.indices(shares.shape).reshape(2, -1)
        return Drawn([Marks(x, y, self._name, size=(1, 1))], zooms="")

    def _name(self, cell: int) -> str:
        row, column = divmod(cell, len(self.names))
        return f"{self.names[row]} → {self.names[column]}\n{self.counts[row, column]:,}"
