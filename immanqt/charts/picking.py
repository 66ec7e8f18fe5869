"""A rendered chart, and what pointing, zooming and panning do to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from immanqt.charts.values import Axes, Numbers, plottable
from immanqt.charts.view import View, shifted, zoomed
from immanqt.core.arrays import Floats

_REACH = 8.0  # logical pixels


@dataclass(frozen=True)
class Hit:
    """The mark under the pointer. One that stands for no feature has no key."""

    name: str
    key: int | None


@dataclass(frozen=True, eq=False)
class Marks:
    """Things to point at, by their centres in the data's units. `name` takes a mark's index.

    Dots have no `size`. Boxes have a width and a height, which may be infinite.
    """

    x: Numbers
    y: Numbers
    name: Callable[[int], str]
    keys: Numbers | None = None
    size: tuple[Floats | float, Floats | float] | None = None

    def on_show(self, ax: Axes, scale: float) -> Self:
        """The parts inside the plot, in the figure's pixels times `scale`."""
        centres = plottable(np.column_stack([self.x, self.y]))
        half = np.column_stack(np.broadcast_arrays(*self.size or (0, 0), self.x)[:2]) / 2
        least, most = np.sort([ax.get_xlim(), ax.get_ylim()]).T
        low, high = np.maximum(centres - half, least), np.minimum(centres + half, most)
        shown = np.flatnonzero((low < high if self.size else low <= high).all(axis=1))
        low, high = (ax.transData.transform(corner[shown]) * scale for corner in (low, high))
        x, y = (low + high).T / 2
        width, height = np.where(np.isinf(half[shown]), np.inf, np.abs(high - low)).T
        keys = None if self.keys is None else np.asarray(self.keys)[shown]
        return type(self)(x, y, lambda index: self.name(int(shown[index])), keys, (width, height))

    def find(self, key: int | None) -> int | None:
        """The index of the first mark with this key."""
        found = np.flatnonzero(np.asarray(() if self.keys is None else self.keys) == key)
        return int(found[0]) if found.size else None


@dataclass(frozen=True, eq=False)
class Picture:
    """`pixels` is height × width × RGBA. Methods take logical pixels from the top left.

    `plot` (left, bottom, width, height) and `marks` are in those from the bottom left.
    """

    pixels: NDArray[np.uint8]
    ratio: float
    plot: tuple[float, ...]
    marks: list[Marks]
    view: View
    rows: range | None
    row_count: int

    @property
    def scrolls(self) -> bool:
        return self.rows is not None

    def hit(self, x: float, y: float) -> Hit | None:
        """The nearest mark within reach."""
        found, nearest = None, _REACH
        for marks in self.marks:
            width, height = marks.size or (0, 0)
            across = np.maximum(np.abs(np.subtract(marks.x, x)) - width / 2, 0)
            up = np.maximum(np.abs(np.subtract(marks.y, self._flipped(y))) - height / 2, 0)
            distances = np.hypot(across, up)
            if distances.size and distances[index := int(distances.argmin())] < nearest:
                nearest = distances[index]
                key = None if marks.keys is None else int(marks.keys[index])
                found = Hit(marks.name(index), key)
        return found

    def position(self, key: int) -> tuple[float, float] | None:
        """Where the mark with this key is, if it is on show."""
        for marks in self.marks:
            if (index := marks.find(key)) is not None:
                return marks.x[index], self._flipped(marks.y[index])
        return None

    def zoom(self, view: View, factor: float, at: tuple[float, float] | None = None) -> View:
        """The view magnified about a point, or about its centre."""
        if self.scrolls:
            return view
        across = up = 0.5
        if at is not None:
            left, bottom, width, height = self.plot
            across = min(max((at[0] - left) / width, 0), 1)
            up = min(max((self._flipped(at[1]) - bottom) / height, 0), 1)
        return View(zoomed(view.x, factor, across), zoomed(view.y, factor, up))

    def pan(self, view: View, right: float, down: float) -> View:
        """The view after the chart is dragged this far."""
        width, height = self.plot[2:]
        if self.rows is not None:
            return self.scroll(view, -down / height * len(self.rows))
        return View(shifted(view.x, -right / width), shifted(view.y, down / height))

    def scroll(self, view: View, rows: float) -> View:
        """The view this many rows further down."""
        last = self.row_count - len(self.rows or ())
        return replace(view, first=min(max(view.first + rows, 0), last))

    def _flipped(self, y: float) -> float:
        return len(self.pixels) / self.ratio - y
