"""A few features at a time: the unit of work of every per-feature computation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, Mask, ratio, unbuffered
from immanqt.core.dataset import Dataset
from immanqt.core.summary import Summary, summarise
from immanqt.core.task import BLOCK_CELLS, Task, spans

R = TypeVar("R")

_LARGEST = np.finfo(float).max


class Runs(NamedTuple):
    """Runs of equal values in a block's `sorted`: each one's feature, first place and length.

    A feature's gaps are one last run.
    """

    feature: Ints
    first: Ints
    length: Ints

    def spread(self, values: Array) -> Array:
        """A value for each run → (features, rows) that follow `sorted`."""
        return values.repeat(self.length).reshape(self.feature[-1] + 1, -1)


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
        with unbuffered(self.rows):
            values: Floats = self.rescaled.values - self.rescaled.summary.low[:, None]
            if self.has_gaps:
                np.fmax(values, 0, out=values)
            values -= ratio(np.einsum("ij->i", values), self.present)[:, None]
            values *= ratio(1, self.span)[:, None]
        if self.has_gaps:
            values[np.isnan(self.values)] = 0
        return values

    @cached_property
    def sorted(self) -> Floats:
        """Each feature's values in rising order, gaps last."""
        values = np.array(self.values, order="C")
        values.sort(axis=1)
        return values

    @cached_property
    def places(self) -> Ints:
        """Where each value of `sorted`, which is found on the way, lies in the flattened block.

        Each value gives its last bits to its place. Sorting those is three times as quick as
        `argsort`, which only mends the features whose order hung on the lost bits.
        """
        values = np.ascontiguousarray(self.values)
        last_bits = (1 << values.size.bit_length()) - 1
        keys = (np.fmin(values, _LARGEST) if self.has_gaps else values).view(np.int64) & ~last_bits
        keys |= np.arange(values.size).reshape(values.shape)
        keys.view(float).sort(axis=1)
        keys &= last_bits
        ordered = values.take(keys, mode="wrap")
        falls = ordered.ravel()[1:] < ordered.ravel()[:-1]
        falls[self.rows - 1 :: self.rows] = False  # from one feature to the next
        unsure = self.summary.high > _LARGEST / 2  # so near the key of a gap
        unsure[np.flatnonzero(falls) // self.rows] = True
        if unsure.any():
            mended = ordered[unsure].argsort(kind="stable")
            for part in (keys, ordered):
                part[unsure] = np.take_along_axis(part[unsure], mended, axis=1)
        vars(self)["sorted"] = ordered
        return np.asarray(keys, np.intp)

    @cached_property
    def order(self) -> Ints:
        """The rows in the order of `sorted`."""
        return self.places - self.rows * np.arange(len(self.values))[:, None]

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
        steps = self.boundaries.view(np.uint8).sum(axis=1, dtype=np.min_scalar_type(self.rows))
        return np.asarray(steps.astype(np.intp) + (self.present > 0))

    def runs(self, features: Ints | slice = slice(None)) -> Runs:
        """Of at least one feature, numbered from 0 as they are given."""
        present = self.present[features]
        starts = np.ones((len(present), self.rows), bool)
        starts[:, 1:] = self.boundaries[features]
        starts[np.arange(len(present)), present % self.rows] = True
        places = np.flatnonzero(starts)
        feature = places // self.rows
        return Runs(feature, places - feature * self.rows, np.diff(places, append=starts.size))


def unsorted(ordered: Array, places: Ints) -> Array:
    """(features, rows) that follow a block's `sorted`, put back at its `places`."""
    result = np.empty(ordered.shape, ordered.dtype)
    result.ravel()[places] = ordered
    return result


def block_of(data: Dataset, columns: Ints) -> Block:
    """These columns, at least one and all of one kind. Neighbouring columns are not copied."""
    first = int(columns[0])
    in_a_row = columns[-1] - first == len(columns) - 1 and (np.diff(columns) == 1).all()
    index = slice(first, first + len(columns)) if in_a_row else columns
    return Block(data.values[index], data.summary.take(index), bool(data.nominal[first]))


def map_blocks(
    function: Callable[[Block], R],
    data: Dataset,
    columns: Ints,
    task: Task,
    cells: int = 0,
    fewest: int = 1,
) -> list[tuple[Ints, R]]:
    """Apply function to blocks of the columns, and pair each result with its places in `columns`.

    `cells` is the working space that one feature needs, where that exceeds the row count. A block
    has the `fewest` features however long they are.
    """
    nominal = data.nominal[columns]
    places = [
        group[span]
        for group in (np.flatnonzero(~nominal), np.flatnonzero(nominal))
        for span in spans(len(group), max(min(data.rows, BLOCK_CELLS // fewest), cells))
    ]
    data.summary  # noqa: B018 - computed once, before the threads want it
    results = task.map(lambda place: function(block_of(data, columns[place])), places)
    return list(zip(places, results, strict=True))
