"""Raise the numeric features' low values to a floor, and lower the high ones to a ceiling."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from immanqt.core.arrays import Ints
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message
from immanqt.core.steps.step import ByName
from immanqt.core.stored import stored
from immanqt.core.task import Task


@stored("step.clipped", "columns floor ceiling")
@dataclass(frozen=True)
class Clipped(ByName):
    floor: float | None
    ceiling: float | None

    learnt: ClassVar[bool] = False

    def _change(self, data: Dataset, columns: Ints, places: Ints) -> Dataset:
        columns, values = columns[~data.nominal[columns]], data.values.copy()
        values[columns] = np.clip(values[columns], self.floor, self.ceiling)
        return replace(data, values=values)


@dataclass(frozen=True)
class Clip:
    floor: float | None
    ceiling: float | None
    patterns: tuple[str, ...] = ("*",)

    def fit(self, data: Dataset, task: Task) -> Clipped:
        return Clipped(
            tuple(sorted(data.names_of(data.numeric_features))), self.floor, self.ceiling
        )

    def announce(self, data: Dataset) -> Message:
        if self.floor is not None and self.ceiling is not None and self.floor >= self.ceiling:
            raise InputError("The floor must be under the ceiling.")
        cells = data.values[data.numeric_features]
        moved = np.abs(np.clip(cells, self.floor, self.ceiling) - cells) > 0
        return Message(
            "Cells moved to the floor or the ceiling: {count:,}.", count=int(moved.sum())
        )
