"""A few features at a time: the unit of work of every per-feature computation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask, ratio
from immanqt.core.dataset import Dataset
from immanqt.core.summary import Summary, summarise
from immanqt.core.task import Task, spans

R = TypeVar("R")


@dataclass(frozen=True, eq=False)
class Block:
    """Some features, all numeric or all nominal, with what is derived from them cached.

    `values` is (features, rows), with NaN for a gap and category codes if `nominal`. What is
    derived has that shape, or (features,) if there is one number a feature.
    """

    values: Floats
    summary: Summary
    nominal: bool = False

    @staticmethod
    def of(values: Floats) -> "Block":
        return Block(values, summarise(values))

    def take(self, features: Ints | slice) -> "Block":
        return Block(self.values[features], self.summary.take(features), self.nominal)

    @property
    def rows(self) -> int:
        return int(self.values.shape[1])

    @cached_property
    def has_gaps(self) -> bool:
        return bool(self.summary.missing.any())

    @cached_property
    def present(self) -> Ints:
        return self.rows - self.summary.missing

    @property
    def rescaled(self) -> "Block":
        """The block with very large or small features scaled by a power of two, which is exact.

        Differences and reciprocals of its values neither overflow nor underflow.
        """
        return self._scaled or self

    @cached_property
    def _scaled(self) -> "Block | None":
        """None where no scaling is needed: caching `self` would keep the block alive."""
        size = self.summary.magnitude
        extreme = (size > 1e100) | ((size < 1e-100) & (size > 0))
        if not extreme.any():
            return None
        shift = np.where(extreme, -np.frexp(size)[1], 0)
        low, high = np.ldexp(self.summary.low, shift), np.ldexp(self.summary.high, shift)
        values = np.ldexp(self.values, shift[:, None])
        return Block(values, Summary(low, high, self.summary.missing))

    @cached_property
    def span(self) -> Floats:
        """The range of each feature of `rescaled`; 0 for a constant."""
        summary = self.rescaled.summary
        return np.where(self.summary.constant, 0.0, summary.high - summary.low)

    @cached_property
    def unit(self) -> Floats:
        """(x − min) / (max − min). A constant is 0, and a gap stays NaN."""
        shifted = self.rescaled.values - self.rescaled.summary.low[:, None]
        return shifted / np.where(self.span > 0, self.span, np.inf)[:, None]

    @cached_property
    def centred(self) -> Floats:
        """`unit` less each feature's mean. A gap is 0, as if it lay at the mean."""
        if not self.has_gaps:
            return np.asarray(self.unit - self.unit.mean(axis=1, keepdims=True))
        values = np.fmax(self.unit, 0)
        values -= ratio(values.sum(axis=1), self.present)[:, None]
        values[np.isnan(self.values)] = 0
        return values

    @cached_property
    def sorted(self) -> Floats:
        """Each feature's values in rising order, gaps last."""
        values = np.array(self.values, order="C")
        values.sort(axis=1)
        return values

    @cached_property
    def order(self) -> Ints:
        """The rows in the order of `sorted`."""
        values = np.ascontiguousarray(self.values)
        return np.argsort(
            np.fmin(values, np.inf) if self.has_gaps else values, axis=1
        )  # NaN is slow

    def mean(self) -> Floats:
        """Of the present values, without overflow; NaN if there are none."""
        total: Floats = np.nansum(self.values / np.maximum(self.present, 1)[:, None], axis=1)
        return np.clip(total, self.summary.low, self.summary.high)

    def median(self) -> Floats:
        """Of the present values; NaN if there are none."""
        middle = np.column_stack([(self.present - 1) // 2, self.present // 2])
        return np.asarray((np.take_along_axis(self.sorted, middle, axis=1) / 2).sum(axis=1))

    @cached_property
    def boundaries(self) -> Mask:
        """(features, rows − 1): whether `sorted` steps up after each place.

        It never does into a gap, or within a feature that is constant up to rounding error.
        """
        steps = self.sorted[:, 1:] > self.sorted[:, :-1]
        steps[self.summary.constant] = False
        return steps

    @cached_property
    def distinct(self) -> Ints:
        """The number of distinct present values: 1 for a constant, 0 if there are none."""
        counts: Ints = self.boundaries.sum(axis=1) + (self.present > 0)
        return counts


def block_of(data: Dataset, columns: Ints) -> Block:
    """These columns, at least one and all of one kind. Neighbouring columns are not copied."""
    first = int(columns[0])
    in_a_row = columns[-1] - first == len(columns) - 1 and (np.diff(columns) == 1).all()
    index = slice(first, first + len(columns)) if in_a_row else columns
    return Block(data.values[index], data.summary.take(index), bool(data.nominal[first]))


def map_blocks(
    function: Callable[[Block], R], data: Dataset, columns: Ints, task: Task, cells: int = 0
) -> list[tuple[Ints, R]]:
    """Apply function to blocks of the columns, and pair each result with its places in `columns`.

    `cells` is the working space that one feature needs, where that exceeds the row count.
    """
    nominal = data.nominal[columns]
    places = [
        group[span]
        for group in (np.flatnonzero(~nominal), np.flatnonzero(nominal))
        for span in spans(len(group), max(data.rows, cells))
    ]
    data.summary  # noqa: B018 - computed once, before the threads want it
    results = task.map(lambda place: function(block_of(data, columns[place])), places)
    return list(zip(places, results, strict=True))
