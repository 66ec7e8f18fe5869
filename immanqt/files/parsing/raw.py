"""A table as it was read, before its columns have types and roles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.dataset import Role
from immanqt.core.messages import Message
from immanqt.core.task import Task, spans
from immanqt.files.parsing.cells import TEXT


class Kind(Enum):
    UNKNOWN = auto()  # the cells decide
    NUMERIC = auto()
    NOMINAL = auto()
    CODED = auto()  # the values already are indices into the categories
    PADDED = auto()  # digits with leading zeros: codes or amounts
    TEXT = auto()  # kept as typed, even if it spells a number


class Column(NamedTuple):
    """A column as known beforehand. `source` is its key for `RawTable.fetch`, or its cells."""

    name: str
    source: int | Sequence[str]
    kind: Kind = Kind.UNKNOWN
    role: Role | None = None
    categories: tuple[str, ...] = ()
    description: str = ""


@dataclass(frozen=True)
class RawTable:
    """`values` is columns × rows, with `TEXT` for a cell that is no plain number and no gap."""

    columns: list[Column]
    values: Floats
    fetch: Callable[[list[int], Task], Sequence[Sequence[str]]]
    decimal: str | None = "."
    notices: tuple[Message, ...] = ()
    markers: tuple[str, ...] = ()  # missing markers that the format adds
    has_header: bool = True
    from_rows: bool = False  # whether the features lay in rows
    oriented: bool = False  # whether the format says that the rows are samples
    no_target: bool = False  # as the file declares

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def texts(self, columns: Sequence[int], task: Task) -> list[Sequence[str]]:
        """The cells of some columns, as typed."""
        sources = [self.columns[column].source for column in columns]
        fetched = iter(self.fetch([key for key in sources if isinstance(key, int)], task))
        return [next(fetched) if isinstance(source, int) else source for source in sources]

    def with_notices(self, *notices: Message) -> "RawTable":
        return replace(self, notices=self.notices + notices)

    def without_columns(self, columns: Sequence[int]) -> "RawTable":
        if not columns:
            return self
        kept = np.delete(np.arange(len(self.columns)), columns)
        return replace(self, columns=[self.columns[c] for c in kept], values=self.values[kept])

    def with_columns(
        self, before: Sequence[Column] = (), after: Sequence[Column] = ()
    ) -> "RawTable":
        """With further columns that bring their own cells."""
        rows = self.values.shape[1]
        parts = np.full((len(before), rows), TEXT), self.values, np.full((len(after), rows), TEXT)
        values = np.empty((sum(map(len, parts)), rows))
        np.concatenate(parts, out=values)
        return replace(self, columns=[*before, *self.columns, *after], values=values)


def columns_with_text(values: Floats) -> list[int]:
    """The columns with a `TEXT` cell."""
    found = [(values[span] == TEXT).any(axis=1) for span in spans(*values.shape)]
    return np.flatnonzero(np.concatenate(found)).tolist() if found else []
