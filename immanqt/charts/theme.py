"""The colours of a chart, and the matplotlib settings that give it its look."""

from dataclasses import dataclass, replace
from typing import Any

from immanqt.charts import text

MARGIN = 6.0  # points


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

    def settings(self) -> dict[str, Any]:
        """Where we differ from matplotlib's default rcParams."""
        return _STYLE | {
            "axes.edgecolor": self.muted,
            "axes.labelcolor": self.text,
            "axes.prop_cycle": f"cycler(color={list(self.series)})",
            "axes.titlecolor": self.muted,
            "figure.facecolor": self.background,
            "grid.color": self.grid,
            "text.color": self.text,
            "xtick.color": self.muted,
            "xtick.labelcolor": self.text,
            "ytick.color": self.muted,
            "ytick.labelcolor": self.text,
        }


_STYLE: dict[str, Any] = {
    "axes.axisbelow": True,
    "axes.facecolor": "none",
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlepad": 4,
    "axes.titlesize": text.SIZE,
    "axes.titley": 1.0,
    "axes.xmargin": 0.04,
    "axes.ymargin": 0.04,
    "figure.constrained_layout.h_pad": 4 / 72,
    "figure.constrained_layout.w_pad": MARGIN / 72,
    "figure.titlesize": 10,
    "font.family": text.FONT,
    "font.size": text.SIZE,
    "legend.borderaxespad": MARGIN / text.SIZE,
    "legend.borderpad": 0,
    "legend.columnspacing": 1.2,
    "legend.frameon": False,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.3,
    "lines.markeredgewidth": 0,
    "lines.solid_capstyle": "butt",
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "svg.hashsalt": "immanqt",
    "text.hinting": "no_hinting",  # so that text is as wide as measured at any resolution
    "text.parse_math": False,
    "xtick.major.pad": 2.5,
    "xtick.major.size": 3,
    "ytick.major.pad": 2.5,
    "ytick.major.size": 3,
}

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
GREY = replace(
    LIGHT,
    text="#000000",
    muted="#606060",
    grid="#e8e8e8",
    highlight="#000000",
    levels=("#202020", "#808080", "#c8c8c8"),
    series=("#101010", "#8c8c8c", "#505050", "#cccccc", "#787878", "#383838", "#b8b8b8"),
    diverging=("#ffffff", "#b0b0b0", "#000000"),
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
