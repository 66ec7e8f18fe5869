"""Lay out and draw the ticks, grid and axis labels around a plot."""

import math
from collections.abc import Iterable
from itertools import pairwise

from immanqt.charts import text
from immanqt.charts.axis import Axis, Ticks
from immanqt.charts.chart import Chart
from immanqt.charts.plot import Plot
from immanqt.charts.sheet import MARGIN, Sheet
from immanqt.charts.view import View

_TICK = 3.0
_PAD = 5.0
_LABEL = 15.0
_SLANT = 40
_LONGEST_SLANTED = 75.0


def plot_height(sheet: Sheet, chart: Chart) -> float:
    """The height that `frame` will give a plot with level ticks along its foot."""
    return sheet.room.height - 2 * _PAD - text.SIZE - _LABEL * bool(chart.x_label)


def frame(sheet: Sheet, chart: Chart, x: Axis, y: Axis) -> Plot:
    """Fill the room left on the sheet with a plot, zoomed to the sheet's view."""
    view, room = sheet.view or View(), sheet.room
    x, y = x.part(view.x), y.part(view.y)
    height = plot_height(sheet, chart)
    y_label_at, x_label_at = room.left + 4, room.bottom + 4
    room.top -= _PAD
    room.right -= _PAD
    room.left += _LABEL * bool(chart.y_label)
    room.bottom += _LABEL * bool(chart.x_label)

    y_ticks = y.ticks(height / (28 if y.labels is None else text.SIZE + 2))
    y_room = min(_widest(y_ticks), 0.5 * room.width)
    room.left += y_room + _PAD
    x_ticks, slanted = _foot_ticks(x, room.width)
    x_room = min(_widest(x_ticks), _LONGEST_SLANTED if slanted else room.width)
    room.bottom += _PAD + text.SIZE + slanted * x_room * math.sin(math.radians(_SLANT))
    if not slanted and x_ticks:
        overhang = text.width(x_ticks[-1][1]) / 2 - (1 - x_ticks[-1][0]) * room.width
        room.right -= max(overhang - _PAD - MARGIN / 2, 0)

    xs = [room.left + share * room.width for share, _text in x_ticks]
    ys = [room.bottom + share * room.height for share, _text in y_ticks]
    for at, (_share, words) in zip(ys, y_ticks, strict=True):
        sheet.write(room.left - _PAD, at, words, y_room, ha="right")
    for at, (_share, words) in zip(xs, x_ticks, strict=True):
        if slanted:
            fits = min(x_room, (at - 4) / math.cos(math.radians(_SLANT)))
            sheet.write(at, room.bottom - _PAD - 2, words, fits, ha="right", rotation=_SLANT)
        else:
            sheet.write(at, room.bottom - _PAD - 4, words, x_room, ha="center")
    centre, middle = room.left + room.width / 2, room.bottom + room.height / 2
    half = min(text.width(chart.x_label), sheet.width - 2 * MARGIN - sheet.footer) / 2
    centre = max(min(centre, sheet.width - MARGIN - half), MARGIN + sheet.footer + half)
    sheet.write(centre, x_label_at, chart.x_label, 2 * half, ha="center")
    sheet.write(y_label_at, middle, chart.y_label, room.height + 20, ha="center", rotation=90)
    _rule(sheet, xs, ys, x_grid=x.labels is None and x.grid, y_grid=y.labels is None)
    return Plot(sheet, x, y)


def _widest(ticks: Ticks) -> float:
    return max((text.width(words) for _share, words in ticks), default=0.0)


def _foot_ticks(axis: Axis, length: float) -> tuple[Ticks, bool]:
    """The ticks along the foot, and whether they must slant to stay apart."""
    most = length / (42 if axis.labels is None else 15)
    ticks = axis.ticks(most)
    while _crowded(ticks, length) and most > 2:
        if axis.labels is not None and not axis.thins:
            return ticks, True
        most /= 1.3
        ticks = axis.ticks(most)
    return ticks, _crowded(ticks, length)


def _crowded(ticks: Ticks, length: float) -> bool:
    return any(
        (b - a) * length < (text.width(left) + text.width(right)) / 2 + 7
        for (a, left), (b, right) in pairwise(ticks)
    )


def _rule(sheet: Sheet, xs: list[float], ys: list[float], x_grid: bool, y_grid: bool) -> None:
    room, theme = sheet.room, sheet.theme
    left, bottom = room.left, room.bottom
    grid = [(x, x, bottom, room.top) for x in xs if x_grid]
    grid += [(left, room.right, y, y) for y in ys if y_grid]
    _segments(sheet, grid, theme.grid, order=-1)
    lines = [(left, room.right, bottom, bottom), (left, left, bottom, room.top)]
    lines += [(x, x, bottom, bottom - _TICK) for x in xs]
    lines += [(left, left - _TICK, y, y) for y in ys if y_grid]
    _segments(sheet, lines, theme.muted, order=2)


def _segments(sheet: Sheet, segments: Iterable[tuple[float, ...]], colour: str, order: int) -> None:
    xs: list[float] = []
    ys: list[float] = []
    for x0, x1, y0, y1 in segments:
        xs += x0, x1, math.nan
        ys += y0, y1, math.nan
    sheet.stroke(xs, ys, color=colour, linewidth=0.75, zorder=order, snap=True)
