"""From the datasets that a job is given to the one table that it works on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.targets import TargetChoice
from immanqt.core.arrays import Ints, Mask
from immanqt.core.classes import Classes, classes_of
from immanqt.core.dataset import Chain, Dataset
from immanqt.core.joining import mixed_notices
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.missing import Treated, treat_missing
from immanqt.core.task import SILENT, Task
from immanqt.files.options import ReadOptions


@dataclass(frozen=True, eq=False)
class Input:
    """The table to work on. `usable` and `shared` say which of its features take part, and
    which of them all the datasets have. `chain` was applied after they were joined as
    `settings` say."""

    data: Dataset
    usable: Mask
    shared: Mask
    classes: Classes | None
    notices: tuple[Message, ...]
    settings: DataSettings
    chain: Chain

    @property
    def features(self) -> Ints:
        return self.data.features[self.usable]


def gather(
    datasets: Sequence[Dataset],
    settings: DataSettings,
    *,
    supervised: bool,
    may_be_empty: bool = False,
    task: Task = SILENT,
) -> Input:
    """Pool the datasets, treat missing values, and find the classes if they are needed."""
    data, notices = datasets[0], []
    unshared: set[str] = set()
    if len(datasets) > 1:
        as_classes = supervised and datasets_are_classes(datasets, settings)
        settings = replace(settings, groups="datasets" if as_classes else "target")
        data = settings.joined(datasets)
        unshared = set(data.names_of(data.features)) - set.intersection(
            *(set(each.names) for each in datasets)
        )
        notices += _pooling_notices(datasets, data, unshared, as_classes)
    if not data.features.size:
        raise InputError("{dataset} has no feature columns.", dataset=data.name)

    data, usable, treatment, chain = treat(data, settings, task=task)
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
    return Input(data, usable & common, common, classes, tuple(notices), settings, chain)


def treat(
    data: Dataset, settings: DataSettings, training: Ints | None = None, task: Task = SILENT
) -> Treated:
    """With `training`, the keys of some rows, the treatment is learnt from those alone."""
    seen = None if training is None else np.isin(data.keys, training)
    return treat_missing(data, settings.missing, settings.max_missing, seen, task.part(0, 0))


def datasets_are_classes(datasets: Sequence[Dataset], settings: DataSettings) -> bool:
    if len(datasets) < 2 or settings.groups != "auto":
        return len(datasets) > 1 and settings.groups == "datasets"
    return not all(map(_target_was_named, datasets))


def _target_was_named(data: Dataset) -> bool:
    step = data.origin.step if data.origin else None
    return isinstance(step, ReadOptions | TargetChoice) and bool(
        step.target and data.target is not None
    )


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
