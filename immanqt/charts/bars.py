"""Contribution bars: one a feature, the best at the top."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Line, Options
from immanqt.charts.fitting import lay_out
from immanqt.charts.parts import add_legend, level_entries, name_ticks, reference_lines
from immanqt.charts.picking import Marks
from immanqt.charts.values import Axes, Names, Numbers, plottable
from immanqt.core.messages import _

_ROW = 11.0  # points
_TALLEST_ROW = 40.0


@dataclass(frozen=True, eq=False)
class Bars(Chart):
    """Shows as many bars as fit, and scrolls. Levels: 0 high, 1 medium, 2 low, −1 none."""

    names: Names
    values: Numbers
    keys: Numbers
    levels: Numbers | None = None
    lines: Sequence[Line] = ()

    lists_names: ClassVar[bool] = True

    @property
    def fitting_height(self) -> float:
        """Room for up to fifty bars."""
        return max(6.0, 2.8 + 0.41 * min(len(self.names), 50))

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        theme, values = options.theme, np.nan_to_num(plottable(self.values))
        lines = reference_lines(ax, theme, vertical=self.lines)
        add_legend(ax, level_entries(self.levels, theme) + lines)
        ax.set_yticks([])
        height = lay_out(ax)[1]
        rows = self._rows_on_show(height, options)
        if len(rows) < len(values):
            note = _("{first:,}–{last:,} of {total:,}")
            ax.set_title(note.format(first=rows.start + 1, last=rows.stop, total=len(values)))

        part = slice(rows.start, rows.stop)
        names, keys = self.names[part], np.asarray(self.keys)[part]
        levels = np.full(len(rows), -1) if self.levels is None else self.levels[part]
        colours = [(*theme.levels, theme.colour(0))[int(level)] for level in levels]
        ax.barh(rows, values[part], height=0.72, color=colours)
        ax.update_datalim([(values.min(initial=0), 0), (values.max(initial=0), 0)])
        ax.autoscale(axis="x")
        if ax.get_xlim()[0] < 0:
            ax.axvline(0, color=theme.muted, linewidth=0.75)
        ax.set_ylim(rows.start + max(len(rows), height / _TALLEST_ROW, 1) - 0.5, rows.start - 0.5)
        name_ticks(ax.yaxis, self.flagged(names, keys), rows.start)
        ax.tick_params("y", length=0, pad=5)

        marks = Marks(values[part], rows, lambda i: str(names[i]), keys, (np.inf, 1))
        if (index := marks.find(options.selected)) is not None:
            _highlight(ax, rows[index], theme.highlight)
        return Drawn([marks], zooms="", rows=rows, row_count=len(values))

    def _rows_on_show(self, height: float, options: Options) -> range:
        total, count = len(self.names), int(height / _ROW)
        count = total if total <= count else max(count - 1, 1)  # the note takes a row
        if options.view is not None:
            first = round(options.view.first)
        else:
            found = np.flatnonzero(np.asarray(self.keys) == options.selected)
            first = int(found[0]) - count // 2 if found.size and found[0] >= count else 0
        first = max(min(first, total - count), 0)
        return range(first, first + count)


def _highlight(ax: Axes, row: int, colour: str) -> None:
    """A band behind the bar and its name."""
    from matplotlib.patches import Rectangle
    from matplotlib.transforms import blended_transform_factory

    across = blended_transform_factory(ax.figure.transSubfigure, ax.transData)
    band = Rectangle((0.005, row - 0.5), 0.99, 1, fc=colour + "28", ec=colour, lw=0.75)
    band.set(transform=across, zorder=0, clip_on=False, in_layout=False)
    ax.add_artist(band)
