"""Take log(x + offset) of numeric columns. No value may be lost to it."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from immanqt.core.arrays import Ints
from immanqt.core.dataset import Dataset
from immanqt.core.editing import matching
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.steps.step import Renaming
from immanqt.core.stored import stored
from immanqt.core.task import Task

_FUNCTIONS = {"10": np.log10, "2": np.log2, "e": np.log}


def spelt_logarithm(name: str, base: str, offset: float) -> str:
    added = f" + {offset:g}".replace("+ -", "- ") if offset else ""
    return f"{'ln' if base == 'e' else 'log' + base}({name}{added})"


@stored("step.logarithm", "columns renamed base offset")
@dataclass(frozen=True)
class Logged(Renaming):
    base: str
    offset: float

    learnt: ClassVar[bool] = False

    def _change(self, data: Dataset, columns: Ints, places: Ints) -> Dataset:
        columns = columns[~data.nominal[columns]]
        if (bad := columns[data.summary.low[columns] + self.offset <= 0]).size:
            raise InputError(
                "The logarithm needs positive values, but {names} go down to {least:g}. Add an "
                "offset or choose other columns.",
                names=listed(data.names_of(bad[:6])),
                least=float(data.summary.low[bad].min()),
            )
        values = data.values.copy()
        values[columns] = _FUNCTIONS[self.base](values[columns] + self.offset)
        return replace(data, values=values)


@dataclass(frozen=True)
class Logarithm:
    patterns: tuple[str, ...]
    base: str
    offset: float
    rename_target: bool = True

    def fit(self, data: Dataset, task: Task) -> Logged:
        columns = matching(data, self.patterns, strict=False)
        names = sorted(data.names_of(columns[~data.nominal[columns]]))
        target = data.names[data.target] if self.rename_target and data.target is not None else None
        new = spelt_logarithm(target or "", self.base, self.offset)
        renamed = tuple(new if name == target else "" for name in names) if target in names else ()
        return Logged(tuple(names), renamed, self.base, self.offset)

    def announce(self, data: Dataset) -> Message:
        if not (count := int(np.sum(~data.nominal[matching(data, self.patterns)]))):
            raise InputError("The logarithm needs numeric columns.")
        return Message("Columns turned into logarithms: {count:,}.", count=count)
