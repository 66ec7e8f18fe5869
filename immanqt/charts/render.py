"""Turn a chart into pixels or a file. Safe to call from any thread."""

import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import IO, Any

import numpy as np

from immanqt.charts import text
from immanqt.charts.chart import DEFAULTS, Chart, Drawn, Options
from immanqt.charts.fitting import fit, use_fonts
from immanqt.charts.parts import outline
from immanqt.charts.picking import Marks, Picture
from immanqt.charts.theme import LIGHT, MARGIN, Theme
from immanqt.charts.values import Axes, plottable
from immanqt.charts.view import View
from immanqt.core.messages import InputError, listed

# What `savefig` needs for each format. With no date, the same chart gives the same bytes.
_SAVING: dict[str, dict[str, Any]] = {
    "png": {},
    "svg": {"metadata": {"Date": None}},
    "tiff": {"pil_kwargs": {"compression": "tiff_lzw"}},
    "pdf": {"metadata": {"CreationDate": None}},
}
_SAVING["tif"] = _SAVING["tiff"]
FORMATS = tuple(_SAVING)

_SCREEN_DPI = 96
_MOST_PIXELS = 200_000_000
_LOCK = threading.Lock()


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
    dpi = _SCREEN_DPI * ratio
    columns, rows = max(round(width * ratio), 1), max(round(height * ratio), 1)
    options = Options(theme, selected, view)
    with plotted(chart, columns / dpi, rows / dpi, dpi, options) as (ax, drawn):
        canvas: Any = ax.figure.canvas
        canvas.draw()
        pixels = np.array(canvas.buffer_rgba())
        plot = tuple(side / ratio for side in ax.bbox.bounds)
        marks = [group.on_show(ax, 1 / ratio) for group in drawn.marks]
    view = replace(view or View(), first=drawn.rows.start if drawn.rows else 0)
    return Picture(pixels, ratio, plot, marks, view, drawn.rows, drawn.row_count)


def save(
    chart: Chart,
    stream: IO[bytes],
    format: str,
    width_cm: float = 16,
    height_cm: float = 10,
    dpi: float = 300,
    theme: Theme = LIGHT,
) -> None:
    """Write the chart in one of `FORMATS`."""
    if format not in FORMATS:
        raise InputError("A chart can be saved as: {formats}.", formats=listed(FORMATS))
    width, height = width_cm / 2.54, height_cm / 2.54
    if not (width_cm >= 2 and height_cm >= 2 and dpi >= 30):
        raise InputError("A chart needs at least 2 cm a side and 30 dots per inch.")
    if width * height * dpi**2 > _MOST_PIXELS:
        raise InputError("The chart would be too large. Choose a smaller size or resolution.")
    with plotted(chart, width, height, dpi, Options(theme)) as (ax, _drawn):
        ax.figure.figure.savefig(stream, format=format, dpi=dpi, **_SAVING[format])


@contextmanager
def plotted(
    chart: Chart, width: float, height: float, dpi: float, options: Options = DEFAULTS
) -> Iterator[tuple[Axes, Drawn]]:
    """The finished chart on a figure of this size in inches. Use it only inside the block."""
    with _own_matplotlib(options.theme):
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        figure = Figure((width, height), dpi, layout="constrained")
        FigureCanvasAgg(figure)
        if chart.title:
            title = text.shortened(chart.title, 72 * width - 2 * MARGIN, size=10)
            figure.suptitle(title, x=MARGIN / 72 / width, ha="left")
        # On the figure itself, a legend above the plot would share the title's place.
        body = figure.add_subfigure(figure.add_gridspec()[0])
        ax = body.add_subplot(xlabel=chart.x_label, ylabel=chart.y_label)
        drawn = chart.draw(ax, options)
        _zoom(ax, options.view or View(), drawn.zooms)
        fit(ax)
        _outline_marked(ax, drawn.marks, chart.marked, options)
        _ring_selected(ax, drawn.marks, options)
        use_fonts(ax)
        figure.set_layout_engine(None)
        yield ax, drawn


@contextmanager
def _own_matplotlib(theme: Theme) -> Iterator[None]:
    """The sole use of matplotlib, whose settings are global, with none of the user's."""
    with _LOCK:
        if "matplotlib" not in sys.modules:
            _import_matplotlib()
        from matplotlib import rc_context, rcParamsDefault

        settings: Any = {key: rcParamsDefault[key] for key in rcParamsDefault if key != "backend"}
        with rc_context(settings | theme.settings()):
            yield


def _import_matplotlib() -> None:
    """Its import fails if MPLBACKEND names a backend that is not installed, as Jupyter's may.

    We need none, so the variable is applied afterwards, for the user's own plots.
    """
    backend = os.environ.pop("MPLBACKEND", None)
    try:
        import matplotlib
    finally:
        if backend is not None:
            os.environ["MPLBACKEND"] = backend
    if backend:
        with suppress(ValueError):
            matplotlib.rcParams["backend"] = backend


def _zoom(ax: Axes, view: View, axes: str) -> None:
    """Fix the limits, at the view's share of them on the named axes."""
    for name, axis, span, limits, set_limits in (
        ("x", ax.xaxis, view.x, ax.get_xlim(), ax.set_xlim),
        ("y", ax.yaxis, view.y, ax.get_ylim(), ax.set_ylim),
    ):
        scale = axis.get_transform()
        start, end = scale.transform(limits)
        low, high = scale.inverted().transform(start + np.array(span) * (end - start))
        distinct = abs(high - low) > 1e-12 * abs(high)
        set_limits((low, high) if name in axes and distinct else limits)


def _outline_marked(
    ax: Axes, groups: Sequence[Marks], marked: frozenset[int], options: Options
) -> None:
    for dots in groups if marked else ():
        if dots.size is None and dots.keys is not None:
            own = np.isin(dots.keys, list(marked))
            outline(ax, plottable(dots.x)[own], plottable(dots.y)[own], options.theme)


def _ring_selected(ax: Axes, groups: Sequence[Marks], options: Options) -> None:
    """Ring and name the first dot on show with the selected key, in each group of dots."""
    theme, scale = options.theme, 72 / ax.figure.dpi
    left, _bottom, right, top = np.multiply(ax.bbox.extents, scale)
    for dots in (group.on_show(ax, scale) for group in groups if group.size is None):
        if (index := dots.find(options.selected)) is None:
            continue
        x, y = dots.x[index], dots.y[index]
        at = ax.transData.inverted().transform((x / scale, y / scale))
        ax.plot(*at, "o", color=theme.highlight, ms=9, mew=1.6, mfc="none", zorder=4, clip_on=False)
        leftward = x - left > right - x
        ax.annotate(
            text.shortened(dots.name(index).split("\n")[0], max(x - left, right - x) - 12),
            tuple(at),
            (-9 if leftward else 9, min(8, top - y - text.SIZE / 2)),
            textcoords="offset points",
            ha="right" if leftward else "left",
            va="center",
            zorder=4,
            bbox={"facecolor": theme.background, "alpha": 0.85, "linewidth": 0, "pad": 1.5},
        )
