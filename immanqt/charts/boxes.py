"""Box plots of a few features by class, with their points."""

from dataclasses import dataclass

import numpy as np

from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Options
from immanqt.charts.parts import SHAPES, Entry, add_legend, dot_size, name_ticks
from immanqt.charts.picking import Marks
from immanqt.charts.values import Axes, Names, Numbers, plottable
from immanqt.core.arrays import Floats, Ints

_MOST_POINTS = 300  # of a box; its quartiles are those of all the rows


@dataclass(frozen=True, eq=False)
class Boxes(Chart):
    """`values` is features × rows, and `codes` each row's place among the `classes`, or −1.

    Whiskers reach the last value within 1.5 interquartile ranges.
    """

    names: Names
    keys: Numbers
    values: Floats
    codes: Ints
    classes: Names

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        from matplotlib.collections import LineCollection

        theme, rng, count = options.theme, np.random.default_rng(0), len(self.names)
        width, values = 0.8 / len(self.classes), plottable(self.values)
        size = dot_size(4 * count * min(len(self.codes), _MOST_POINTS), options)
        entries: list[Entry] = []
        outlines = []
        for code, name in enumerate(self.classes):
            x, y = [], []
            for at, own in enumerate(values[:, self.codes == code]):
                if (own := own[~np.isnan(own)]).size:
                    centre = at - 0.4 + (code + 0.5) * width
                    outlines += _outline(own, centre, 0.42 * width)
                    y.append(own[:: -(-len(own) // _MOST_POINTS)])
                    x.append(centre + rng.uniform(-0.3, 0.3, len(y[-1])) * width)
            points = np.concatenate([[], *x]), np.concatenate([[], *y])
            shape, colour = SHAPES[code % len(SHAPES)], theme.colour(code)
            [dots] = ax.plot(*points, marker=shape, ls="", ms=size, color=colour, alpha=0.45, mew=0)
            entries.append((dots, str(name)))
        ax.add_collection(LineCollection(outlines, color=theme.text, linewidth=0.9, zorder=3))
        ax.add_collection(LineCollection(outlines[1::4], color=theme.text, linewidth=2, zorder=3))
        ax.set_xlim(-0.5, count - 0.5)
        name_ticks(ax.xaxis, self.flagged(self.names, self.keys))
        add_legend(ax, entries)
        middle = np.full(count, np.mean(ax.get_ylim()))
        marks = Marks(
            np.arange(count), middle, lambda at: str(self.names[at]), self.keys, (1, np.inf)
        )
        return Drawn([marks], zooms="y")


def _outline(values: Floats, centre: float, half: float) -> list[Floats]:
    """Four lines of (points, 2): the box, the median and the whiskers. No value may be a gap."""
    lower, median, upper = np.percentile(values, [25, 50, 75])
    reach = 1.5 * (upper - lower)
    inside = values[(values >= lower - reach) & (values <= upper + reach)]
    left, right = centre - half, centre + half
    lines = [
        [(left, lower), (right, lower), (right, upper), (left, upper), (left, lower)],
        [(left, median), (right, median)],
        [(centre, inside.min()), (centre, lower)],
        [(centre, upper), (centre, inside.max())],
    ]
    return list(map(np.array, lines))
