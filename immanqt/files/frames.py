"""To and from pandas."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from immanqt.core.arrays import Floats, Mask
from immanqt.core.dataset import Dataset, Role
from immanqt.core.messages import InputError
from immanqt.core.table import Table
from immanqt.core.task import SILENT, Task
from immanqt.files.cells import Converter, decimal_mark, is_code, text_of
from immanqt.files.grid import Grid
from immanqt.files.options import DEFAULTS, ReadOptions
from immanqt.files.raw import Column, Kind, Raw, dragon_markers, without_ignored
from immanqt.files.reading import finish
from immanqt.files.transposing import transposed

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class _Frame(Grid):
    """A frame's rows, for when features are in rows. Each record is a row's position."""

    frame: Any = None

    def row(self, index: int) -> list[str]:
        return [cells[0] for cells in _texts(self.frame.iloc[[index]])]

    def block(self, span: slice, convert: Converter) -> Floats:
        return _numbers(self.frame.iloc[span], convert).T


def from_frame(frame: "DataFrame", options: ReadOptions = DEFAULTS, name: str = "data") -> Dataset:
    """A frame by the rules for a file. An index that is not the row numbers becomes a label."""
    if not frame.size:
        raise InputError("The table is empty.")
    indexed = frame.index.names != [None] or frame.index.dtype.kind not in "iu"
    levels = frame.index.nlevels if indexed else 0
    if indexed:
        titles = [level or "" for level in frame.index.names]
        frame = frame.copy().reset_index(names=titles, allow_duplicates=True)
    columns = [
        Column(
            text_of(title),
            at,
            Kind.NOMINAL if dtype.name == "category" else Kind.UNKNOWN,
            Role.LABEL if at < levels else None,
        )
        for at, (title, dtype) in enumerate(zip(frame.columns, frame.dtypes, strict=True))
    ]

    def fetch(sources: list[int], task: Task) -> list[list[str]]:
        return _texts(frame.iloc[:, sources])

    numeric = _numeric(frame)
    wordy = _texts(frame.iloc[:100, ~numeric])
    mark = options.decimal or decimal_mark(cell for cells in wordy for cell in cells)
    for at, cells in zip(np.flatnonzero(~numeric), wordy, strict=True):
        if columns[at].kind is Kind.UNKNOWN and any(map(is_code, cells)):
            columns[at] = columns[at]._replace(kind=Kind.TEXT)
    values = _numbers(frame, Converter(mark or ".", options.na))
    raw = Raw(columns, values, fetch, mark, markers=dragon_markers([c.name for c in columns]))
    names = set(raw.names)
    if options.features_in_rows:
        rows = range(len(frame))
        body = _Frame(rows, rows, len(columns), frame=frame)
        raw = transposed(without_ignored(raw, options.ignore), body, SILENT)
        names.update(raw.names)
    return finish(without_ignored(raw, options.ignore), names, name, options, "", SILENT)


def to_frame(table: Table) -> "DataFrame":
    """A copy of a table. Blank text stays an empty string."""
    from pandas import DataFrame

    return DataFrame(table.columns, copy=True)


def _numeric(frame: "DataFrame") -> Mask:
    return np.array([dtype.kind in "iuf" for dtype in frame.dtypes], bool)


def _texts(frame: "DataFrame") -> list[list[str]]:
    cells = frame.astype(object).to_numpy(object, copy=True)
    cells[frame.isna().to_numpy(bool)] = ""
    return [list(map(text_of, column)) for column in cells.T.tolist()]


def _numbers(frame: "DataFrame", convert: Converter) -> Floats:
    numeric = _numeric(frame)
    values = np.empty(frame.shape[::-1])
    values[numeric] = frame.iloc[:, numeric].to_numpy(float, na_value=np.nan).T
    for at, cells in zip(np.flatnonzero(~numeric), _texts(frame.iloc[:, ~numeric]), strict=True):
        values[at] = list(map(convert.__getitem__, cells))
    return values
