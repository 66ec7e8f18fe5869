"""A heat map of correlations between features."""

from dataclasses import dataclass, replace

import numpy as np

from immanqt.charts import text
from immanqt.charts.axis import Axis, slots
from immanqt.charts.chart import Chart
from immanqt.charts.frame import frame
from immanqt.charts.marks import Marks, Names, Numbers
from immanqt.charts.plot import Plot
from immanqt.charts.sheet import Sheet
from immanqt.core.arrays import Array, Floats

_SHORT_NAME = 55.0
_BAR_ROOM = 40.0


@dataclass(frozen=True, eq=False)
class Heatmap(Chart):
    """`matrix` is square, in −1..1. Long names are numbered, and the columns show the numbers."""

    names: Names
    keys: Numbers
    matrix: Array

    def draw(self, sheet: Sheet) -> list[Marks]:
        count = len(self.names)
        sheet.heading(self.title)
        sheet.room.right -= _BAR_ROOM
        x, rows = slots(self.names), self.names
        if any(text.width(str(name)) > _SHORT_NAME for name in self.names):
            x = replace(slots([str(row + 1) for row in range(count)]), thins=True)
            rows = [f"{name}  {row + 1}" for row, name in enumerate(self.names)]
        plot = frame(sheet, self, x, Axis(x.end, x.start, rows))
        _colour_bar(sheet)
        edges = np.arange(count + 1) - 0.5
        xs, ys = plot.across(edges), plot.up(edges)
        matrix = np.asarray(self.matrix, dtype=float).reshape(count, count)
        if count:
            _mesh(sheet, xs, ys, matrix, plot)
        for row in np.flatnonzero(np.asarray(self.keys) == sheet.selected)[:1]:
            outline = {"facecolor": "none", "edgecolor": sheet.theme.text, "linewidth": 1.2}
            plot.boxes(xs[0], xs[-1], ys[row], ys[row + 1], **outline)
            plot.boxes(xs[row], xs[row + 1], ys[0], ys[-1], **outline)
        return [self._marks(plot, xs, ys, matrix)]

    def _marks(self, plot: Plot, xs: Floats, ys: Floats, matrix: Floats) -> Marks:
        xs, ys = xs.clip(plot.box.left, plot.box.right), ys.clip(plot.box.bottom, plot.box.top)
        widths, heights = np.diff(xs), -np.diff(ys)
        row, column = np.nonzero(np.outer(heights > 0, widths > 0))

        def name(index: int) -> str:
            i, j = row[index], column[index]
            value = text.numbers([matrix[i, j]]) if np.isfinite(matrix[i, j]) else []
            return "\n".join([str(self.names[i]), str(self.names[j]), *value])

        x, y = (xs[:-1] + widths / 2)[column], (ys[1:] + heights / 2)[row]
        return Marks(x, y, name, np.asarray(self.keys)[row], widths[column], heights[row])


def _mesh(sheet: Sheet, xs: Floats, ys: Floats, values: Floats, plot: Plot | None = None) -> None:
    """Cells between these edges, clipped to the plot if there is one."""
    from matplotlib.collections import QuadMesh
    from matplotlib.colors import LinearSegmentedColormap

    colours = LinearSegmentedColormap.from_list("", sheet.theme.diverging)
    mesh = QuadMesh(np.stack(np.meshgrid(xs, ys), axis=-1), antialiased=False, cmap=colours)
    mesh.set_array(np.ma.masked_invalid(values))
    mesh.set_clim(-1, 1)
    mesh.set(transform=sheet.points, clip_box=plot and plot.clip, rasterized=True)
    sheet.figure.add_artist(mesh)


def _colour_bar(sheet: Sheet) -> None:
    box, steps = sheet.room, 101
    left = box.right + 10
    ys = np.linspace(box.bottom, box.top, steps + 1)
    _mesh(sheet, np.array([left, left + 8]), ys, np.linspace(-1, 1, steps)[:, None])
    for share, words in Axis(-1, 1).ticks(4):
        sheet.write(left + 12, box.bottom + share * box.height, words, _BAR_ROOM)
