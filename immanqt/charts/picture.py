"""A rendered chart, and what pointing, zooming and panning do to it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from immanqt.charts.marks import Hit, Marks
from immanqt.charts.sheet import Box
from immanqt.charts.view import View, shifted, zoomed

PIXEL = 0.75  # points in a logical pixel, at 96 to the inch
_REACH = 6.0


@dataclass(frozen=True, eq=False)
class Picture:
    """`pixels` is height × width × RGBA. Methods take logical pixels from the top left."""

    pixels: NDArray[np.uint8]
    ratio: float
    plot: Box
    marks: list[Marks]
    view: View
    rows: range | None
    row_count: int

    @property
    def scrolls(self) -> bool:
        return self.rows is not None

    def hit(self, x: float, y: float) -> Hit | None:
        """The nearest mark within reach."""
        x, y = self._points(x, y)
        found, nearest = None, _REACH
        for marks in self.marks:
            across = np.maximum(np.abs(marks.x - x) - marks.width / 2, 0)
            up = np.maximum(np.abs(marks.y - y) - marks.height / 2, 0)
            distances = np.hypot(across, up)
            if distances.size and distances[index := int(distances.argmin())] < nearest:
                nearest = distances[index]
                key = None if marks.keys is None else int(marks.keys[index])
                found = Hit(marks.name(index), key)
        return found

    def position(self, key: int) -> tuple[float, float] | None:
        """Where the mark with this key is, if it is on show."""
        for marks in self.marks:
            if marks.keys is not None:
                for index in np.flatnonzero(np.equal(marks.keys, key)):
                    return marks.x[index] / PIXEL, self._height - marks.y[index] / PIXEL
        return None

    def zoom(self, view: View, factor: float, at: tuple[float, float] | None = None) -> View:
        """The view magnified about a point, or about its centre."""
        if self.scrolls:
            return view
        across = up = 0.5
        if at is not None:
            x, y = self._points(*at)
            across = min(max((x - self.plot.left) / self.plot.width, 0), 1)
            up = min(max((y - self.plot.bottom) / self.plot.height, 0), 1)
        return View(zoomed(view.x, factor, across), zoomed(view.y, factor, up))

    def pan(self, view: View, right: float, down: float) -> View:
        """The view after the chart is dragged this far."""
        across, up = right * PIXEL / self.plot.width, down * PIXEL / self.plot.height
        if self.rows is not None:
            return self.scroll(view, -up * len(self.rows))
        return View(shifted(view.x, -across), shifted(view.y, up))

    def scroll(self, view: View, rows: float) -> View:
        """The view this many rows further down."""
        last = self.row_count - len(self.rows or ())
        return replace(view, first=min(max(view.first + rows, 0), last))

    @property
    def _height(self) -> float:
        return len(self.pixels) / self.ratio

    def _points(self, x: float, y: float) -> tuple[float, float]:
        return x * PIXEL, (self._height - y) * PIXEL
