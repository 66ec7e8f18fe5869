"""Draw data inside a frame.

Values become points on the sheet here, so matplotlib never meets 1e160 or 1e-300.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from immanqt.charts import text
from immanqt.charts.axis import Axis
from immanqt.charts.chart import Line
from immanqt.charts.legend import reference_style
from immanqt.charts.marks import Marks, Names, Numbers
from immanqt.charts.sheet import Sheet
from immanqt.core.arrays import Floats, Ints

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_MANY = 2000


class Plot:
    """`across` and `up` turn values into points. The drawing methods take points."""

    def __init__(self, sheet: Sheet, x: Axis, y: Axis) -> None:
        from matplotlib.transforms import Bbox, TransformedBbox

        self.sheet, self.x, self.y = sheet, x, y
        self.box = box = sheet.room
        bounds = Bbox.from_bounds(box.left, box.bottom, box.width, box.height)
        self.clip = TransformedBbox(bounds, sheet.points)

    def across(self, values: Numbers) -> Floats:
        return self.box.left + self.x.share(values) * self.box.width

    def up(self, values: Numbers) -> Floats:
        return self.box.bottom + self.y.share(values) * self.box.height

    def add(self, artist: "Artist") -> None:
        artist.set_transform(self.sheet.points)
        artist.set_clip_box(self.clip)
        self.sheet.figure.add_artist(artist)

    def line(self, x: Numbers, y: Numbers, **style: Any) -> None:
        self.sheet.stroke(x, y, clip_box=self.clip, **style)

    def boxes(self, left: Any, right: Any, bottom: Any, top: Any, **style: Any) -> None:
        """Filled rectangles. Each side is a number or an array."""
        from matplotlib.collections import PolyCollection

        corners = np.broadcast_arrays(left, bottom, right, bottom, right, top, left, top)
        shapes = np.stack(corners, axis=-1).reshape(-1, 4, 2)
        shapes = shapes[np.isfinite(shapes).all(axis=(1, 2))]
        self.add(PolyCollection(list(shapes), **{"linewidth": 0, **style}))

    def band(self, x: Floats, low: Floats, high: Floats, colour: str) -> None:
        """Shade the area between two curves."""
        from matplotlib.patches import Polygon

        known = np.isfinite(x + low + high)
        if known.any():
            outline = np.r_[np.c_[x, low][known], np.c_[x, high][known][::-1]]
            self.add(Polygon(outline, facecolor=colour, alpha=0.2, linewidth=0))

    def references(self, lines: Sequence[Line], upright: bool, start: int = 0) -> None:
        """Reference lines. `start` is the place of the first among those in the legend."""
        box = self.box
        for index, line in enumerate(lines, start):
            style = reference_style(index, self.sheet.theme) | {"zorder": 3}
            if upright:
                self.line(self.across([line.value] * 2), [box.bottom, box.top], **style)
            else:
                self.line([box.left, box.right], self.up([line.value] * 2), **style)

    def dots(
        self, x: Floats, y: Floats, levels: Numbers | None, colour: str, size: float, **style: Any
    ) -> None:
        """Dots in the colours of their levels, with the highest level on top."""
        shown = self._inside(x, y)
        codes = np.full(len(shown), -1) if levels is None else np.asarray(levels)[shown]
        colours = (*self.sheet.theme.levels, colour)
        for level in (-1, 2, 1, 0):
            rows = shown[codes == level]
            if len(rows) > _MANY:  # one dot for all that fall on the same spot
                spots = np.rint(x[rows] * 1.5) * 1e6 + np.rint(y[rows] * 1.5)
                rows = rows[np.unique(spots, return_index=True)[1]]
            if len(rows):
                look = {"marker": "o", "markersize": size, "markeredgewidth": 0} | style
                self.line(x[rows], y[rows], linestyle="none", color=colours[level], **look)

    def marks(
        self, x: Floats, y: Floats, names: Names | None, keys: Numbers | None, label: str = ""
    ) -> Marks:
        """Make the dots on show open to pointing, and ring the selected one."""
        shown = self._inside(x, y)
        x, y = x[shown], y[shown]
        keys = None if keys is None else np.asarray(keys)[shown]

        def name(index: int) -> str:
            own = "" if names is None else str(names[shown[index]])
            return "\n".join(filter(None, (own, label)))

        if keys is not None and self.sheet.selected is not None:
            for index in np.flatnonzero(keys == self.sheet.selected)[:1]:
                self._ring(x[index], y[index], "" if names is None else str(names[shown[index]]))
        return Marks(x, y, name, keys)

    def _inside(self, x: Floats, y: Floats) -> Ints:
        box = self.box
        return np.flatnonzero(
            (x >= box.left) & (x <= box.right) & (y >= box.bottom) & (y <= box.top)
        )

    def _ring(self, x: float, y: float, name: str) -> None:
        box, theme = self.box, self.sheet.theme
        ring = {"markersize": 9, "markeredgewidth": 1.6, "fillstyle": "none"}
        self.sheet.stroke([x], [y], marker="o", color=theme.highlight, zorder=4, **ring)
        leftward = x > box.left + box.width / 2
        self.sheet.write(
            x - 9 if leftward else x + 9,
            min(y + 8, box.top - text.SIZE / 2),
            name,
            (x - box.left if leftward else box.right - x) - 12,
            ha="right" if leftward else "left",
            zorder=4,
            bbox={"facecolor": theme.background, "alpha": 0.85, "linewidth": 0, "pad": 1.5},
        )
