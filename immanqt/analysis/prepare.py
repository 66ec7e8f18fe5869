"""Make new datasets from old ones. The steps run in the order of the settings."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from immanqt.analysis.inputs import treat
from immanqt.analysis.preparation import ROLE_OPTIONS, PrepareSettings, joined_with_notices
from immanqt.analysis.recipe import DataSettings, Recipe
from immanqt.analysis.sequencing import normalisation
from immanqt.analysis.targets import as_read
from immanqt.core import editing
from immanqt.core.arrays import Ints, Mask
from immanqt.core.classes import classes_of
from immanqt.core.copies import without_repeated_rows
from immanqt.core.dataset import Chain, Dataset, Origin
from immanqt.core.messages import N_, InputError, Message, listed
from immanqt.core.steps.step import Edit
from immanqt.core.task import SILENT, Task


class _Done(NamedTuple):
    """A table part of the way through its preparation."""

    data: Dataset
    notices: tuple[Message, ...]
    chain: Chain = ()

    def edited(self, steps: Sequence[Edit], training: Ints | None = None) -> "_Done":
        """After more steps, which learn from the keyed `training` rows."""
        data, notices, chain = self
        for step in steps:
            seen = data if training is None else data.take_keys(training)
            notice, fitted = step.announce(seen), step.fit(seen, SILENT)
            data, notices, chain = fitted.apply(data), (*notices, notice), (*chain, fitted)
        return _Done(data, notices, chain)


def run(
    datasets: Sequence[Dataset], settings: PrepareSettings, task: Task = SILENT
) -> list[Dataset]:
    """The new datasets, whose notices say what changed."""
    raw, notices = joined_with_notices(datasets, settings)
    raw = replace(raw, origin=Origin(Recipe(), parents=tuple(datasets)))  # a split looks back
    roles, values = settings.edits()
    done = _Done(raw, tuple(notices)).edited(roles)
    done = _without_rows(done, settings)
    whole = done.edited(values)
    task.report(0.5)
    if settings.missing == "drop-rows":
        data, _, said, _ = treat(whole.data, replace(settings, normalize="none"), task=task)
        done = _Done(done.data.take_keys(data.keys), done.notices + said, done.chain)
        whole = whole._replace(data=data, notices=whole.notices + said)
    parts = settings.parts(whole.data, task.part(0.5, 0.5))
    # A test set must shape none of the steps.
    training = None if settings.split_by_class or "" in parts else whole.data.keys[parts["train"]]
    done = whole if training is None else done.edited(values, training)
    if settings.normalize != "auto":
        settings = replace(settings, normalize=normalisation(done.data, settings))
    if DataSettings.steps(settings):
        data, _, said, filling = treat(
            done.data, settings.with_all_rows(), training, task.part(0.5, 1)
        )
        done = _Done(data, done.notices + said, done.chain + filling)
    data, said, chain = done.edited(settings.last_edits(), training)
    notices = list(said)
    if unmarked := data.rows - int(np.sum(list(parts.values()))):
        text = N_("Rows without a mark are in no part: {count:,}.")
        text = (
            N_("Rows without a class are in no part: {count:,}.")
            if settings.split_by_class
            else text
        )
        notices.append(Message(text, count=unmarked))
    task.report(0.9)
    return [
        replace(
            data.take_rows(rows) if part else data,
            name=f"{data.name} ({_part_name(part, settings)})" if part else data.name,
            notices=tuple(notices),
            origin=Origin(settings, parents=tuple(datasets), part=part, chain=tuple(chain)),
        )
        for part, rows in parts.items()
    ]


def _part_name(part: str, settings: PrepareSettings) -> str:
    names = {} if settings.split_by_class else {"train": N_("train"), "test": N_("test")}
    return str(Message(names[part])) if part in names else part


def with_roles_again(new: Dataset, old: Dataset) -> Dataset:
    """A file that was read again, with the roles that the user gave its columns before.

    The target is the one that it was read with.
    """
    for change in as_read(old)[1]:
        if isinstance(change, PrepareSettings):
            free = set(new.names) - {None if new.target is None else new.names[new.target]}
            roles: dict[str, Any] = {
                name: [column for column in getattr(change, name) if column in free]
                for name in ROLE_OPTIONS
                if name != "as_target"
            }
            if any(roles.values()):
                with suppress(InputError):  # a column may no longer hold numbers
                    new = replace(run([new], PrepareSettings(**roles))[0], notices=new.notices)
    return new


def _without_rows(done: _Done, settings: PrepareSettings) -> _Done:
    data, notices = done.data, list(done.notices)
    if settings.drop_row or settings.drop_class:
        kept = _kept_rows(data, settings)
        notices.append(Message("Rows left out: {count:,}.", count=int(np.sum(~kept))))
        data = data.take_rows(kept)
    if settings.drop_duplicates:
        data, said = without_repeated_rows(data)
        notices += said
    return _Done(data, tuple(notices), done.chain)


def _kept_rows(data: Dataset, settings: PrepareSettings) -> Mask:
    kept = np.ones(data.rows, bool)
    kept[editing.rows_named(data, settings.drop_row)] = False
    if settings.drop_class:
        classes = classes_of(data, settings.classes)
        for name in settings.drop_class:
            if name not in classes.names:
                raise InputError(
                    "There is no class {name}. The classes are {names}.",
                    name=name,
                    names=listed(classes.names, 12),
                )
            kept &= classes.codes != classes.names.index(name)
    if not kept.any():
        raise InputError("That would leave out every row.")
    return kept
