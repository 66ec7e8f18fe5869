"""Make new datasets from old ones. The steps run in the order of the settings."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from immanqt.analysis.inputs import treat
from immanqt.analysis.recipe import DataSettings, Recipe
from immanqt.analysis.sequencing import normalisation
from immanqt.analysis.splitting import SplitSettings
from immanqt.analysis.targets import as_read
from immanqt.core import editing
from immanqt.core.arrays import Mask
from immanqt.core.classes import classes_of
from immanqt.core.dataset import Dataset, Fitted, Origin, Role
from immanqt.core.joining import join_rows, mixed_notices, with_source_column
from immanqt.core.matching import join_columns
from immanqt.core.messages import N_, InputError, Message, listed
from immanqt.core.settings import fields_of, option
from immanqt.core.steps.kinds import SetKind
from immanqt.core.steps.logarithm import Logarithm
from immanqt.core.steps.roles import SetRole
from immanqt.core.steps.step import Edit, Step
from immanqt.core.stored import stored
from immanqt.core.task import SILENT, Task

_ROLES = (
    "as_numeric",
    "as_nominal",
    "as_label",
    "as_ignored",
    "as_target",
    "as_subject",
    "as_batch",
)


@stored("prepare.settings")
@dataclass(frozen=True, kw_only=True)
class PrepareSettings(SplitSettings):
    join: str = option(
        "rows",
        "how several files are joined: features matched by name, or rows matched by id",
        choices=("rows", "columns"),
    )
    as_numeric: tuple[str, ...] = option((), "make a column a numeric feature", "NAME")
    as_nominal: tuple[str, ...] = option((), "make a column a nominal feature", "NAME")
    as_label: tuple[str, ...] = option((), "keep a column, but never rank it", "NAME")
    as_ignored: tuple[str, ...] = option((), "neither rank nor export a column", "NAME")
    as_target: tuple[str, ...] = option((), "make a column the target", "NAME")
    as_subject: tuple[str, ...] = option((), "make a column the subject", "NAME")
    as_batch: tuple[str, ...] = option((), "make a column the batch", "NAME")
    drop_row: tuple[str, ...] = option((), "leave out a row, by id or as #NUMBER", "ROW")
    drop_class: tuple[str, ...] = option((), "leave out the rows of a class", "CLASS")
    log: tuple[str, ...] = option(
        (), 'take the logarithm of a column; "*" is every feature', "NAME"
    )
    log_base: str = option("10", "the logarithm's base", choices=("10", "2", "e"))
    log_offset: float = option(0.0, "added before the logarithm", "X")

    normalises_counts: ClassVar[bool] = False

    def joined(self, parents: Sequence[Dataset]) -> Dataset:
        return _joined(parents, self)[0]

    def edits(self) -> tuple[list[Edit], list[Edit]]:
        """The steps asked for, before and after rows are left out."""
        roles: list[Edit] = [
            SetKind(self.as_numeric, nominal=False),
            SetKind(self.as_nominal, nominal=True),
            SetRole((*self.as_label, *filter(None, [self.split_by])), Role.LABEL),
            SetRole(self.as_ignored, Role.IGNORED),
            SetRole(self.as_target, Role.TARGET),
            SetRole(self.as_subject, Role.SUBJECT),
            SetRole(self.as_batch, Role.BATCH),
        ]
        values: list[Edit] = [
            Logarithm(self.log, self.log_base, self.log_offset),
        ]
        return [e for e in roles if e.patterns], [e for e in values if e.patterns]

    def steps(self) -> list[Step]:
        roles, values = self.edits()
        return [*roles, *values, *super().steps()]

    @property
    def side_by_side(self) -> bool:
        return self.join == "columns"

    @property
    def only_roles(self) -> bool:
        changed = {f.name for f in fields_of(type(self)) if getattr(self, f.name) != f.default}
        idle = {"classes", "max_missing", "normalize"}
        return (
            bool(self.edits()[0]) and changed - idle <= set(_ROLES) and not DataSettings.steps(self)
        )


def run(
    datasets: Sequence[Dataset], settings: PrepareSettings, task: Task = SILENT
) -> list[Dataset]:
    """The new datasets, whose notices say what changed."""
    data, notices, chain = _edited(datasets, settings)
    task.report(0.5)
    if settings.missing == "drop-rows":
        data, _, treatment, _ = treat(
            data, replace(settings, normalize="none"), task=task.part(0.5, 1)
        )
        notices += treatment
    parts = settings.parts(data, task.part(0.5, 0.5))
    if settings.normalize != "auto":
        settings = replace(settings, normalize=normalisation(data, settings))
    if DataSettings.steps(settings):  # a test set must not shape its own filling
        training = None if settings.split_by_class or "" in parts else data.keys[parts["train"]]
        data, _, treatment, filling = treat(
            data, settings.with_all_rows(), training, task.part(0.5, 1)
        )
        chain += filling
        notices += treatment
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
            name=f"{data.name} ({part})" if part else data.name,
            notices=tuple(notices),
            origin=Origin(settings, parents=tuple(datasets), part=part, chain=tuple(chain)),
        )
        for part, rows in parts.items()
    ]


def with_roles_again(new: Dataset, old: Dataset) -> Dataset:
    """A file that was read again, with the roles that the user gave its columns before.

    The target is the one that it was read with.
    """
    for change in as_read(old)[1]:
        if isinstance(change, PrepareSettings):
            free = set(new.names) - {None if new.target is None else new.names[new.target]}
            roles: dict[str, Any] = {
                name: [column for column in getattr(change, name) if column in free]
                for name in _ROLES
                if name != "as_target"
            }
            if any(roles.values()):
                with suppress(InputError):  # a column may no longer hold numbers
                    new = replace(run([new], PrepareSettings(**roles))[0], notices=new.notices)
    return new


def _edited(
    datasets: Sequence[Dataset], settings: PrepareSettings
) -> tuple[Dataset, list[Message], list[Fitted]]:
    """The steps that learn nothing from the data."""
    data, notices = _joined(datasets, settings)
    data = replace(data, origin=Origin(Recipe(), parents=tuple(datasets)))  # a split looks back
    chain: list[Fitted] = []

    def edit(data: Dataset, steps: list[Edit]) -> Dataset:
        for step in steps:
            notices.append(step.announce(data))
            chain.append(step.fit(data, SILENT))
            data = chain[-1].apply(data)
        return data

    roles, values = settings.edits()
    data = edit(data, roles)
    if settings.drop_row or settings.drop_class:
        kept = _kept_rows(data, settings)
        notices.append(Message("Rows left out: {count:,}.", count=int(np.sum(~kept))))
        data = data.take_rows(kept)
    return edit(data, values), notices, chain


def _joined(
    datasets: Sequence[Dataset], settings: PrepareSettings
) -> tuple[Dataset, list[Message]]:
    data, notices = datasets[0], []
    if settings.side_by_side:
        for other in datasets[1:]:
            data, more = join_columns(data, other)
            notices += more
    elif len(datasets) > 1:
        data, shared = join_rows(datasets)
        notices += mixed_notices(data, datasets)
        if not shared.all():
            notices.append(
                Message(
                    "Columns that some datasets lack, and are missing there: {count:,} ({names}).",
                    count=int(np.sum(~shared)),
                    names=listed(data.names_of(np.flatnonzero(~shared)[:6])),
                )
            )
        as_classes = settings.groups == "datasets"
        data = with_source_column(data, datasets, Role.TARGET if as_classes else Role.LABEL)
    return data, notices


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
