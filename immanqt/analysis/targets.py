"""Choose another target for a dataset that is already loaded."""

from dataclasses import dataclass, replace
from pathlib import Path

from immanqt.analysis.recipe import Recipe
from immanqt.core.dataset import Dataset, Origin, Role
from immanqt.core.settings import option
from immanqt.core.steps.roles import WithRole
from immanqt.core.steps.step import Step
from immanqt.core.stored import stored
from immanqt.core.task import SILENT, Task
from immanqt.files.options import ReadOptions


@stored("target.settings")
@dataclass(frozen=True, kw_only=True)
class TargetChoice(Recipe):
    """The step that chose a target, or none."""

    target: str = option("", "the column")

    def steps(self) -> list[Step]:
        return [self]

    def fit(self, data: Dataset, task: Task) -> WithRole:
        if self.target:
            return WithRole((self.target,), Role.TARGET)
        return WithRole(() if data.target is None else (data.names[data.target],), Role.LABEL)

    @property
    def only_roles(self) -> bool:
        return True


def with_target(data: Dataset, name: str) -> Dataset:
    """The dataset with this target, or with none for "".

    An earlier choice is undone. The target that the dataset came with becomes a label.
    """
    if data.origin and isinstance(data.origin.step, TargetChoice):
        (data,) = data.origin.parents
    if name:
        data.column(name)  # it must be there
    choice = TargetChoice(target=name)
    fitted = choice.fit(data, SILENT)
    return replace(fitted.apply(data), origin=Origin(choice, parents=(data,), chain=(fitted,)))


def source_of(data: Dataset) -> tuple[Path, ReadOptions] | None:
    """The file and options that give this dataset, if no other step made it."""
    origin = data.origin
    if origin and isinstance(origin.step, ReadOptions) and origin.path:
        return Path(origin.path), origin.step
    if (
        origin
        and isinstance(origin.step, TargetChoice)
        and (source := source_of(origin.parents[0]))
    ):
        return source[0], replace(source[1], target=origin.step.target or "none")
    return None


def as_read(data: Dataset) -> tuple[Dataset, list[Recipe]]:
    """The dataset before any change of its roles, and those changes in order."""
    origin = data.origin
    if origin and isinstance(origin.step, Recipe) and origin.step.only_roles:
        first, changes = as_read(origin.parents[0])
        return first, [*changes, origin.step]
    return data, []


def file_of(data: Dataset) -> tuple[Path, ReadOptions] | None:
    """The file that a dataset was read from, whatever its roles, and options for its target."""
    first = as_read(data)[0]
    if (source := source_of(first)) is None or data.target == first.target:
        return source
    target = "none" if data.target is None else data.names[data.target]
    return source[0], replace(source[1], target=target)
