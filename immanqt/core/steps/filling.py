"""Fill gaps with each feature's mean, median or mode, or with a number."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.block import Block, map_blocks
from immanqt.core.correlation import commonest
from immanqt.core.dataset import Dataset
from immanqt.core.steps.step import ByName
from immanqt.core.stored import stored
from immanqt.core.task import Task, spans


@stored("step.filling", "columns numbers categories")
@dataclass(frozen=True, eq=False)
class Filled(ByName):
    """For each column a number, or else NaN and a category."""

    numbers: Floats
    categories: Mapping[str, str]

    def _change(self, data: Dataset, columns: Ints, places: Ints) -> Dataset:
        holed = data.summary.missing[columns] > 0
        if not holed.any():
            return data
        columns, fills = columns[holed], self.numbers[places[holed]]
        categories = dict(data.categories)
        for at in np.flatnonzero(data.nominal[columns]).tolist():
            column, fills[at] = int(columns[at]), np.nan
            if category := self.categories.get(data.names[column]):
                categories[column] = tuple(dict.fromkeys([*categories[column], category]))
                fills[at] = categories[column].index(category)
        values = data.values.copy()
        for span in spans(len(columns), data.rows):
            part = values[columns[span]]
            values[columns[span]] = np.where(np.isnan(part), fills[span, None], part)
        return replace(data, values=values, categories=categories)


@dataclass(frozen=True)
class Fill:
    """A nominal feature gets its mode. One with over `max_percent` missing is left as it is."""

    rule: str | float
    max_percent: float

    def fit(self, data: Dataset, task: Task) -> Filled:
        columns = data.features[enough_values(data, self.max_percent)]
        numbers = np.empty(len(columns))
        for places, part in map_blocks(self._fills, data, columns, task):
            numbers[places] = part
        nominal = data.nominal[columns]
        modes = zip(columns[nominal].tolist(), numbers[nominal].tolist(), strict=True)
        categories = {data.names[c]: data.categories[c][int(mode)] for c, mode in modes}
        return Filled(tuple(data.names_of(columns)), np.where(nominal, np.nan, numbers), categories)

    def _fills(self, block: Block) -> Floats:
        if block.nominal or self.rule == "mode":
            return commonest(block)[0]
        if isinstance(self.rule, float):
            return np.full(len(block.values), self.rule)
        return block.mean() if self.rule == "mean" else block.median()


def enough_values(data: Dataset, max_percent: float) -> Mask:
    """For each feature, whether it has a value and no more than that share of gaps."""
    gaps = data.summary.missing[data.features]
    return (gaps * 100 <= max_percent * data.rows) & (gaps < data.rows)
