"""From the datasets that a job is given to the one table that it works on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.sequencing import normalisation
from immanqt.analysis.targets import TargetChoice
from immanqt.core.arrays import Ints, Mask
from immanqt.core.classes import Classes, classes_of
from immanqt.core.dataset import Chain, Dataset, Origin
from immanqt.core.joining import mixed_notices
from immanqt.core.messages import N_, Flag, InputError, Message, listed
from immanqt.core.missing import Treated, treat_missing
from immanqt.core.steps.normalising import Normalise
from immanqt.core.steps.potency import potency_warnings
from immanqt.core.steps.step import apply_chain
from immanqt.core.task import SILENT, Task
from immanqt.files.inference.decimals import damage_warnings
from immanqt.files.options import ReadOptions

_NORMALISED = {
    "counts": N_(
        "The values were taken as sequencing counts: each sample was divided by its size factor, "
        "then log₂(x + 1) was taken. To use them as they are, choose {option}."
    ),
    "total": N_("Each row was scaled to the same total."),
    "quantile": N_("Each row was given the same distribution (quantile normalisation)."),
}


@dataclass(frozen=True, eq=False)
class Input:
    """The table to work on. `usable` and `shared` say which of its features take part, and
    which of them all the datasets have. `chain` was applied after they were joined as
    `settings` say, and is in the history of `data`."""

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

    if len(datasets) > 1:
        data = replace(data, origin=Origin(settings.common(), parents=tuple(datasets)))
    settings = replace(settings, normalize=normalisation(data, settings))
    data, usable, treatment, chain = treat(data, settings, task=task)
    if chain:
        origin = Origin(settings.common(), parents=tuple(datasets), chain=chain)
        data = replace(data, origin=origin)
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
    notices += potency_warnings(data) if classes and classes.continuous else []
    notices += [*damage_warnings(data), *treatment, *(classes.notices() if classes else ())]
    return Input(data, usable & common, common, classes, tuple(notices), settings, chain)


def treat(
    data: Dataset, settings: DataSettings, training: Ints | None = None, task: Task = SILENT
) -> Treated:
    """Normalise the rows and treat missing values, learning from the keyed `training` rows."""
    seen = None if training is None else np.isin(data.keys, training)
    chain: Chain = ()
    notices = []
    if (rule := normalisation(data, settings)) != "none":
        chain = (Normalise(rule).fit(data if seen is None else data.take_rows(seen), task),)
        notices.append(Message(_NORMALISED[rule], option=Flag("normalize", "none")))
    data = apply_chain(chain, data)
    done = treat_missing(data, settings.missing, settings.max_missing, seen, task.part(0, 0))
    return done._replace(notices=(*notices, *done.notices), chain=(*chain, *done.chain))


def datasets_are_classes(datasets: Sequence[Dataset], settings: DataSettings) -> bool:
    """Datasets whose own target varies are classes only when the user says so."""
    if len(datasets) < 2 or settings.groups != "auto":
        return len(datasets) > 1 and settings.groups == "datasets"
    if all(map(_target_was_named, datasets)):
        return False
    if any(map(target_varies, datasets)):
        raise InputError(
            "These files have classes or activities of their own. Pool their rows with {option}, "
            "or make each file a class with {other}.",
            option=Flag("groups", "target"),
            other=Flag("groups", "datasets"),
        )
    return True


def target_varies(data: Dataset) -> bool:
    return data.target is not None and not data.summary.constant[data.target]


def _target_was_named(data: Dataset) -> bool:
    step = data.origin.step if data.origin else None
    named = isinstance(step, ReadOptions | TargetChoice) and step.target
    return bool(named) and data.target is not None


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
