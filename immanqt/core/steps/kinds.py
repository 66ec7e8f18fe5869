"""Make columns numeric or nominal features."""

from dataclasses import dataclass
from typing import ClassVar

from immanqt.core.arrays import Ints
from immanqt.core.dataset import Dataset, Role
from immanqt.core.editing import as_nominal, as_numeric, matching_names, with_role
from immanqt.core.messages import Message
from immanqt.core.steps.roles import SetRole
from immanqt.core.steps.step import ByName
from immanqt.core.stored import stored
from immanqt.core.task import Task


@stored("step.kinds", "columns nominal")
@dataclass(frozen=True)
class WithKind(ByName):
    nominal: bool

    learnt: ClassVar[bool] = False

    def _change(self, data: Dataset, columns: Ints, places: Ints) -> Dataset:
        convert = as_nominal if self.nominal else as_numeric
        return with_role(convert(data, columns), columns, Role.FEATURE)


@dataclass(frozen=True)
class SetKind:
    patterns: tuple[str, ...]
    nominal: bool

    def fit(self, data: Dataset, task: Task) -> WithKind:
        return WithKind(matching_names(data, self.patterns), self.nominal)

    def announce(self, data: Dataset) -> Message:
        return SetRole(self.patterns, Role.FEATURE).announce(data)
