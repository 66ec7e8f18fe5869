"""Turn a chart into pixels or a file. Safe to call from any thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from immanqt.charts import text
from immanqt.charts.chart import LIGHT, Chart, Theme
from immanqt.charts.picture import PIXEL, Picture
from immanqt.charts.sheet import Sheet
from immanqt.charts.view import View
from immanqt.core.messages import InputError, listed

if TYPE_CHECKING:
    from matplotlib.backends.backend_agg import RendererAgg
    from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")

_MOST_PIXELS = 200_000_000
_LOCK = threading.Lock()
_SETTINGS: dict[Any, Any] = {
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "lines.solid_capstyle": "butt",
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "savefig.bbox": "standard",
    "savefig.facecolor": "auto",
    "savefig.transparent": False,
    "svg.fonttype": "path",
    "svg.hashsalt": "immanqt",
    "text.hinting": "no_hinting",  # so that text is as wide as measured at any resolution
    "text.parse_math": False,
    "text.usetex": False,
}
_UNDATED: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def render(
    chart: Chart,
    width: int,
    height: int,
    ratio: float,
    theme: Theme,
    selected: int | None = None,
    view: View | None = None,
) -> Picture:
    """Draw for a screen: the size is in logical pixels, each `ratio` real ones wide.

    Without a view, a chart that scrolls goes to the selected key.
    """
    dpi = 72 / PIXEL * ratio
    columns, rows = max(round(width * ratio), 1), max(round(height * ratio), 1)
    with _figure(columns / dpi, rows / dpi, dpi, theme) as figure:
        sheet = Sheet(figure, theme, selected, view)
        marks = chart.draw(sheet)
        renderer = _renderer(columns, rows, dpi)
        renderer.clear()  # type: ignore[no-untyped-call]
        figure.draw(renderer)
        pixels = np.array(renderer.buffer_rgba())  # type: ignore[no-untyped-call]
    view = replace(view or View(), first=sheet.rows.start if sheet.rows else 0)
    return Picture(pixels, ratio, sheet.room, marks, view, sheet.rows, sheet.row_count)


def save(
    chart: Chart,
    stream: IO[bytes],
    format: str,
    width_cm: float = 16,
    height_cm: float = 10,
    dpi: float = 300,
) -> None:
    """Write the chart in the light theme, as png, svg or pdf."""
    if format not in FORMATS:
        raise InputError("A chart can be saved as: {formats}.", formats=listed(FORMATS))
    width, height = width_cm / 2.54, height_cm / 2.54
    if not (width_cm >= 2 and height_cm >= 2 and dpi >= 30):
        raise InputError("A chart needs at least 2 cm a side and 30 dots per inch.")
    if width * height * dpi**2 > _MOST_PIXELS:
        raise InputError("The chart would be too large. Choose a smaller size or resolution.")
    with _figure(width, height, dpi, LIGHT) as figure:
        chart.draw(Sheet(figure, LIGHT))
        figure.savefig(stream, format=format, dpi=dpi, metadata=_UNDATED.get(format))


@contextmanager
def _figure(width: float, height: float, dpi: float, theme: Theme) -> Iterator["Figure"]:
    """A figure of this size in inches, and the sole use of matplotlib, whose state is global."""
    with _LOCK:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        with rc_context(_SETTINGS | {"font.family": list(text.families())}):
            yield Figure((width, height), dpi, facecolor=theme.background)


@lru_cache(maxsize=2)
def _renderer(columns: int, rows: int, dpi: float) -> "RendererAgg":
    """Kept between draws, since matplotlib caches text sizes by renderer."""
    from matplotlib.backends.backend_agg import RendererAgg

    return RendererAgg(columns, rows, dpi)  # type: ignore[no-untyped-call]
