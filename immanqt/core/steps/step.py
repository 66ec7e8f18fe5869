"""What all steps share."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Protocol, Self

import numpy as np

from immanqt.core.arrays import Ints
from immanqt.core.dataset import Chain, Dataset, Fitted
from immanqt.core.messages import Message
from immanqt.core.task import SILENT, Task


class Step(Protocol):
    def fit(self, data: Dataset, task: Task) -> Fitted: ...


class Edit(Step, Protocol):
    """A step that the user asks for on some columns."""

    @property
    def patterns(self) -> tuple[str, ...]: ...

    def announce(self, data: Dataset) -> Message:
        """What it will change. Unlike `fit`, this refuses a name that the data lack."""


@dataclass(frozen=True, eq=False)
class ByName:
    """A fitted step that finds its `columns` by name, and passes over those that are absent."""

    columns: tuple[str, ...]

    learnt: ClassVar[bool] = True
    changes_values: ClassVar[bool] = True

    def without(self, names: Container[str]) -> Self:
        """No column is named "", so the others keep their places and parameters."""
        return replace(self, columns=tuple("" if name in names else name for name in self.columns))

    def apply(self, data: Dataset) -> Dataset:
        found = [data.positions.get(name, -1) for name in self.columns]
        columns = np.array(found, np.intp)
        return self._change(data, columns[columns >= 0], np.flatnonzero(columns >= 0))

    def _change(self, data: Dataset, columns: Ints, places: Ints) -> Dataset:
        """Change these columns of the data. `places` are theirs among `self.columns`."""
        raise NotImplementedError


def fit_chain(steps: Iterable[Step], data: Dataset, task: Task = SILENT) -> Chain:
    """Fit each step to what the ones before it make of the data."""
    chain: list[Fitted] = []
    for step in steps:
        data = apply_chain(chain[-1:], data)
        chain.append(step.fit(data, task))
    return tuple(chain)


def apply_chain(chain: Iterable[Fitted], data: Dataset) -> Dataset:
    for fitted in chain:
        data = fitted.apply(data)
    return data
