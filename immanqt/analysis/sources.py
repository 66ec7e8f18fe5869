"""Datasets from what a Python program holds: arrays, DataFrames, lists and paths."""

import os
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from immanqt.analysis.targets import with_target
from immanqt.core.arrays import Floats
from immanqt.core.dataset import Dataset, Role, encode_texts
from immanqt.core.editing import with_role
from immanqt.core.joining import target_name, with_column
from immanqt.core.messages import InputError
from immanqt.core.task import SILENT, spans
from immanqt.files.frames import from_frame
from immanqt.files.inference.design import with_group
from immanqt.files.reading import read

_NUMERIC = ("integer", "floating", "mixed-integer-float")


def as_datasets(data: Any, y: Any = None) -> list[Dataset]:
    """`y` is each row's class or activity, or the name of the column that holds it."""
    if isinstance(data, dict) and data and all(map(_is_table, data.values())):
        return [replace(as_dataset(table, y), name=str(name)) for name, table in data.items()]
    several = isinstance(data, list | tuple) and data and all(map(_is_table, data))
    return [as_dataset(table, y) for table in (data if several else [data])]


def with_groups(datasets: list[Dataset], settings: dict[str, Any]) -> list[Dataset]:
    """Take `subject` and `batch` out of a function's settings, and give them to the datasets."""
    for role in (Role.SUBJECT, Role.BATCH):
        if (given := settings.pop(role.name.lower(), None)) is not None:
            datasets = [_with_group(data, role, given) for data in datasets]
    return datasets


def _with_group(data: Dataset, role: Role, given: Any) -> Dataset:
    if isinstance(given, str):
        return with_group(data, role, given)
    return with_column(data, role.name.lower(), *_target(given, data.rows), role)


def _is_table(item: Any) -> bool:
    return isinstance(item, Dataset | str | os.PathLike) or getattr(item, "ndim", 0) == 2


def _array(data: Any) -> Any:
    """A list keeps each cell's type, and a masked cell is a gap."""
    if np.ma.isMaskedArray(data):
        return np.ma.filled(data.astype(float if data.dtype.kind in "fiub" else object), np.nan)
    return np.asarray(data, dtype=None if hasattr(data, "dtype") else object)


def as_dataset(data: Any, y: Any) -> Dataset:
    if isinstance(data, str | os.PathLike):
        data = read(data)
    if not isinstance(data, Dataset) and not hasattr(data, "columns"):
        array = _array(data)
        if array.ndim != 2 or not array.size:
            raise InputError("The data must be a table of rows × features, with some of each.")
        if array.dtype.kind in "fiub":
            return _from_numbers(array, y)
        import pandas as pd

        frame = pd.DataFrame(array, columns=list(_names(array.shape[1], False))).infer_objects()
        data = with_role(from_frame(frame), np.arange(array.shape[1]), Role.FEATURE)
    table = data if isinstance(data, Dataset) else from_frame(data)
    if y is None:
        return table
    if isinstance(y, str):
        return with_target(table, y)
    name = getattr(y, "name", None)
    if name in table.positions and name in getattr(data, "columns", ()) and data[name].equals(y):
        return with_target(table, name)  # or it would top the ranking
    name = name if isinstance(name, str) and name not in table.positions else target_name(table)
    return with_column(table, name, *_target(y, table.rows), Role.TARGET)


@lru_cache(maxsize=4)
def _names(count: int, with_class: bool) -> tuple[str, ...]:
    return (*(f"X{number}" for number in range(1, count + 1)), *["class"] * with_class)


def _from_numbers(array: Any, y: Any) -> Dataset:
    rows, count = array.shape
    names = _names(count, y is not None)
    values = np.empty((len(names), rows))
    roles = np.zeros(len(names), np.uint8)
    categories = None
    if y is not None:
        values[count], categories = _target(y, rows)
        roles[count] = Role.TARGET

    def copy(tile: tuple[slice, slice]) -> None:
        values[tile] = array.T[tile]

    SILENT.map(copy, [(c, r) for r in spans(rows, 1, 1024) for c in spans(count, min(rows, 1024))])
    data = Dataset("data", names, values, roles, {} if categories is None else {count: categories})
    if np.isinf(data.summary.magnitude).any():
        return replace(data, values=np.where(np.isinf(values), np.nan, values))
    return data


def _target(y: Any, rows: int) -> tuple[Floats, tuple[str, ...] | None]:
    cells = _array(y)
    if cells.shape not in ((rows,), (rows, 1)):
        raise InputError(
            "y must hold one value for each of the {rows:,} rows, not {count:,}.",
            rows=rows,
            count=cells.size,
        )
    cells = cells.ravel()
    if cells.dtype.kind in "USb":
        return encode_texts("" if cell == "?" else str(cell) for cell in cells.tolist())
    if cells.dtype.kind not in "fiu" or str(getattr(y, "dtype", "")) == "category":
        import pandas as pd

        missing = pd.isna(cells) | (cells.astype(str) == "?")
        numeric = pd.api.types.infer_dtype(cells[~missing]) in _NUMERIC
        if not numeric or str(getattr(y, "dtype", "")) == "category":
            return encode_texts(map(str, np.where(missing, "", cells.astype(object)).tolist()))
        cells = np.where(missing, np.nan, cells).astype(float)
    return np.where(np.isfinite(cells), cells, np.nan), None
