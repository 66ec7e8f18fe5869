"""To and from pandas."""

from typing import TYPE_CHECKING, Any

import numpy as np

from immanqt.core.arrays import Floats, Mask
from immanqt.core.dataset import Dataset, Role
from immanqt.core.messages import InputError
from immanqt.core.table import Table
from immanqt.core.task import SILENT, Task
from immanqt.files.inference.annotations import find_division
from immanqt.files.inference.headers import stacked_levels
from immanqt.files.inference.tables import without_ignored
from immanqt.files.inference.transposing import transposed, with_class_row
from immanqt.files.inference.vendors import missing_markers
from immanqt.files.labels import labels_file
from immanqt.files.options import DEFAULTS, ReadOptions
from immanqt.files.parsing.cells import Converter, decimal_mark, is_code, text_of
from immanqt.files.parsing.raw import Column, Kind, RawTable
from immanqt.files.reading import finish

if TYPE_CHECKING:
    from pandas import DataFrame


def from_frame(frame: "DataFrame", options: ReadOptions = DEFAULTS, name: str = "data") -> Dataset:
    """A frame by the rules for a file. An index that is not the row numbers becomes a label."""
    if not frame.size:
        raise InputError("The table is empty.")
    indexed = frame.index.names != [None] or frame.index.dtype.kind not in "iu"
    levels = frame.index.nlevels if indexed else 0
    if indexed:
        titles = [level or "" for level in frame.index.names]
        frame = frame.copy().reset_index(names=titles, allow_duplicates=True)
    dtypes = frame.dtypes.tolist()
    columns = list(map(_column, _names(frame), range(len(dtypes)), dtypes))
    columns[:levels] = [column._replace(role=Role.LABEL) for column in columns[:levels]]

    def fetch(sources: list[int], task: Task) -> list[list[str]]:
        return _texts(frame.iloc[:, sources])

    def row(index: int) -> list[str]:
        return [cells[0] for cells in _texts(frame.iloc[[index]])]

    numeric = np.array([dtype.kind in "iufb" for dtype in dtypes], bool)
    sample = _texts(frame.iloc[:100, ~numeric])
    mark = options.decimal or decimal_mark(cell for cells in sample for cell in cells)
    for at, cells in zip(np.flatnonzero(~numeric).tolist(), sample, strict=True):
        if columns[at].kind is Kind.UNKNOWN and any(map(is_code, cells)):
            columns[at] = columns[at]._replace(kind=Kind.PADDED)
    values = _numbers(frame, numeric, Converter(mark or ".", options.na, options.not_na))
    raw = RawTable(columns, values, fetch, mark, markers=missing_markers([c.name for c in columns]))
    names = set(raw.names)
    if options.features_in_rows:
        raw = without_ignored(raw, options.ignore)
        raw = with_class_row(transposed(raw, row, SILENT, find_division(raw)), 0)
        names.update(raw.names)
    labels = labels_file(options, SILENT)
    return finish(without_ignored(raw, options.ignore), names, labels, name, options, "", SILENT)


def to_frame(table: Table) -> "DataFrame":
    """A copy of a table. Blank text stays an empty string."""
    from pandas import DataFrame

    return DataFrame(table.columns, copy=True)


def _names(frame: "DataFrame") -> list[str]:
    """The levels of a MultiIndex make names as the rows of a header do."""
    levels = map(frame.columns.get_level_values, range(frame.columns.nlevels))
    return stacked_levels([list(map(text_of, level.tolist())) for level in levels])


def _column(name: str, at: int, dtype: Any) -> Column:
    if dtype.kind == "b":
        return Column(name, at, Kind.CODED, categories=("False", "True"))
    nominal = dtype.kind == "O" and dtype.name == "category"
    return Column(name, at, Kind.NOMINAL if nominal else Kind.UNKNOWN)


def _texts(frame: "DataFrame") -> list[list[str]]:
    cells = frame.astype(object).to_numpy(object, copy=True)
    cells[frame.isna().to_numpy(bool)] = ""
    return [list(map(text_of, column)) for column in cells.T.tolist()]


def _numbers(frame: "DataFrame", numeric: Mask, convert: Converter) -> Floats:
    values = np.empty(frame.shape[::-1])
    values[numeric] = frame.iloc[:, numeric].to_numpy(float, na_value=np.nan).T
    for at, cells in zip(np.flatnonzero(~numeric), _texts(frame.iloc[:, ~numeric]), strict=True):
        values[at] = list(map(convert.__getitem__, cells))
    return values
