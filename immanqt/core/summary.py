"""Each column's range and gaps, found in one pass and kept with the dataset."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.task import BLOCK_CELLS, SILENT, spans

CONSTANT_ULPS = 4


@dataclass(frozen=True, eq=False)
class Summary:
    """Per column: least and greatest value (NaN if it has none) and count of missing cells."""

    low: Floats
    high: Floats
    missing: Ints

    @cached_property
    def magnitude(self) -> Floats:
        return np.maximum(np.abs(self.low), np.abs(self.high))

    @cached_property
    def constant(self) -> Mask:
        """Whether max − min is at most `CONSTANT_ULPS` of the magnitude, or there is no value."""
        with np.errstate(over="ignore", invalid="ignore"):  # on Windows, NaN has no spacing
            ulp = 2 * np.spacing(self.magnitude / 2)  # halved, to stay finite at the largest float
            varies: Mask = self.high - self.low > CONSTANT_ULPS * ulp
        return ~varies

    def take(self, columns: Ints | slice) -> "Summary":
        return Summary(self.low[columns], self.high[columns], self.missing[columns])


def summarise(values: Floats) -> Summary:
    """Summarise (columns, rows), with NaN for a gap, reading memory in the order it lies in."""
    columns, rows = values.shape
    if not values.size:
        return Summary(np.full(columns, np.nan), np.full(columns, np.nan), np.full(columns, rows))
    if values.strides[0] < values.strides[1]:
        tiles = [values[:, span] for span in spans(rows, columns, 8 * BLOCK_CELLS)]
        low, high, missing = zip(*SILENT.map(_scan, tiles), strict=True)
        return Summary(np.fmin.reduce(low), np.fmax.reduce(high), np.sum(missing, axis=0))
    tiles = [values[span] for span in spans(columns, rows, 2 * BLOCK_CELLS)]
    low, high, missing = zip(*SILENT.map(_scan, tiles), strict=True)
    return Summary(np.concatenate(low), np.concatenate(high), np.concatenate(missing))


def _scan(tile: Floats) -> tuple[Floats, Floats, Ints]:
    if tile.flags.c_contiguous:  # twice as quick as min and max along short rows
        starts = np.arange(0, tile.size, tile.shape[1])
        low, high = (end.reduceat(tile.ravel(), starts) for end in (np.minimum, np.maximum))
    else:
        low, high = tile.min(axis=1), tile.max(axis=1)
    missing = np.zeros(len(tile), np.intp)
    gaps = np.flatnonzero(np.isnan(low))
    if gaps.size:
        part = tile[gaps]
        low[gaps], high[gaps] = np.fmin.reduce(part, axis=1), np.fmax.reduce(part, axis=1)
        missing[gaps] = np.isnan(part).sum(axis=1)
    return low, high, missing
