"""Choose another target for a dataset that is already loaded."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from immanqt.core.dataset import Dataset, Origin, Role
from immanqt.core.editing import with_role
from immanqt.core.settings import Settings, option
from immanqt.files.options import ReadOptions


@dataclass(frozen=True, kw_only=True)
class TargetChoice(Settings):
    """The step that chose a target, or none."""

    target: str = option("", "the column")


def with_target(data: Dataset, name: str) -> Dataset:
    """The dataset with this target, or with none for "".

    An earlier choice is undone. The target that the dataset came with becomes a label.
    """
    if data.origin and isinstance(data.origin.step, TargetChoice):
        (data,) = data.origin.parents
    if name:
        changed = with_role(data, np.array([data.column(name)]), Role.TARGET)
    else:
        changed = with_role(data, np.flatnonzero(data.roles == Role.TARGET), Role.LABEL)
    return replace(changed, origin=Origin(TargetChoice(target=name), parents=(data,)))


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
