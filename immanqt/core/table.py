"""A result as named columns: what is shown, printed and exported."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from immanqt.core.arrays import Array


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length: truths, integers, floats (NaN is blank) or `texts` ("" is blank).

    If `mixed`, the numbers in one column are in unlike units, and each is shown on its own.
    """

    columns: dict[str, Array]
    mixed: bool = False
    titles: Mapping[str, str] = field(default_factory=dict)  # where the usual heading misleads

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def take(self, rows: Array | slice) -> "Table":
        return replace(self, columns={name: each[rows] for name, each in self.columns.items()})

    def records(self) -> list[dict[str, Any]]:
        """Each row by its columns' names, as JSON takes it: a blank number is None."""
        cells = ([x if x == x else None for x in each.tolist()] for each in self.columns.values())
        return [dict(zip(self.columns, row, strict=True)) for row in zip(*cells, strict=True)]

    def formats(self) -> list[str]:
        return [
            ".4g" if self.mixed and c.dtype.kind == "f" and n != "p" else reading_format(n, c)
            for n, c in self.columns.items()
        ]


def texts(items: Iterable[str]) -> Array:
    """A text column."""
    return np.fromiter(items, dtype=object)


def stacked(tables: list[Table]) -> Table:
    """Tables with the same columns, one under another."""
    names = tables[0].columns
    return Table({name: np.concatenate([t.columns[name] for t in tables]) for name in names})


def number_text(value: float) -> str:
    """The shortest text that reads back as this number: `3`, `0.25`, `1e-08`."""
    return repr(float(value) + 0.0).removesuffix(".0")


def reading_format(name: str, column: Array) -> str:
    """A format that lines up a column's numbers, with about four digits for the largest."""
    if column.dtype.kind != "f":
        return ""
    if name in ("p", "q"):  # what counts is how small they are
        return ".2g"
    known = np.abs(column[np.isfinite(column)])
    largest = known.max(initial=0)
    if largest >= 1e7 or 0 < largest < 1e-3:
        return ".3e"
    if (known == known.round()).all():
        return ".0f"
    return f".{max(3 - int(np.floor(np.log10(largest))), 1)}f"


def cell_text(cell: str | int | float, spec: str) -> str:
    """A cell for reading, with a blank for NaN."""
    return format(cell, spec) if cell == cell else ""
