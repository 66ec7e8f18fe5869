"""Drop the features that say little: constants, copies of others, and low counts."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Ints
from immanqt.core.block import map_blocks
from immanqt.core.classes import classes_of
from immanqt.core.correlation import commonest
from immanqt.core.dataset import Dataset
from immanqt.core.messages import N_, InputError, Message, listed
from immanqt.core.steps.selection import Dropped
from immanqt.core.task import SILENT, Task


class _Pruning:
    patterns: tuple[str, ...] = ("*",)
    _text = ""

    def _columns(self, data: Dataset, task: Task) -> Ints:
        raise NotImplementedError

    def fit(self, data: Dataset, task: Task) -> Dropped:
        return Dropped(tuple(data.names_of(self._columns(data, task))))

    def announce(self, data: Dataset) -> Message:
        names = data.names_of(self._columns(data, SILENT))
        if len(names) == len(data.features):
            raise InputError("That would drop every feature.")
        return Message(self._text, count=len(names), names=listed(names) or Message("none"))


@dataclass(frozen=True)
class DropConstant(_Pruning):
    percent: float  # of a feature's present cells that hold one value, at which it goes

    _text = N_("Constant and near-constant features dropped ({count:,}): {names}.")

    def _columns(self, data: Dataset, task: Task) -> Ints:
        counts = np.empty(len(data.features), np.intp)
        for places, (_, part) in map_blocks(commonest, data, data.features, task):
            counts[places] = part
        present = data.rows - data.summary.missing[data.features]
        flat = data.summary.constant[data.features] | (100 * counts >= self.percent * present)
        return data.features[flat]


class DropCopies(_Pruning):
    """Of features with the same cells, the first stays."""

    _text = N_("Features dropped as copies of earlier ones ({count:,}): {names}.")

    def _columns(self, data: Dataset, task: Task) -> Ints:
        firsts: dict[int, int] = {}
        copies = []
        for column in data.features.tolist():
            task.check()
            cells = data.values[column]
            key = np.fmin(cells + 0.0, np.inf).tobytes()  # one spelling for zero, and for a gap
            first = firsts.setdefault(hash((key, data.categories.get(column))), column)
            if first != column and np.array_equal(data.values[first], cells, equal_nan=True):
                copies.append(column)
        return np.array(copies, np.intp)


@dataclass(frozen=True)
class DropLow(_Pruning):
    """Unless `rows` says, it takes as many as the smallest class has, or a tenth of them."""

    least: float
    rows: int | None

    _text = N_("Features dropped for low counts ({count:,}): {names}.")

    def _columns(self, data: Dataset, task: Task) -> Ints:
        needed = max(1, data.rows // 10)
        with suppress(InputError):
            needed = int(classes_of(data).sizes.min())
        columns, counts = data.numeric_features, np.empty(len(data.numeric_features), np.intp)
        for places, part in map_blocks(
            lambda b: (b.values >= self.least).sum(axis=1), data, columns, task
        ):
            counts[places] = part
        return columns[counts < (self.rows or needed)]
