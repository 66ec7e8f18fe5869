"""Put samples on one scale. Each row is changed by its own values and the training rows'."""

from dataclasses import dataclass, replace

import numpy as np

from immanqt.core.arrays import Floats, Ints, ratio
from immanqt.core.block import Block, block_of, map_blocks
from immanqt.core.correlation import ranked
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, listed
from immanqt.core.steps.step import ByName
from immanqt.core.stored import stored
from immanqt.core.task import BLOCK_CELLS, SILENT, Task, spans

NORMALISATIONS = ("counts", "total", "quantile")
_FEWEST_WITHOUT_ZEROS = 50  # with fewer such features, a median of ratios is too unsteady


@stored("step.normalised", "columns rule reference")
@dataclass(frozen=True, eq=False)
class Normalised(ByName):
    """`reference` holds a number for each column: its mean, its geometric mean (0 if it has a
    zero), or for "quantile" the mean of the values of that rank."""

    rule: str  # "ratios", "counts" (by totals), "total" or "quantile"
    reference: Floats

    def _change(self, data: Dataset, columns: Ints, places: Ints) -> Dataset:
        if not columns.size:
            return data
        if len(columns) < len(self.columns) or data.nominal[columns].any():
            found = set(data.names_of(columns[~data.nominal[columns]]))
            raise InputError(
                "Normalising needs all the training set's numeric features, and lacks {names}.",
                names=listed(name for name in self.columns if name not in found),
            )
        if self.rule != "quantile":
            _refuse_negative(data, columns)
        values = np.empty_like(data.values)
        others = np.delete(np.arange(len(values)), columns)
        values[others] = data.values[others]

        def change(rows: slice) -> None:
            cells = data.values[columns, rows]
            if self.rule == "quantile":
                cells = _by_quantiles(cells, self.reference)
            else:
                cells /= self._sizes(cells)
            if self.rule in ("ratios", "counts"):
                cells += 1
                np.log2(cells, out=cells)
            values[columns, rows] = cells

        SILENT.map(change, spans(data.rows, len(columns), max(BLOCK_CELLS, 32 * len(columns))))
        return replace(data, values=values)

    def _sizes(self, cells: Floats) -> Floats:
        """Each row's size factor; 1 for a row with nothing in it."""
        if self.rule == "ratios":
            ratios = cells[self.reference > 0] / self.reference[self.reference > 0, None]
            ratios[ratios == 0] = np.nan
            sizes = Block.of(np.ascontiguousarray(ratios.T)).median()
        else:
            sizes = ratio(np.nansum(cells, axis=0), self.reference @ ~np.isnan(cells))
        return np.where(sizes > 0, sizes, 1)


@dataclass(frozen=True)
class Normalise:
    rule: str

    def fit(self, data: Dataset, task: Task) -> Normalised:
        columns = data.numeric_features
        if len(columns) < 2:
            raise InputError("Normalising needs several numeric features.")
        names, block = tuple(data.names_of(columns)), block_of(data, columns)
        if self.rule == "quantile":
            rows, spots = Block.of(block.values.T), np.linspace(0, 1, len(columns))
            curves = [
                np.interp(spots, np.linspace(0, 1, present), ordered[:present])
                for ordered, present in zip(rows.sorted, rows.present.tolist(), strict=True)
                if present
            ]
            return Normalised(names, self.rule, np.mean(curves, axis=0))
        _refuse_negative(data, columns)
        full = (block.summary.low > 0) & (block.summary.missing == 0)
        if self.rule == "total" or full.sum() < _FEWEST_WITHOUT_ZEROS:
            return Normalised(names, self.rule, np.nan_to_num(block.mean()))
        reference = np.zeros(len(columns))
        for places, logs in map_blocks(
            lambda b: np.log(b.values).mean(axis=1), data, columns[full], task.part(0, 0)
        ):
            reference[np.flatnonzero(full)[places]] = np.exp(logs)
        return Normalised(names, "ratios", reference)


def _by_quantiles(cells: Floats, reference: Floats) -> Floats:
    rows = Block.of(np.ascontiguousarray(cells.T))
    spots = ranked(rows).values / np.maximum(rows.present - 1, 1)[:, None]
    return np.asarray(np.interp(spots, np.linspace(0, 1, len(reference)), reference).T)


def _refuse_negative(data: Dataset, columns: Ints) -> None:
    if (negative := columns[data.summary.low[columns] < 0]).size:
        raise InputError(
            "Counts and totals cannot be negative, but these features are: {names}.",
            names=listed(data.names_of(negative[:6])),
        )
