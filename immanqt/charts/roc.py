"""ROC curves, beside the diagonal of guessing."""

from collections.abc import Sequence
from dataclasses import dataclass

from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Options
from immanqt.charts.curves import Series
from immanqt.charts.parts import DASHES, add_legend
from immanqt.charts.values import Axes


@dataclass(frozen=True, eq=False)
class Roc(Chart):
    series: Sequence[Series]

    @property
    def fitting_height(self) -> float:
        return 14.0

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        theme, entries = options.theme, []
        ax.plot([0, 1], [0, 1], color=theme.muted, linewidth=0.75)
        for at, series in enumerate(self.series):
            dash = DASHES[at % len(DASHES)]
            [line] = ax.plot(series.x, series.y, color=theme.colour(at), ls=dash, linewidth=1.8)
            entries.append((line, series.label))
        ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
        add_legend(ax, entries)
        return Drawn()
