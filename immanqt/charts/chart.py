"""What every chart has: a title, axis labels, a theme and reference lines."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from immanqt.charts.marks import Marks
    from immanqt.charts.sheet import Sheet


@dataclass(frozen=True)
class Theme:
    """Colours as `#rrggbb`. `levels` are for high, medium and low contribution."""

    background: str
    text: str
    muted: str
    grid: str
    highlight: str
    levels: tuple[str, str, str]
    series: tuple[str, ...]
    diverging: tuple[str, str, str]

    def colour(self, index: int) -> str:
        """The colour of a series. They repeat after the last one."""
        return self.series[index % len(self.series)]


# The series follow the Okabe–Ito palette, which colour-blind readers can tell apart.
LIGHT = Theme(
    background="#ffffff",
    text="#1f2328",
    muted="#656d76",
    grid="#e6e8eb",
    highlight="#d55e00",
    levels=("#0072b2", "#e69f00", "#a9b0b8"),
    series=("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#3a3f45"),
    diverging=("#2166ac", "#f7f7f7", "#b2182b"),
)
DARK = Theme(
    background="#1e2023",
    text="#e6e8eb",
    muted="#a0a7b0",
    grid="#34383d",
    highlight="#ff8a4c",
    levels=("#4aa8e8", "#f0b030", "#737b85"),
    series=("#4aa8e8", "#f0b030", "#1fbf92", "#dd8fbb", "#f0e442", "#f0762b", "#d5d9de"),
    diverging=("#5ab0f0", "#2a2d31", "#f4735e"),
)


@dataclass(frozen=True)
class Line:
    """A reference line, such as a cut-off or the score expected by chance."""

    value: float
    label: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Chart:
    """Plain arrays and translated text that can draw themselves."""

    title: str = ""
    x_label: str = ""
    y_label: str = ""

    def draw(self, sheet: "Sheet") -> "list[Marks]":
        """Draw on the sheet, and say what the user can point at."""
        raise NotImplementedError
