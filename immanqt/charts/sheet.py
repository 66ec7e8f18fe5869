"""A figure measured in points from its bottom left corner, and the room left on it.

Charts lay themselves out by taking strips off that room. matplotlib's own ticks and layout
engines take several times longer than all the rest, and cannot shorten a name to fit.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from immanqt.charts import text
from immanqt.charts.chart import Theme
from immanqt.charts.marks import Numbers
from immanqt.charts.view import View

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MARGIN = 8.0
_TITLE_SIZE = 10.0


@dataclass
class Box:
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return max(self.right - self.left, 1.0)

    @property
    def height(self) -> float:
        return max(self.top - self.bottom, 1.0)


@dataclass
class Sheet:
    """Once a chart is drawn, `room` is its plot and `rows` those on show, if it scrolls."""

    figure: "Figure"
    theme: Theme
    selected: int | None = None
    view: View | None = None
    rows: range | None = None
    row_count: int = 0
    footer: float = 0.0  # the width already taken at the left of the last line
    room: Box = field(init=False)

    def __post_init__(self) -> None:
        from matplotlib.transforms import Affine2D

        self.width, self.height = (float(side) * 72 for side in self.figure.get_size_inches())
        self.room = Box(MARGIN, MARGIN, self.width - MARGIN, self.height - MARGIN)
        self.points = Affine2D().scale(1 / 72) + self.figure.dpi_scale_trans

    def write(self, x: float, y: float, words: str, room: float, **style: Any) -> None:
        """Write one line, centred on the height `y` and shortened to fit the room."""
        if not words:
            return
        style = {"size": text.SIZE, "color": self.theme.text, "va": "center_baseline", **style}
        words = text.fitted(words, room, style["size"])
        self.figure.text(x, y, words, transform=self.points, rotation_mode="anchor", **style)

    def stroke(self, x: Numbers, y: Numbers, **style: Any) -> None:
        """Draw a line, which NaN breaks."""
        from matplotlib.lines import Line2D

        self.figure.add_artist(Line2D(x, y, transform=self.points, **style))

    def heading(self, title: str, note: str = "") -> None:
        """Take the top of the room for a title and a subtitle."""
        room = self.room
        for words, size, colour in (
            (title, _TITLE_SIZE, self.theme.text),
            (note, text.SIZE, self.theme.muted),
        ):
            if words:
                y = room.top - size / 2
                self.write(room.left, y, words, room.width, size=size, color=colour)
                room.top -= size + 5
