"""One quantity against another."""

from dataclasses import dataclass

from immanqt.charts.axis import spanning
from immanqt.charts.chart import Chart
from immanqt.charts.frame import frame
from immanqt.charts.legend import draw_legend, level_entries
from immanqt.charts.marks import Marks, Names, Numbers
from immanqt.charts.sheet import Sheet


@dataclass(frozen=True, eq=False)
class Scatter(Chart):
    x: Numbers
    y: Numbers
    names: Names | None = None
    keys: Numbers | None = None
    levels: Numbers | None = None

    def draw(self, sheet: Sheet) -> list[Marks]:
        sheet.heading(self.title)
        draw_legend(sheet, level_entries(self.levels, sheet.theme))
        plot = frame(sheet, self, spanning(self.x), spanning(self.y))
        x, y = plot.across(self.x), plot.up(self.y)
        marks = plot.marks(x, y, self.names, self.keys)
        size = min(max(70 / (len(marks.x) + 1) ** 0.4, 2.2), 5.0)
        plot.dots(x, y, self.levels, sheet.theme.colour(0), size, alpha=0.75)
        return [marks]
