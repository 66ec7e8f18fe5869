"""An axis: its limits, and the ticks that fit on it."""

import math
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from immanqt.charts import text
from immanqt.charts.marks import Names, Numbers
from immanqt.charts.view import Span
from immanqt.core.arrays import Floats

Ticks: TypeAlias = list[tuple[float, str]]

_LARGEST = 1e300


@dataclass(frozen=True, eq=False)
class Axis:
    """Runs from `start` to `end`. With `labels`, the ticks are those, at 0, 1, 2...

    Crowded labels slant, unless the axis `thins` them out. `whole` ticks are whole numbers.
    """

    start: float
    end: float
    labels: Names | None = None
    log: bool = False
    whole: bool = False
    zooms: bool = True
    grid: bool = True
    thins: bool = False

    def part(self, span: Span) -> "Axis":
        """The axis zoomed to a share of itself."""
        if not self.zooms:
            return self
        start, end = self._linear([self.start, self.end])
        ends = start + np.array(span) * (end - start)
        start, end = 10**ends if self.log else ends
        return replace(self, start=float(start), end=float(end)) if start != end else self

    def share(self, values: Numbers) -> Floats:
        """Where values lie: 0 at the start, 1 at the end, NaN if nowhere."""
        start, end = self._linear([self.start, self.end])
        shares: Floats = (self._linear(values) - start) / (end - start)
        return shares

    def _linear(self, values: Numbers) -> Floats:
        usable = _usable(values, self.log)
        return np.log10(usable) if self.log else usable

    def ticks(self, most: float) -> Ticks:
        """About `most` ticks at most, as shares of the axis with their texts."""
        low, high = sorted((self.start, self.end))
        most = max(most, 1.0)
        if self.labels is not None:
            rows = range(max(math.ceil(low), 0), min(math.floor(high) + 1, len(self.labels)))
            rows = rows[:: max(math.ceil(len(rows) / most - 1e-6), 1)]
            return list(zip(self.share(rows), (str(self.labels[row]) for row in rows), strict=True))
        if self.log and high > 8 * low:
            values = _decades(low, high, most)
        else:
            values = _round_values(low, high, most, self.whole)
        size = max(abs(low), abs(high))
        digits = math.ceil(math.log10(size / (high - low))) + 3
        return list(zip(self.share(values), text.numbers(values, digits), strict=True))


def spanning(*groups: Numbers, zero: bool = False, log: bool = False, pad: float = 0.04) -> Axis:
    """An axis that holds all the values, and with `zero` starts or ends there if it can."""
    values = np.concatenate([_usable(group, log) for group in (*groups, [0.0] * zero)])
    values = values[~np.isnan(values)]
    if not values.size:
        return Axis(1, 10, log=True) if log else Axis(0, 1)
    whole = bool(np.all(values == np.rint(values)) and np.ptp(values) > 1)
    low, high = float(values.min()), float(values.max())
    if log:
        factor = max(math.exp(pad * (math.log(high) - math.log(low))), 1.05)
        return Axis(
            max(low / factor, 1e-320), min(high * factor, 2 * _LARGEST), log=True, whole=whole
        )
    size = max(abs(low), abs(high))
    margin = pad * (high - low) if high - low > 1e-14 * size else size / 10 or 1.0
    start = 0.0 if zero and low == 0 else low - margin
    end = 0.0 if zero and high == 0 and low < 0 else high + margin
    return Axis(start, end, whole=whole)


def slots(labels: Names) -> Axis:
    """An axis with one slot for each label."""
    return Axis(-0.5, max(len(labels), 1) - 0.5, labels)


def _usable(values: Numbers, log: bool) -> Floats:
    array = np.asarray(values, dtype=float).ravel()
    good = np.isfinite(array) & (array > 0 if log else True)
    return np.where(good, array.clip(-_LARGEST, _LARGEST), np.nan)


def _round_values(low: float, high: float, most: float, whole: bool) -> list[float]:
    least = max((high - low) / max(most, 2.5), 1.0 if whole else 1e-307)
    unit = 10.0 ** math.floor(math.log10(least))
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor >= least)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [count * step for count in range(first, last + 1)]


def _decades(low: float, high: float, most: float) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    for factors in ((1, 2, 5), (1,)):
        values = [v for p in powers for f in factors if low <= (v := f * 10.0**p) <= high]
        if len(values) <= 1.5 * most:
            return values
    return values[:: math.ceil(len(values) / most)]
