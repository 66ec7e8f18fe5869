"""Features × rows as colours, under a tree of the rows and bands of their classes and batches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Options
from immanqt.charts.parts import Entry, add_legend, colour_bar, is_column, name_ticks, swatch
from immanqt.charts.picking import Marks
from immanqt.charts.values import Axes, Names, Numbers
from immanqt.core.arrays import Floats, Ints
from immanqt.core.messages import _

_RANGE = 2.5  # of z-scores, to either side
_MOST_NAMED = 40  # rows
_TREE = 0.14  # of the map's height


class Band(NamedTuple):
    title: str
    codes: Ints  # each row's place among the names, or −1
    names: Sequence[str]


@dataclass(frozen=True, eq=False)
class Expression(Chart):
    """`z` is features × rows, in the order drawn. `joins` are as in a `Tree` of the rows."""

    names: Names
    keys: Numbers
    z: Floats
    rows: Names
    bands: Sequence[Band]
    joins: Floats

    lists_names: ClassVar[bool] = True

    @property
    def fitting_height(self) -> float:
        """Room for every feature's name, with the tree, the legend and the rows' names."""
        return 7.5 + 0.39 * (len(self.names) + len(self.bands))

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        from matplotlib.colors import LinearSegmentedColormap

        theme, (count, rows) = options.theme, self.z.shape
        shades = LinearSegmentedColormap.from_list("z", theme.diverging).with_extremes(
            bad=theme.muted
        )
        x, y = np.arange(rows + 1) - 0.5, np.arange(count + 1) - 0.5
        cells = ax.pcolormesh(x, y, self.z, cmap=shades, vmin=-_RANGE, vmax=_RANGE, rasterized=True)
        place = {"location": "bottom"} if is_column(ax) else {"aspect": 25}
        colour_bar(cells, [-2, 0, 2], pad=0.02, shrink=0.5, label=_("z-score"), **place)
        add_legend(ax, self._draw_bands(ax, options))
        top = self._draw_tree(ax, -0.7 - len(self.bands), options)
        ax.set(xlim=(-0.5, rows - 0.5), ylim=(count - 0.5, top))
        titles = [band.title for band in reversed(self.bands)]
        name_ticks(ax.yaxis, [*titles, *self.flagged(self.names, self.keys)], -len(titles))
        name_ticks(ax.xaxis, self.rows if rows <= _MOST_NAMED else [])
        ax.spines[:].set_visible(False)
        ax.tick_params("x", length=0)
        ax.tick_params("y", length=2)  # which row a name is of, where not all have room
        for row in np.flatnonzero(np.asarray(self.keys) == options.selected)[:1]:
            ax.axhspan(y[row], y[row + 1], fill=False, edgecolor=theme.text, linewidth=1.2)
        down, across = np.indices(self.z.shape).reshape(2, -1)
        return Drawn([Marks(across, down, self._name, np.repeat(self.keys, rows), (1, 1))])

    def _draw_bands(self, ax: Axes, options: Options) -> list[Entry]:
        from matplotlib.colors import to_rgba_array

        entries: list[Entry] = []
        for at, band in enumerate(self.bands):
            own = [options.theme.colour(len(entries) + code) for code in range(len(band.names))]
            labels = [f"{band.title} {name}" if at else name for name in band.names]
            entries += map(swatch, own, labels)
            colours = to_rgba_array([*own, options.theme.background])[band.codes]
            x = np.arange(len(band.codes) + 1) - 0.5
            ax.pcolormesh(x, [-1.45 - at, -0.65 - at], colours[None], rasterized=True)
        return entries

    def _draw_tree(self, ax: Axes, foot: float, options: Options) -> float:
        """Gives the place of its top."""
        from matplotlib.collections import LineCollection

        height = max(_TREE * len(self.names), 1.0)
        y = foot - height * self.joins[:, 2:] / (self.joins[:, 4].max(initial=0) or 1)
        lines = np.dstack([self.joins[:, [0, 0, 1, 1]], y[:, [0, 2, 2, 1]]])
        ax.add_collection(LineCollection(list(lines), color=options.theme.muted, linewidth=0.6))
        return foot - 1.03 * height

    def _name(self, cell: int) -> str:
        feature, row = divmod(cell, len(self.rows))
        return f"{self.names[feature]}\n{self.rows[row]}\n{self.z[feature, row]:.2f}"
