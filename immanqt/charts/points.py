"""Groups of points, each with a colour and a shape of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Line, Options
from immanqt.charts.curves import Series
from immanqt.charts.parts import DASHES, MOST_VECTOR_DOTS, Entry, add_legend, dot_size
from immanqt.charts.picking import Marks
from immanqt.charts.values import Axes, plottable

_SHAPES = "o^sDvP"


@dataclass(frozen=True, eq=False)
class Points(Chart):
    """With `diagonal`, both axes have one range, and the line of equality is drawn."""

    groups: Sequence[Series]
    horizontal: Sequence[Line] = ()
    vertical: Sequence[Line] = ()
    diagonal: bool = False

    @property
    def fitting_height(self) -> float:
        return 12.0

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        theme, count = options.theme, sum(len(group.x) for group in self.groups)
        style: dict[str, Any] = {"ms": dot_size(count, options) + 0.7, "alpha": 0.8, "ls": ""}
        style["rasterized"] = count > MOST_VECTOR_DOTS
        entries: list[Entry] = []
        for at, group in enumerate(self.groups):
            x, y, shape = plottable(group.x), plottable(group.y), _SHAPES[at % len(_SHAPES)]
            [dots] = ax.plot(x, y, marker=shape, color=theme.colour(at), **style)
            entries.append((dots, group.label))
        thin: dict[str, Any] = {"color": theme.text, "linewidth": 0.8, "zorder": 1.5}
        for draw, lines, dash in ((ax.axhline, self.horizontal, 1), (ax.axvline, self.vertical, 2)):
            entries += [(draw(line.value, ls=DASHES[dash], **thin), line.label) for line in lines]
        if self.diagonal:
            limits = [*ax.get_xlim(), *ax.get_ylim()]
            ends = float(np.min(limits)), float(np.max(limits))
            ax.plot(ends, ends, **thin)
            ax.set(xlim=ends, ylim=ends)
        add_legend(ax, entries)
        return Drawn([Marks(g.x, g.y, partial(_name, g), g.keys) for g in self.groups])


def _name(group: Series, index: int) -> str:
    return "" if group.names is None else str(group.names[index])
