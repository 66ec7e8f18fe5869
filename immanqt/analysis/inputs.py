"""From the datasets that a job is given to the one table that it works on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from immanqt.analysis.job import DataSettings
from immanqt.core.arrays import Ints, Mask
from immanqt.core.classes import Classes, classes_of
from immanqt.core.dataset import Dataset, Role
from immanqt.core.joining import join_rows, mixed_notices, with_source_column
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.missing import Treated, treat_missing
from immanqt.core.task import SILENT, Task


@dataclass(frozen=True, eq=False)
class Input:
    """The table to work on. `usable` and `shared` say which of its features take part, and
    which of them all the datasets have."""

    data: Dataset
    usable: Mask
    shared: Mask
    classes: Classes | None
    notices: tuple[Message, ...]

    @property
    def features(self) -> Ints:
        return self.data.features[self.usable]


def gather(
    datasets: Sequence[Dataset],
    settings: DataSettings,
    *,
    supervised: bool,
    training: Ints | None = None,
    may_be_empty: bool = False,
    task: Task = SILENT,
) -> Input:
    """Pool the datasets, treat missing values, and find the classes if they are needed.

    With `training`, the keys of some rows, the treatment is learnt from those alone.
    """
    data, notices = datasets[0], []
    unshared: set[str] = set()
    if len(datasets) > 1:
        as_classes = supervised and datasets_are_classes(datasets, settings)
        data, shared = join_rows(datasets)
        unshared = set(data.names_of(data.features[~shared[data.features]]))
        data = with_source_column(data, datasets, Role.TARGET if as_classes else Role.LABEL)
        notices += _pooling_notices(datasets, data, unshared, as_classes)
    if not data.features.size:
        raise InputError("{dataset} has no feature columns.", dataset=data.name)

    data, usable, treatment = treat(data, settings, training, task)
    common = np.ones(len(usable), bool)
    if unshared:
        common = np.array([name not in unshared for name in data.names_of(data.features)], bool)
    if not (usable & common).any() and not may_be_empty:
        raise InputError(
            "No feature of {dataset} has enough values: each is empty or over {percent:g}% "
            "missing.",
            dataset=data.name,
            percent=settings.max_missing,
        )
    classes = classes_of(data, settings.classes) if supervised else None
    notices += [*treatment, *(classes.notices() if classes else ())]
    return Input(data, usable & common, common, classes, tuple(notices))


def treat(
    data: Dataset, settings: DataSettings, training: Ints | None = None, task: Task = SILENT
) -> Treated:
    seen = None if training is None else np.isin(data.keys, training)
    return treat_missing(data, settings.missing, settings.max_missing, seen, task.part(0, 0))


def datasets_are_classes(datasets: Sequence[Dataset], settings: DataSettings) -> bool:
    if len(datasets) < 2 or settings.groups != "auto":
        return len(datasets) > 1 and settings.groups == "datasets"
    named = (data.origin and getattr(data.origin.step, "target", None) for data in datasets)
    return not all(named) or any(data.target is None for data in datasets)


def _pooling_notices(
    datasets: Sequence[Dataset], data: Dataset, unshared: set[str], as_classes: bool
) -> list[Message]:
    if unshared and len(unshared) == len(data.features):
        raise InputError("The datasets have no feature name in common.")
    notices = mixed_notices(data, datasets)
    targets = dict.fromkeys(d.names[d.target] for d in datasets if d.target is not None)
    if as_classes and targets:
        notices.append(
            Message(
                "Each dataset is a class, so the target {names} is ignored.", names=listed(targets)
            )
        )
    if unshared:
        notices.append(
            Message(
                "Features set aside because not every dataset has them: {count:,} ({names}).",
                count=len(unshared),
                names=listed(sorted(unshared, key=data.column)),
            )
        )
    return notices
