"""Give each numeric feature the mean 0 and the standard deviation 1 in the training rows."""

from dataclasses import dataclass, replace

from immanqt.core.arrays import Floats, Ints, ratio
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Message
from immanqt.core.models.inputs import Scaling
from immanqt.core.steps.step import ByName
from immanqt.core.stored import stored
from immanqt.core.task import Task


@stored("step.standardised", "columns mean spread")
@dataclass(frozen=True, eq=False)
class Standardised(ByName):
    """A constant has the spread 0, and becomes 0."""

    mean: Floats
    spread: Floats

    def _change(self, data: Dataset, columns: Ints, places: Ints) -> Dataset:
        numeric, values = ~data.nominal[columns], data.values.copy()
        columns, places = columns[numeric], places[numeric, None]
        values[columns] = (values[columns] - self.mean[places]) * ratio(1, self.spread[places])
        return replace(data, values=values)


class Standardise:
    patterns: tuple[str, ...] = ("*",)

    def fit(self, data: Dataset, task: Task) -> Standardised:
        found = Scaling.fit(data, data.numeric_features)
        return Standardised(tuple(data.names_of(found.columns)), *found.in_own_units())

    def announce(self, data: Dataset) -> Message:
        return Message("Features standardised: {count:,}.", count=len(data.numeric_features))
