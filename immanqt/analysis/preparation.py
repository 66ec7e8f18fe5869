"""What the user can ask of `prepare`, and the steps that it stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.splitting import SplitSettings
from immanqt.core.dataset import Dataset, Role
from immanqt.core.joining import join_rows, mixed_notices, with_source_column
from immanqt.core.matching import join_columns
from immanqt.core.messages import Message, listed
from immanqt.core.settings import fields_of, option
from immanqt.core.steps.clipping import Clip
from immanqt.core.steps.kinds import SetKind
from immanqt.core.steps.logarithm import Logarithm
from immanqt.core.steps.potency import UNITS, ToPotency
from immanqt.core.steps.pruning import DropConstant, DropCopies, DropLow
from immanqt.core.steps.roles import SetRole
from immanqt.core.steps.selection import Keep
from immanqt.core.steps.standardising import Standardise
from immanqt.core.steps.step import Edit, Step
from immanqt.core.stored import stored

_FINITE: dict[str, Any] = {"least": -1e100, "most": 1e100}
ROLE_OPTIONS = (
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
    keep: tuple[str, ...] = option((), "keep this feature, and drop those not named", "NAME")
    drop_duplicates: bool = option(False, "drop repeated features, and rows repeated in full")
    drop_constant: bool = option(False, "drop constant and near-constant features")
    constant_share: float = option(
        95.0, "near-constant is one value in this share of the rows", "PERCENT", least=50, most=100
    )
    min_count: float | None = option(
        None, "drop the features that seldom reach this count", "N", **_FINITE
    )
    min_rows: int | None = option(
        None, "in how many rows (default: those of the smallest class)", "N", least=1
    )
    floor: float | None = option(None, "raise lower values of the features to this", "X", **_FINITE)
    ceiling: float | None = option(
        None, "lower higher values of the features to this", "X", **_FINITE
    )
    potency: str | None = option(
        None, "turn a target such as IC50, in this unit, into pIC50", choices=tuple(UNITS)
    )
    log: tuple[str, ...] = option(
        (), 'take the logarithm of a column; "*" is every feature', "NAME"
    )
    log_base: str = option("10", "the logarithm's base", choices=("10", "2", "e"))
    log_offset: float = option(0.0, "added before the logarithm", "X", **_FINITE)
    rename_target: bool = option(True, "let a target keep its name after a logarithm")
    standardize: bool = option(False, "give each numeric feature the mean 0 and the SD 1")

    normalises_counts: ClassVar[bool] = False

    def joined(self, parents: Sequence[Dataset]) -> Dataset:
        return joined_with_notices(parents, self)[0]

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
        clipped = self.floor is not None or self.ceiling is not None
        values: list[Edit | None] = [
            Keep(self.keep),
            ToPotency(self.potency) if self.potency else None,
            None if self.min_count is None else DropLow(self.min_count, self.min_rows),
            Clip(self.floor, self.ceiling) if clipped else None,
            Logarithm(self.log, self.log_base, self.log_offset, self.rename_target),
            DropConstant(self.constant_share) if self.drop_constant else None,
            DropCopies() if self.drop_duplicates else None,
        ]
        return [e for e in roles if e.patterns], [e for e in values if e and e.patterns]

    def last_edits(self) -> list[Edit]:
        """Those that follow the normalising and the filling."""
        return [Standardise()] if self.standardize else []

    def steps(self) -> list[Step]:
        roles, values = self.edits()
        return [*roles, *values, *super().steps(), *self.last_edits()]

    @property
    def side_by_side(self) -> bool:
        return self.join == "columns"

    @property
    def only_roles(self) -> bool:
        changed = {f.name for f in fields_of(type(self)) if getattr(self, f.name) != f.default}
        idle = {"classes", "max_missing", "normalize"}
        return (
            bool(self.edits()[0])
            and changed - idle <= set(ROLE_OPTIONS)
            and not DataSettings.steps(self)
        )


def joined_with_notices(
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
