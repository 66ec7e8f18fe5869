"""Contribution bars: one a feature, the best at the top."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from immanqt.charts import text
from immanqt.charts.axis import Axis, spanning
from immanqt.charts.chart import Chart, Line
from immanqt.charts.frame import frame, plot_height
from immanqt.charts.legend import draw_legend, level_entries, line_entries
from immanqt.charts.marks import Marks, Names, Numbers
from immanqt.charts.sheet import MARGIN, Sheet
from immanqt.core.messages import _

_ROW = 11.5
_TALLEST_ROW = 40.0


@dataclass(frozen=True, eq=False)
class Bars(Chart):
    """Shows as many bars as fit, and scrolls. Levels: 0 high, 1 medium, 2 low, −1 none."""

    names: Names
    values: Numbers
    keys: Numbers
    levels: Numbers | None = None
    lines: Sequence[Line] = ()

    def draw(self, sheet: Sheet) -> list[Marks]:
        theme = sheet.theme
        sheet.heading(self.title)
        draw_legend(sheet, level_entries(self.levels, theme) + line_entries(self.lines, theme))
        rows = self._window(sheet)
        part = slice(rows.start, rows.stop)
        names, keys = self.names[part], np.asarray(self.keys)[part]
        places = max(len(rows), plot_height(sheet, self) / _TALLEST_ROW, 1)
        x = spanning(self.values, [line.value for line in self.lines], zero=True)
        y = Axis(places - 0.5, -0.5, names, zooms=False)
        plot = frame(sheet, self, replace(x, zooms=False), y)

        middles, step = plot.up(range(len(rows))), plot.box.height / places
        levels = [-1] * len(rows) if self.levels is None else self.levels[part]
        colours = np.array([*theme.levels, theme.colour(0)])[np.asarray(levels, dtype=int)]
        zero, ends = plot.across([0.0])[0], plot.across(self.values[part])
        known = np.isfinite(ends)
        low, high = middles[known] - 0.36 * step, middles[known] + 0.36 * step
        plot.boxes(zero, ends[known], low, high, facecolor=colours[known])
        if x.start < 0:
            plot.line([zero] * 2, [plot.box.bottom, plot.box.top], color=theme.muted, lw=0.75)
        plot.references(self.lines, upright=True)
        left, right = MARGIN / 2, plot.box.right
        for middle in middles[keys == sheet.selected][:1]:
            _highlight(sheet, left, right, middle, step)
        centres = np.full(len(rows), (left + right) / 2)
        return [Marks(centres, middles, lambda row: str(names[row]), keys, right - left, step)]

    def _window(self, sheet: Sheet) -> range:
        """Choose the rows to show, and say which they are if they are not all."""
        room, total = sheet.room, len(self.names)
        partial = total > int(plot_height(sheet, self) / _ROW)
        if partial:
            room.bottom += text.LEADING * (not self.x_label)
        count = min(max(int(plot_height(sheet, self) / _ROW), 1), total)
        if sheet.view is not None:
            first = round(sheet.view.first)
        else:
            found = np.flatnonzero(np.asarray(self.keys) == sheet.selected)
            first = int(found[0]) - count // 2 if found.size and found[0] >= count else 0
        first = max(min(first, total - count), 0)
        sheet.rows, sheet.row_count = range(first, first + count), total
        if partial:
            words = _("{first:,}–{last:,} of {total:,}")
            words = words.format(first=first + 1, last=first + count, total=total)
            sheet.write(room.left, MARGIN + 4, words, room.width, color=sheet.theme.muted)
            sheet.footer = text.width(words) + MARGIN
        return sheet.rows


def _highlight(sheet: Sheet, left: float, right: float, middle: float, height: float) -> None:
    from matplotlib.patches import Rectangle

    colour, corner = sheet.theme.highlight, (left, middle - height / 2)
    band = Rectangle(corner, right - left, height, facecolor=colour + "28", edgecolor=colour)
    band.set(transform=sheet.points, linewidth=0.75, zorder=0)
    sheet.figure.add_artist(band)
