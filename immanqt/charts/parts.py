"""Pieces that several kinds of chart draw."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from immanqt.charts import text
from immanqt.charts.chart import Line, Options
from immanqt.charts.theme import Theme
from immanqt.charts.values import Axes, Axis, Names, Numbers, plottable
from immanqt.core.arrays import Floats
from immanqt.core.messages import _

Entry: TypeAlias = tuple[Any, str]  # of a legend: an artist and its label

DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)))
SHAPES = "o^sDvP"
MOST_VECTOR_DOTS = 2000
_LEGEND_ROW = 11.0  # points
_WIDEST_COLUMN = 260.0  # points: a little over a journal's column


def _figure_size(ax: Axes) -> Floats:
    """The width and the height in points."""
    return np.multiply(ax.figure.bbox.size, 72 / ax.figure.dpi)


def is_column(ax: Axes) -> bool:
    """Whether the figure is narrow and upright, with more room over the plot than beside it."""
    width, height = _figure_size(ax)
    return bool(width < min(height, _WIDEST_COLUMN))


def colour_bar(cells: Any, ticks: list[float], **layout: Any) -> None:
    """The scale of a mesh of colours."""
    bar = cells.axes.figure.colorbar(cells, ax=cells.axes, **layout)
    bar.set_ticks(ticks, labels=text.numbers(ticks))
    bar.ax.spines["outline"].set_visible(False)


def name_ticks(axis: Axis, names: Names, first: int = 0) -> None:
    """Name the places `first`, `first` + 1... `render` thins, shortens and slants the names."""
    from matplotlib.ticker import FixedFormatter, FixedLocator

    axis.set_major_locator(FixedLocator(range(first, first + len(names))))
    axis.set_major_formatter(FixedFormatter([str(name) for name in names]))
    axis.grid(False)


def reference_lines(
    ax: Axes, theme: Theme, horizontal: Sequence[Line] = (), vertical: Sequence[Line] = ()
) -> list[Entry]:
    """Draw the lines, each with a dash of its own."""
    lines = [(ax.axhline, line) for line in horizontal] + [(ax.axvline, line) for line in vertical]
    style: dict[str, Any] = {"color": theme.text, "linewidth": 0.9, "zorder": 3}
    return [
        (draw(plottable([line.value])[0], linestyle=DASHES[1 + index % 3], **style), line.label)
        for index, (draw, line) in enumerate(lines)
        if math.isfinite(line.value)
    ]


def outline(ax: Axes, x: Numbers, y: Numbers, theme: Theme) -> Any:
    """The sign of a point that is in the user's list."""
    return ax.plot(x, y, "D", color=theme.text, ms=5, mew=0.9, mfc="none", zorder=3.5)[0]


def swatch(colour: str, label: str) -> Entry:
    from matplotlib.patches import Patch

    return Patch(facecolor=colour), label


def add_legend(ax: Axes, entries: Sequence[Entry]) -> None:
    """Show the entries that have labels: above the plot if a few rows hold them, else beside it."""
    from matplotlib.patches import Patch

    if not (entries := [entry for entry in entries if entry[1]]):
        return
    width, height = _figure_size(ax)
    sample = 8 if all(isinstance(artist, Patch) for artist, _label in entries) else 16
    widths = [sample + 14 + text.width(label) for _artist, label in entries]
    columns = len(entries) if sum(widths) <= width else int(width / max(widths))
    place: Any = "outside upper left"
    room, rows = width, max(int(height / _LEGEND_ROW) - 2, 1)
    most_above = columns * min(rows // 4, 4)
    if len(entries) > (most_above if is_column(ax) else min(most_above, 10)):
        columns = 2 if len(entries) > rows and width > 400 else 1
        place, room = "outside right upper", 0.45 * width / columns - sample - 14
        if len(entries) > (most := rows * columns):
            more = _("and {count:,} more").format(count=len(entries) - most + 1)
            entries = [*entries[: most - 1], swatch("none", more)]
    artists = [artist for artist, _label in entries]
    labels = [text.shortened(label, room) for _artist, label in entries]
    ax.figure.legend(artists, labels, loc=place, ncols=columns, handlelength=sample / text.SIZE)


def level_entries(levels: Numbers | None, theme: Theme) -> list[Entry]:
    """A legend entry for each contribution level that occurs."""
    return [
        swatch(theme.levels[level], name)
        for level, name in enumerate((_("High"), _("Medium"), _("Low")))
        if levels is not None and np.any(np.equal(levels, level))
    ]


def dot_size(count: int, options: Options) -> float:
    """In points: smaller, the more dots are on show."""
    return float(min(max(70 / (count / options.magnification**2 + 1) ** 0.4, 2.2), 5.0))


def level_dots(
    ax: Axes, x: Floats, y: Floats, levels: Numbers | None, colours: Sequence[str], **style: Any
) -> None:
    """Dots with the highest level on top. `colours` are for high, medium, low and no level."""
    codes = np.full(len(x), -1) if levels is None else np.asarray(levels)
    style["rasterized"] = len(x) > MOST_VECTOR_DOTS
    for level in (-1, 2, 1, 0):
        if (rows := codes == level).any():
            ax.plot(x[rows], y[rows], "o", color=colours[level], **style)
