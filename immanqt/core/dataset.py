"""The immutable table that every job works on."""

import os
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import ClassVar, Protocol, Self, TypeAlias, runtime_checkable

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, Mask
from immanqt.core.messages import InputError, Message
from immanqt.core.settings import Settings
from immanqt.core.stored import stored
from immanqt.core.summary import Summary, summarise
from immanqt.core.table import Table, number_text, texts
from immanqt.core.task import SILENT, spans


class Role(IntEnum):
    FEATURE = 0  # ranked; nominal if the column has categories
    TARGET = 1
    LABEL = 2  # kept for export, never ranked
    IGNORED = 3
    SUBJECT = 4  # a label: rows that share it are not independent
    BATCH = 5  # a label: rows are compared only with others that share it


LABELS = (Role.LABEL, Role.SUBJECT, Role.BATCH)
SINGLE = (Role.TARGET, Role.SUBJECT, Role.BATCH)  # at most one column has each


@runtime_checkable
class Fitted(Protocol):
    """What a step has learnt. It can be applied to any rows: see `core/steps`."""

    learnt: ClassVar[bool]  # whether other rows would have made it different
    changes_values: ClassVar[bool]  # and not only which columns there are, or their roles

    @property
    def columns(self) -> tuple[str, ...]: ...

    def apply(self, data: "Dataset") -> "Dataset": ...

    def without(self, names: Container[str]) -> Self:
        """The same step, leaving these columns alone."""


Chain: TypeAlias = tuple[Fitted, ...]


@stored("origin", "path parents part chain", settings="step")
@dataclass(frozen=True, eq=False)
class Origin:
    """How a dataset came to be: `step` read the file at `path`, or was applied to `parents`.

    `chain` turns the joined parents into this dataset, but for the choice of rows. `part` tells
    which of its outputs this is, where a step has several.
    """

    step: Settings
    path: str = ""
    parents: tuple["Dataset", ...] = ()
    part: str = ""
    chain: Chain = ()


