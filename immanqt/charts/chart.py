"""What every kind of chart has, is given and gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from immanqt.charts.picking import Marks
from immanqt.charts.theme import LIGHT, Theme
from immanqt.charts.values import Axes, Names, Numbers
from immanqt.charts.view import View


@dataclass(frozen=True)
class Line:
    """A reference line, such as a cut-off or the score expected by chance."""

    value: float
    label: str = ""


@dataclass(frozen=True)
class Options:
    """How to draw. Without a view, a chart that scrolls goes to the selected key."""

    theme: Theme = LIGHT
    selected: int | None = None
    view: View | None = None

    @property
    def magnification(self) -> float:
        """How many times the x axis will be stretched."""
        return 1 / (self.view.x[1] - self.view.x[0]) if self.view else 1.0


DEFAULTS = Options()


@dataclass(frozen=True)
class Drawn:
    """What can be pointed at, which axes zoom, and the rows on show if the chart scrolls."""

    marks: Sequence[Marks] = ()
    zooms: str = "xy"
    rows: range | None = None
    row_count: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Chart:
    """Plain arrays and translated text. A kind of chart adds its fields and `draw`."""

    title: str = ""
    x_label: str = ""
    y_label: str = ""
    marked: frozenset[int] = frozenset()  # the keys of the features in the user's list

    lists_names: ClassVar[bool] = False

    def flagged(self, names: Names, keys: Numbers) -> list[str]:
        """The names, with a sign before those that are marked."""
        return [
            "◆ " * (int(key) in self.marked) + str(name)
            for name, key in zip(names, keys, strict=True)
        ]

    @property
    def fitting_height(self) -> float:
        """A good height for an export, in centimetres."""
        return 10.0

    def height_at(self, width: float) -> float:
        """A plot keeps its shape in a narrow column, but a list of names needs its height."""
        return (
            self.fitting_height
            if self.lists_names
            else self.fitting_height * min(1, 0.36 + width / 25)
        )

    def draw(self, ax: Axes, options: Options = DEFAULTS) -> Drawn:
        """Plot the data in its own units.

        `render` does the rest for every kind: the theme, the title and axis labels, the zoom,
        the ring around a selected dot, and making the ticks and all text fit.
        """
        raise NotImplementedError
