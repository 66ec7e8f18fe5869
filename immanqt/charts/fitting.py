"""Shorten, thin out and slant text until it fits, which constrained layout does not do.

Lengths are in points.
"""

import math
import warnings
from itertools import pairwise

from immanqt.charts import text
from immanqt.charts.theme import MARGIN
from immanqt.charts.values import Axes, Axis

_SLANT = 40
_LONGEST_SLANTED = 110.0  # about 25 letters


def lay_out(ax: Axes) -> tuple[float, float]:
    """Run the figure's layout, and give the width and height that it leaves for the plot."""
    # A figure too small to lay out is drawn as it is. catch_warnings is not safe in a thread.
    warnings.filterwarnings("ignore", "constrained_layout not applied", module=__name__)
    figure = ax.figure.figure
    use_fonts(ax)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    return ax.bbox.width * 72 / figure.dpi, ax.bbox.height * 72 / figure.dpi


def use_fonts(ax: Axes) -> None:
    """Give each text on the figure the fonts that have its characters."""
    from matplotlib.text import Text

    for label in ax.figure.figure.findobj(Text):
        if not ((words := label.get_text()).isascii() and words.isprintable()):
            label.set(text=text.drawable(words), fontfamily=text.families(words))


def fit(ax: Axes) -> None:
    """Choose ticks for the limits that the plot now has, and lay the figure out."""
    x_names, y_names = _take_names(ax.xaxis), _take_names(ax.yaxis)
    width, height = lay_out(ax)
    y_names = {at: text.shortened(name, width / 2) for at, name in y_names.items()}
    width -= text.widest(y_names.values())
    if x_names:
        height -= _name_x_axis(ax, x_names, width, height)
    if y_names := _thinned(y_names, height / (text.SIZE + 1.5)):
        ax.set_yticks(list(y_names), list(y_names.values()))
    _space_numbers(ax.xaxis, width)
    _space_numbers(ax.yaxis, height)
    _fit_labels(ax, *lay_out(ax))


def _take_names(axis: Axis) -> dict[float, str]:
    """Take the names within the limits off an axis, by place; or give it our number format."""
    from matplotlib import ticker

    low, high = sorted(axis.get_view_interval())
    formatter, locator = axis.get_major_formatter(), axis.get_major_locator()
    if isinstance(locator, ticker.FixedLocator):
        named = zip(locator(), formatter.format_ticks(list(locator())), strict=True)
        axis.set_ticks([])
        return {at: name for at, name in named if low <= at <= high}
    if isinstance(formatter, ticker.ScalarFormatter | ticker.LogFormatter):
        digits = math.ceil(math.log10(max(-low, high) / (high - low))) + 3
        noise = 1e-9 * (high - low) if low <= 0 else 0
        axis.set_major_formatter(lambda x, _: text.numbers([x * (abs(x) > noise)], digits)[0])
        axis.minorticks_off()
    return {}


def _space_numbers(axis: Axis, length: float) -> None:
    """Ask the axis's locator for no more ticks than there is room to label."""
    from matplotlib.ticker import LogLocator, MaxNLocator

    low, high = sorted(axis.get_view_interval())
    if isinstance(axis.get_major_locator(), LogLocator) and high < 8 * low:
        axis.set_major_locator(MaxNLocator(integer=True))
        length *= (1 - low / high) / math.log(high / low)  # the ticks close up at the high end
    locator, size = axis.get_major_locator(), 4.0
    if axis is axis.axes.xaxis:
        ticks = [tick for tick in locator() if low <= tick <= high]
        size = text.widest(axis.get_major_formatter().format_ticks(ticks))
    most = max(int(length / (size + 20)), 2)
    if isinstance(locator, MaxNLocator):
        fewest = 2 if length > 3 * size else 1
        locator.set_params(nbins=min(most, 10), steps=[1, 2, 5, 10], min_n_ticks=fewest)
    elif isinstance(locator, LogLocator):
        roomy = length / (math.log2(high) - math.log2(low)) > size + 7
        locator.set_params(subs=(1, 2, 5) if roomy else (1,), numticks=99 if roomy else most + 2)


def _name_x_axis(ax: Axes, names: dict[float, str], width: float, height: float) -> float:
    """Write the names level or else slanted, and give the height that they take."""
    unit = width / abs(ax.viewLim.width)
    names = _thinned(names, width / 15)
    pairs = pairwise(names.items())
    if any(text.width(one + other) / 2 + 7 > (b - a) * unit for (a, one), (b, other) in pairs):
        labels = [text.shortened(n, min(_LONGEST_SLANTED, 0.6 * height)) for n in names.values()]
        ax.set_xticks(list(names), labels, rotation=_SLANT, ha="right", rotation_mode="anchor")
        return text.SIZE + text.widest(labels) * math.sin(math.radians(_SLANT))
    ax.set_xticks(list(names), [text.shortened(name, width) for name in names.values()])
    return text.SIZE


def _thinned(names: dict[float, str], most: float) -> dict[float, str]:
    return dict(list(names.items())[:: max(math.ceil(len(names) / max(most, 1)), 1)])


def _fit_labels(ax: Axes, width: float, height: float) -> None:
    """Keep the note and the axis labels inside the figure, and clear of a legend."""
    left, right = (x * 72 / ax.figure.dpi for x in (ax.bbox.x0, ax.figure.bbox.x1))
    ax.set_title(text.shortened(ax.get_title("left"), width))
    label = text.shortened(ax.get_ylabel(), height + 20)
    ax.yaxis.label.set(text=label, y=min(0.5, 1 - (text.width(label) / 2 - 2) / height))
    label = text.shortened(ax.get_xlabel(), right - 2 * MARGIN)
    half = text.width(label) / 2 + MARGIN
    centre = min(max(left + width / 2, half), right - half)
    ax.xaxis.label.set(text=label, x=(centre - left) / width)