@stored(
    "dataset",
    "name names values roles categories descriptions notices origin keys from_rows independent "
    "damaged",
)
@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Columns with unique names and roles.

    `values` is columns × rows. NaN is a missing cell, and no cell is infinite. A text column
    holds indices into its entry of `categories`. `roles` holds a `Role` for each column, and
    `descriptions` a text for each column or nothing at all. `keys` tell rows apart in every
    dataset made from this one, so that validation can follow them through its history.
    """

    name: str
    names: tuple[str, ...]
    values: Floats
    roles: Array
    categories: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    descriptions: tuple[str, ...] = ()
    notices: tuple[Message, ...] = ()
    origin: Origin | None = None
    keys: Ints = field(default_factory=lambda: np.zeros(0, np.intp))
    from_rows: bool = False  # whether its file had the features in rows
    independent: bool = False  # whether the user said that even copies of a row are
    damaged: tuple[str, ...] = ()  # the columns that seem to have lost their decimal marks

    def __post_init__(self) -> None:
        if not self.keys.size:
            first = int.from_bytes(os.urandom(8)) >> 2
            object.__setattr__(self, "keys", first + np.arange(self.rows))
        self.values.flags.writeable = False

    def __repr__(self) -> str:
        return f"<Dataset {self.name!r}: {self.rows} rows, {len(self.features)} features>"

    @property
    def rows(self) -> int:
        return int(self.values.shape[1])

    @cached_property
    def features(self) -> Ints:
        """The columns that are ranked."""
        return np.flatnonzero(self.roles == Role.FEATURE)

    @property
    def numeric_features(self) -> Ints:
        return self.features[~self.nominal[self.features]]

    @cached_property
    def labels(self) -> Ints:
        return np.flatnonzero(np.isin(self.roles, LABELS))

    @cached_property
    def target(self) -> int | None:
        return self.holder(Role.TARGET)

    def holder(self, role: Role) -> int | None:
        return next(iter(np.flatnonzero(self.roles == role).tolist()), None)

    @cached_property
    def nominal(self) -> Mask:
        """For each column, whether it holds categories."""
        mask = np.zeros(len(self.names), bool)
        mask[list(self.categories)] = True
        return mask

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.values)

    @cached_property
    def positions(self) -> dict[str, int]:
        """Each column's index, by name."""
        return {name: column for column, name in enumerate(self.names)}

    @cached_property
    def name_array(self) -> Array:
        return texts(self.names)

    def ancestry(self) -> Iterator["Dataset"]:
        """The datasets that this one was made from, oldest first, and then itself."""
        for parent in self.origin.parents if self.origin else ():
            yield from parent.ancestry()
        yield self

    def origins(self) -> list[Origin]:
        """Every step in its history, from reading on."""
        return [old.origin for old in self.ancestry() if old.origin]

    def column(self, name: str) -> int:
        """The index of the column with this name."""
        if name not in self.positions:
            raise InputError("{dataset} has no column named {name}.", dataset=self.name, name=name)
        return self.positions[name]

    def names_of(self, columns: Iterable[int]) -> list[str]:
        return [self.names[column] for column in np.asarray(columns).tolist()]

    def codes(self, column: int) -> Ints:
        """Each row's index into a text column's categories, or −1 for a missing cell."""
        return np.asarray(np.fmax(self.values[column], -1), np.intp)

    def cells(self, column: int) -> Array:
        """One column as a `Table` holds it: numbers, or texts."""
        values: Floats = self.values[column]
        if column not in self.categories:
            return values
        return texts((*self.categories[column], ""))[self.codes(column)]

    def cell_texts(self, column: int) -> list[str]:
        """One column as text, with "" for a missing cell."""
        cells = self.cells(column).tolist()
        if column in self.categories:
            return list(cells)
        return [number_text(cell) if cell == cell else "" for cell in cells]

    @cached_property
    def id_column(self) -> int | None:
        """The first label that has a different value in every row."""
        for column in self.labels.tolist():
            steps = np.diff(np.sort(self.values[column]))
            if (steps > 0).all():
                return int(column)
        return None

    def row_names(self) -> list[str]:
        """Each row's id, or else its number from 1."""
        if self.id_column is None:
            return [str(row + 1) for row in range(self.rows)]
        return self.cell_texts(self.id_column)

    def rows_of(self, keys: Ints) -> Ints:
        """The row that has each key, or −1."""
        order = np.argsort(self.keys)
        rows = order[np.searchsorted(self.keys, keys, sorter=order) % self.rows]
        return np.where(self.keys[rows] == keys, rows, -1)

    def to_table(self) -> Table:
        """Every column that is not ignored."""
        kept = np.flatnonzero(self.roles != Role.IGNORED).tolist()
        return Table({self.names[column]: self.cells(column) for column in kept})

    def take_rows(self, rows: Ints | Mask) -> "Dataset":
        chosen = np.flatnonzero(rows) if rows.dtype == bool else rows
        keys, values = self.keys[chosen], np.empty((len(self.values), len(chosen)))
        SILENT.map(
            lambda span: self.values[span].take(chosen, axis=1, out=values[span], mode="wrap"),
            spans(len(values), self.rows),
        )
        return replace(self, values=values, keys=keys)

    def in_order(self, keys: Ints) -> "Dataset":
        """The row that has each of these keys, all of which it must have."""
        return self if np.array_equal(keys, self.keys) else self.take_rows(self.rows_of(keys))

    def take_keys(self, keys: Ints) -> "Dataset":
        """Those of its rows that have one of these keys."""
        wanted = np.isin(self.keys, keys)
        return self if wanted.all() else self.take_rows(wanted)

    def take_columns(self, columns: Sequence[int] | Ints) -> "Dataset":
        chosen = np.asarray(columns, np.intp)
        old = chosen.tolist()
        return replace(
            self,
            names=tuple(self.names_of(old)),
            values=self.values[chosen],
            roles=self.roles[chosen],
            categories={i: self.categories[c] for i, c in enumerate(old) if c in self.categories},
            descriptions=self.descriptions and tuple(self.descriptions[c] for c in old),
        )

    def keep_features(self, features: Sequence[int] | Ints) -> "Dataset":
        """The labels, then these features in the order given, then the target."""
        target = [] if self.target is None else [self.target]
        return self.take_columns(list(dict.fromkeys([*self.labels, *features, *target])))


def with_single_roles(roles: Array) -> Array:
    """The roles of joined columns. A second target, subject or batch becomes a plain label."""
    roles = roles.copy()
    for role in SINGLE:
        roles[np.flatnonzero(roles == role)[1:]] = Role.LABEL
    return roles


def unique_names(names: Sequence[str]) -> list[str]:
    """The names, each repeat with a suffix that collides with nothing: MW, MW_2, MW_1."""
    taken = set(names)
    suffixes: dict[str, int] = {}
    result = []
    for name in names:
        new = name
        if name in suffixes:
            while new in taken:
                suffixes[name] += 1
                new = f"{name}_{suffixes[name]}"
            taken.add(new)
        suffixes.setdefault(name, 0)
        result.append(new)
    return result


def encode_texts(cells: Iterable[str]) -> tuple[Floats, tuple[str, ...]]:
    """A text column as values and categories, in order of appearance. "" is missing."""
    codes: dict[str, int] = {}
    values = [codes.setdefault(cell, len(codes)) if cell else np.nan for cell in cells]
    return np.array(values, float), tuple(codes)
