"""One quantity against another."""

from dataclasses import dataclass

from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Options
from immanqt.charts.parts import add_legend, dot_size, level_dots, level_entries
from immanqt.charts.picking import Marks
from immanqt.charts.values import Axes, Names, Numbers, all_whole, plottable


@dataclass(frozen=True, eq=False)
class Scatter(Chart):
    x: Numbers
    y: Numbers
    names: Names | None = None
    keys: Numbers | None = None
    levels: Numbers | None = None

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        theme, x, y = options.theme, plottable(self.x), plottable(self.y)
        size = dot_size(len(x), options)
        level_dots(ax, x, y, self.levels, (*theme.levels, theme.colour(0)), ms=size, alpha=0.75)
        ax.locator_params("x", integer=all_whole(x))
        ax.locator_params("y", integer=all_whole(y))
        add_legend(ax, level_entries(self.levels, theme))
        return Drawn([Marks(x, y, self._name, self.keys)])

    def _name(self, index: int) -> str:
        return "" if self.names is None else str(self.names[index])
