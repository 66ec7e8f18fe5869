"""Keep some features, or drop some."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from immanqt.core.arrays import Ints
from immanqt.core.dataset import Dataset
from immanqt.core.editing import matching, matching_names
from immanqt.core.messages import Message
from immanqt.core.steps.step import ByName
from immanqt.core.stored import stored
from immanqt.core.task import Task


@stored("step.kept", "columns")
@dataclass(frozen=True, eq=False)
class Kept(ByName):
    """The labels, these features in this order, and the target. Jobs that select fit it."""

    changes_values: ClassVar[bool] = False

    def _change(self, data: Dataset, columns: Ints, places: Ints) -> Dataset:
        return data.keep_features(columns)


@stored("step.dropped", "columns")
@dataclass(frozen=True, eq=False)
class Dropped(ByName):
    changes_values: ClassVar[bool] = False

    def _change(self, data: Dataset, columns: Ints, places: Ints) -> Dataset:
        rest = np.delete(np.arange(len(data.names)), columns)
        return data.take_columns(rest) if columns.size else data


@dataclass(frozen=True)
class Keep:
    """The features that the user names."""

    patterns: tuple[str, ...]

    def fit(self, data: Dataset, task: Task) -> Kept:
        found = (matching_names(data, [pattern]) for pattern in self.patterns)
        return Kept(tuple(dict.fromkeys(name for names in found for name in names)))

    def announce(self, data: Dataset) -> Message:
        return Message("Features kept: {count:,}.", count=len(matching(data, self.patterns)))


class DropIncomplete:
    def fit(self, data: Dataset, task: Task) -> Dropped:
        holed = data.features[data.summary.missing[data.features] > 0]
        return Dropped(tuple(data.names_of(holed)))
