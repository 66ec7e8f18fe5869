"""Read a chart off its artists as a person would: by names, legend labels and colours."""

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection, QuadMesh
from matplotlib.colors import to_hex

from immanqt.charts.chart import Options
from immanqt.charts.render import plotted


class Shown:
    """A chart as drawn on `size` pixels. `texts` has each text's words, extent and angle."""

    def __init__(self, chart, size=(640, 480), **options):
        with plotted(chart, size[0] / 96, size[1] / 96, 96, Options(**options)) as (ax, _drawn):
            self.ax, figure = ax, ax.figure.figure
            figure.draw_without_rendering()
            legends = ax.figure.legends
            labels = [label for legend in legends for label in legend.texts]
            handles = [handle for legend in legends for handle in legend.legend_handles]
            self.legend = [(t.get_text(), h) for t, h in zip(labels, handles, strict=True)]
            self.legend_boxes = [legend.get_window_extent() for legend in legends]
            x, y = _ticks(ax.xaxis), _ticks(ax.yaxis)
            self.x_ticks, self.y_ticks = ({at: t.get_text() for at, t in a.items()} for a in (x, y))
            labels += [*figure.texts, *ax.texts, ax._left_title, ax.xaxis.label, ax.yaxis.label]
            labels += [*x.values(), *y.values()]
            labels += [t for bar in figure.axes[1:] for t in _ticks(bar.yaxis).values()]
            self.texts = [
                (t.get_text(), t.get_window_extent(), t.get_rotation())
                for t in labels
                if t.get_text()
            ]
        self.words = [words for words, _box, _angle in self.texts]
        self.labels = [label for label, _handle in self.legend]

    def _bars(self):
        bars = sorted(self.ax.containers[0], key=lambda bar: -bar.get_window_extent().y0)
        return [(self.y_ticks[round(bar.get_center()[1])], bar) for bar in bars]

    def bars(self):
        """From the top, each bar's name and where it ends."""
        low, high = self.ax.get_xlim()
        assert all(b.get_x() == 0 and low <= b.get_width() <= high for _name, b in self._bars())
        return [(name, bar.get_width()) for name, bar in self._bars()]

    def bar_levels(self):
        named = {self.colour(label): label for label in self.labels}
        return [named.get(to_hex(bar.get_facecolor())) for _name, bar in self._bars()]

    def colour(self, label):
        handle = dict(self.legend)[label]
        return to_hex(handle.get_color() if hasattr(handle, "get_color") else handle.get_fc())

    def _line(self, label):
        [line] = [line for line in self.ax.lines if _look(line) == _look(dict(self.legend)[label])]
        return line

    def curve(self, label=None):
        """The x and y of the line that looks like this legend entry, or of the first line."""
        line = self.ax.lines[0] if label is None else self._line(label)
        assert line.get_transform() == self.ax.transData
        return line.get_xydata().T

    def horizontal(self, label):
        line = self._line(label)
        assert line.get_transform() == self.ax.get_yaxis_transform()
        assert self.ax.get_ylim()[0] <= line.get_ydata()[0] <= self.ax.get_ylim()[1]
        return line.get_ydata()[0]

    def vertical(self, label):
        line = self._line(label)
        assert line.get_transform() == self.ax.get_xaxis_transform()
        assert self.ax.get_xlim()[0] <= line.get_xdata()[0] <= self.ax.get_xlim()[1]
        return line.get_xdata()[0]

    def dots(self, label=None):
        """The sorted points in this legend entry's colour, or all of them."""
        lines = [line for line in self.ax.lines if line.get_linestyle() == "None"]
        lines = [k for k in lines if label is None or to_hex(k.get_color()) == self.colour(label)]
        return sorted(tuple(point) for line in lines for point in line.get_xydata().tolist())

    def _shapes(self, label):
        return [
            path
            for shapes in self.ax.collections
            if isinstance(shapes, PolyCollection)
            and to_hex(shapes.get_facecolor()[0]) == self.colour(label)
            for path in shapes.get_paths()
        ]

    def band(self, label):
        """The lower and upper side of the shading around a curve."""
        [points] = [path.vertices for path in self._shapes(label)]
        sides = [points[points[:, 0] == x, 1] for x in self.curve(label)[0]]
        return np.array([(y.min(), y.max()) for y in sides]).T

    def counts(self, label, edges):
        """How high this class's colour reaches between each pair of edges."""
        steps = np.concatenate(
            [np.c_[p.vertices[:-1], p.vertices[1:]] for p in self._shapes(label)]
        )
        x0, y0, x1, y1 = steps.T
        level = (y0 == y1) & (x0 != x1)
        bins = np.searchsorted(edges, (x0 + x1)[level] / 2) - 1
        return [y0[level][bins == index].max(initial=0) for index in range(len(edges) - 1)]

    def cuts(self):
        lines = [c for c in self.ax.collections if isinstance(c, LineCollection)]
        return [segment[0, 0] for line in lines for segment in line.get_segments()]

    def cells(self):
        """The heat map's values and colours, from the top left."""
        [mesh] = [c for c in self.ax.collections if isinstance(c, QuadMesh)]
        assert self.ax.yaxis_inverted() and not self.ax.xaxis_inverted()
        corners = mesh.get_coordinates()
        assert set(self.y_ticks) <= set((corners[1:, 0, 1] + corners[:-1, 0, 1]) / 2)
        return mesh.get_array().filled(np.nan), mesh.to_rgba(mesh.get_array())


def _ticks(axis):
    low, high = sorted(axis.get_view_interval())
    ticks = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=True)
    return {at: label for at, label in ticks if low <= at <= high}


def _look(line):
    return to_hex(line.get_color()), line._unscaled_dash_pattern, line.get_marker()
