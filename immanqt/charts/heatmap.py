"""A heat map of correlations between features."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from immanqt.charts import text
from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Options
from immanqt.charts.parts import colour_bar, name_ticks
from immanqt.charts.picking import Marks
from immanqt.charts.values import Axes, Names, Numbers, plottable
from immanqt.core.arrays import Array

_SHORT_NAME = 55.0  # points


@dataclass(frozen=True, eq=False)
class Heatmap(Chart):
    """`matrix` is square, in −1..1. Long names are numbered, and the columns show the numbers."""

    names: Names
    keys: Numbers
    matrix: Array

    @property
    def fitting_height(self) -> float:
        return 14.0

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        from matplotlib.colors import LinearSegmentedColormap

        theme, count = options.theme, len(self.names)
        colours = LinearSegmentedColormap.from_list("diverging", theme.diverging)
        edges, matrix = np.arange(count + 1) + 0.5, plottable(self.matrix).reshape(count, count)
        cells = ax.pcolormesh(edges, edges, matrix, cmap=colours, vmin=-1, vmax=1, rasterized=True)
        colour_bar(cells, [-1, -0.5, 0, 0.5, 1], aspect=30, pad=0.03)
        ax.set(xlim=(0.5, max(count, 1) + 0.5), ylim=(max(count, 1) + 0.5, 0.5))
        ax.grid(False)
        if text.widest(map(str, self.names)) > _SHORT_NAME:
            name_ticks(ax.yaxis, [f"{name}  {row}" for row, name in enumerate(self.names, 1)], 1)
            ax.locator_params("x", integer=True)
        else:
            name_ticks(ax.yaxis, self.names, 1)
            name_ticks(ax.xaxis, self.names, 1)

        outline: dict[str, Any] = {"fill": False, "edgecolor": theme.text, "linewidth": 1.2}
        for row in np.flatnonzero(np.asarray(self.keys) == options.selected)[:1]:
            ax.axhspan(edges[row], edges[row + 1], **outline)
            ax.axvspan(edges[row], edges[row + 1], **outline)
        y, x = np.indices(matrix.shape).reshape(2, -1) + 1.0
        return Drawn([Marks(x, y, self._name, np.repeat(self.keys, count), (1, 1))])

    def _name(self, cell: int) -> str:
        row, column = divmod(cell, len(self.names))
        value = np.ravel(self.matrix)[cell]
        number = text.numbers([value]) if np.isfinite(value) else []
        return "\n".join([str(self.names[row]), str(self.names[column]), *number])
