"""A table as it was read, before its columns have types and roles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.dataset import Role
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.task import Task, spans
from immanqt.files.cells import TEXT, Converter, decimal_mark
from immanqt.files.grid import Grid
from immanqt.files.layout import Layout
from immanqt.files.options import ReadOptions


class Kind(Enum):
    UNKNOWN = auto()  # the cells decide
    NUMERIC = auto()
    NOMINAL = auto()
    CODED = auto()  # the values already are indices into the categories
    TEXT = auto()  # kept as typed, even if it spells a number


class Column(NamedTuple):
    """What is known of a column beforehand. `source` is its key for `Raw.fetch`, or its cells."""

    name: str
    source: int | Sequence[str]
    kind: Kind = Kind.UNKNOWN
    role: Role | None = None
    categories: tuple[str, ...] = ()
    description: str = ""


@dataclass(frozen=True)
class Raw:
    """`values` is columns × rows, with `TEXT` for a cell that is no plain number and no gap."""

    columns: list[Column]
    values: Floats
    fetch: Callable[[list[int], Task], list[list[str]]]
    decimal: str | None = "."
    notices: tuple[Message, ...] = ()
    markers: tuple[str, ...] = ()  # missing markers that the format adds
    headed: bool = True
    no_target: bool = False  # as the file declares

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def texts(self, columns: Sequence[int], task: Task) -> list[Sequence[str]]:
        """The cells of some columns, as typed."""
        sources = [self.columns[column].source for column in columns]
        fetched = iter(self.fetch([key for key in sources if isinstance(key, int)], task))
        return [next(fetched) if isinstance(source, int) else source for source in sources]

    def noting(self, *notices: Message) -> "Raw":
        return replace(self, notices=self.notices + notices)

    def without(self, columns: Sequence[int]) -> "Raw":
        if not columns:
            return self
        kept = np.delete(np.arange(len(self.columns)), columns)
        return replace(self, columns=[self.columns[c] for c in kept], values=self.values[kept])

    def beside(self, before: Sequence[Column] = (), after: Sequence[Column] = ()) -> "Raw":
        """With further columns that bring their own cells."""
        rows = self.values.shape[1]
        parts = np.full((len(before), rows), TEXT), self.values, np.full((len(after), rows), TEXT)
        values = np.empty((sum(map(len, parts)), rows))
        np.concatenate(parts, out=values)
        return replace(self, columns=[*before, *self.columns, *after], values=values)


def holding_text(values: Floats) -> list[int]:
    """The columns with a `TEXT` cell."""
    found = [(values[span] == TEXT).any(axis=1) for span in spans(*values.shape)]
    return np.flatnonzero(np.concatenate(found)).tolist() if found else []


def from_layout(layout: Layout, options: ReadOptions, task: Task) -> Raw:
    """Parse the body of a table."""
    body, mark = layout.body, layout.decimal
    values = body.numbers(Converter(mark or ".", options.na), task)
    if mark is None and (mark := _late_mark(body, values, task)) == ",":
        values = body.numbers(Converter(mark, options.na), task)
    columns = [Column(name, source) for source, name in enumerate(layout.header)]
    for source in layout.padded:
        columns[source] = columns[source]._replace(kind=Kind.TEXT)
    return Raw(
        columns,
        values,
        body.texts,
        mark,
        tuple(layout.notices),
        dragon_markers(layout.header, layout.titles),
        headed=layout.header_line is not None,
    )


def dragon_markers(names: Sequence[str], titles: Sequence[str] = ()) -> tuple[str, ...]:
    """Dragon's mark for a missing cell, if the table is Dragon's."""
    dragon = "MOL_ID" in names or any(line.lower().startswith("dragon") for line in titles)
    return ("-999",) if dragon else ()


def _late_mark(body: Grid, values: Floats, task: Task) -> str | None:
    """The decimal mark, by all the cells, of a table whose sample did not tell."""
    for span in spans(*values.shape):
        block = values[span]
        plain = block[(np.abs(block) < 1e12) & (block != TEXT)]
        size = np.abs(plain)
        fraction = plain != np.rint(plain)
        if (fraction & ((size < 1) | (size > 1000) | (plain != plain.round(3)))).any():
            return "."
    texts = body.texts(holding_text(values), task.part(1, 1))
    return decimal_mark(cell for cells in texts for cell in cells)


def without_empty(raw: Raw) -> Raw:
    """Drop the columns that have neither a name nor a value."""
    unnamed = [c for c, column in enumerate(raw.columns) if not column.name]
    empty = [c for c in unnamed if np.isnan(raw.values[c]).all()]
    if empty and empty != [len(raw.columns) - 1]:  # that one is a trailing separator
        raw = raw.noting(Message("Empty columns skipped: {count:,}.", count=len(empty)))
    return raw.without(empty)


def without_ignored(raw: Raw, ignore: Sequence[str]) -> Raw:
    """Drop the columns that the user or the file asks to."""
    unwanted = set(ignore)
    columns = enumerate(raw.columns)
    dropped = [c for c, column in columns if column.name in unwanted or column.role is Role.IGNORED]
    if len(dropped) == len(raw.columns):
        raise InputError("The table has no columns left to read.")
    if dropped:
        names = listed(dict.fromkeys(raw.columns[column].name for column in dropped))
        raw = raw.noting(
            Message("Columns ignored ({count:,}): {names}.", count=len(dropped), names=names)
        )
    return raw.without(dropped)
