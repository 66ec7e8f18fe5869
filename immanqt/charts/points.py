"""Groups of points, each with a colour and a shape, and perhaps names beside a few."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from immanqt.charts import text
from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Line, Options
from immanqt.charts.curves import Series
from immanqt.charts.fitting import lay_out
from immanqt.charts.parts import (
    DASHES,
    MOST_VECTOR_DOTS,
    SHAPES,
    Entry,
    add_legend,
    dot_size,
    outline,
    swatch,
)
from immanqt.charts.picking import Marks
from immanqt.charts.values import Axes, plottable
from immanqt.core.messages import _

_LONGEST_NAME = 90.0  # points


@dataclass(frozen=True, eq=False)
class Points(Chart):
    """With `diagonal`, both axes have one range, and the line of equality is drawn.

    Each group has the next colour and shape, unless they are given; the colour −1 is grey. With
    `shape_names`, the shapes mean something of their own. `named` points get their names.
    """

    groups: Sequence[Series]
    horizontal: Sequence[Line] = ()
    vertical: Sequence[Line] = ()
    diagonal: bool = False
    colours: Sequence[int] = ()
    shapes: Sequence[int] = ()
    shape_names: Sequence[str] = ()
    named: Sequence[tuple[float, float, str]] = ()
    note: str = ""

    @property
    def fitting_height(self) -> float:
        return 12.0

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        entries = self._draw_groups(ax, options)
        thin: dict[str, Any] = {"color": options.theme.text, "linewidth": 0.8, "zorder": 1.5}
        for draw, lines, dash in ((ax.axhline, self.horizontal, 1), (ax.axvline, self.vertical, 2)):
            entries += [(draw(line.value, ls=DASHES[dash], **thin), line.label) for line in lines]
        if self.diagonal:
            limits = [*ax.get_xlim(), *ax.get_ylim()]
            ends = float(np.min(limits)), float(np.max(limits))
            ax.plot(ends, ends, **thin)
            ax.set(xlim=ends, ylim=ends)
        if self.marked and any(group.keys is not None for group in self.groups):
            entries.append((outline(ax, [], [], options.theme), _("In the list")))
        ax.set_title(self.note)
        add_legend(ax, entries)
        if self.named:
            self._name_points(ax, options)
        return Drawn([Marks(g.x, g.y, partial(_name, g), g.keys) for g in self.groups])

    def _draw_groups(self, ax: Axes, options: Options) -> list[Entry]:
        theme, count = options.theme, sum(len(group.x) for group in self.groups)
        style: dict[str, Any] = {"ms": dot_size(count, options) + 0.7, "alpha": 0.8, "ls": ""}
        style["rasterized"] = count > MOST_VECTOR_DOTS
        places = range(len(self.groups))
        entries: dict[str, Entry] = {}
        for group, tone, shape in zip(
            self.groups, self.colours or places, self.shapes or places, strict=True
        ):
            colour = theme.levels[2] if tone < 0 else theme.colour(tone)
            x, y, marker = plottable(group.x), plottable(group.y), SHAPES[shape % len(SHAPES)]
            [dots] = ax.plot(x, y, marker=marker, color=colour, **style)
            entries[group.label] = (
                swatch(colour, group.label) if self.shape_names else (dots, group.label)
            )
        shapes = [
            (ax.plot([], [], marker=SHAPES[at], color=theme.text, **style)[0], name)
            for at, name in enumerate(self.shape_names)
        ]
        return [*entries.values(), *shapes]

    def _name_points(self, ax: Axes, options: Options) -> None:
        """Each name takes the nearest free place beside its point, or is left out."""
        width, height = lay_out(ax)
        (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
        spots = [
            ((x - left) / (right - left) * width, (y - bottom) / (top - bottom) * height)
            for x, y, _ in self.named
        ]
        taken = [(x - 3, x + 3, y) for x, y in spots]
        taken += [
            (0, width, (rule.value - bottom) / (top - bottom) * height) for rule in self.horizontal
        ]
        line = {
            "arrowstyle": "-",
            "color": options.theme.muted,
            "lw": 0.5,
            "shrinkA": 0,
            "shrinkB": 2,
        }
        for (x, y), (*point, name) in zip(spots, self.named, strict=True):
            name = text.shortened(name, _LONGEST_NAME)
            size = text.width(name)
            for dy, dx in product((0, 10, -10, 20, -20, -30), (6, -6 - size)):
                start, end, level = x + dx, x + dx + size, y + dy
                inside = start > 0 and end < width - 10 and 4 < level < height - 4
                if inside and not any(
                    a < end + 2 and start - 2 < b and abs(c - level) < 8.5 for a, b, c in taken
                ):
                    taken.append((start, end, level))
                    ax.annotate(
                        name,
                        (point[0], point[1]),
                        (6 if dx > 0 else -6, dy),
                        textcoords="offset points",
                        ha="left" if dx > 0 else "right",
                        va="center",
                        arrowprops=line | {"relpos": (int(dx < 0), 0.5)} if dy else None,
                        in_layout=False,
                    )
                    break


def _name(group: Series, index: int) -> str:
    return "" if group.names is None else str(group.names[index])
