"""Choose another target for a dataset that is already loaded."""

from dataclasses import dataclass, replace

import numpy as np

from immanqt.core.dataset import Dataset, Origin, Role
from immanqt.core.settings import Settings, option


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
    roles = np.where(data.roles == Role.TARGET, np.uint8(Role.LABEL), data.roles)
    if name:
        roles[data.column(name)] = Role.TARGET
    return replace(data, roles=roles, origin=Origin(TargetChoice(target=name), parents=(data,)))
