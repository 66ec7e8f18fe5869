"""Give columns another role."""

from dataclasses import dataclass
from typing import ClassVar

from immanqt.core.arrays import Ints
from immanqt.core.dataset import Dataset, Role
from immanqt.core.editing import matching, matching_names, with_role
from immanqt.core.messages import Message
from immanqt.core.steps.step import ByName
from immanqt.core.stored import stored
from immanqt.core.task import Task


@stored("step.roles", "columns role")
@dataclass(frozen=True, eq=False)
class WithRole(ByName):
    role: Role

    learnt: ClassVar[bool] = False
    changes_values: ClassVar[bool] = False

    def _change(self, data: Dataset, columns: Ints, places: Ints) -> Dataset:
        return with_role(data, columns, self.role)


@dataclass(frozen=True)
class SetRole:
    patterns: tuple[str, ...]
    role: Role

    def fit(self, data: Dataset, task: Task) -> WithRole:
        return WithRole(matching_names(data, self.patterns), self.role)

    def announce(self, data: Dataset) -> Message:
        count = int((data.roles[matching(data, self.patterns)] != self.role).sum())
        return Message("Columns with a new role: {count:,}.", count=count)
