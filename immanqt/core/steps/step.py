"""What all steps share."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Protocol, Self

import numpy as np

from immanqt.core.arrays import Ints
from immanqt.core.dataset import Chain, Dataset, Fitted, unique_names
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


@dataclass(frozen=True)
class Renaming(ByName):
    """A step after which each of its columns has its name in `renamed`, unless that is ""."""

    renamed: tuple[str, ...]

    def apply(self, data: Dataset) -> Dataset:
        new = {old: name for old, name in zip(self.columns, self.renamed, strict=False) if name}
        changed = super().apply(data)
        if new.keys().isdisjoint(data.names):
            return changed
        # A column that has the new name already gives way.
        order = sorted(range(len(data.names)), key=lambda at: data.names[at] not in new)
        names = unique_names([new.get(data.names[at], data.names[at]) for at in order])
        return replace(changed, names=tuple(names[at] for at in np.argsort(order)))

    def before(self, names: set[str]) -> set[str]:
        """The names, with those that they had before this step."""
        pairs = zip(self.columns, self.renamed, strict=False)
        return names | {old for old, new in pairs if new in names}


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
