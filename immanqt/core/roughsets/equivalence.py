"""Pawlak's relation: rows are alike where their states are equal. No pair of rows is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from immanqt.core.arrays import Array, Ints, Mask
from immanqt.core.counts import Codes, tally
from immanqt.core.roughsets.relation import Boundary, Relation, even_sample
from immanqt.core.task import Task

_KEYS = 2**62


@dataclass(frozen=True, eq=False)
class Equivalence(Relation):
    """A gap is a state of its own."""

    codes: Codes

    @property
    def width(self) -> int:
        return len(self.codes.states)

    @cached_property
    def start(self) -> "Partition":
        rows = _stable_order(self.classes.codes, self.classes.count)
        return Partition(self.codes, self.classes.codes, self.task, rows, np.array([self.rows]))

    @cached_property
    def _by_row(self) -> Array:
        return np.ascontiguousarray(self.codes.states.T)

    def apart(self, first: Ints, second: Ints) -> Mask:
        return np.asarray(self._by_row.take(first, axis=0) != self._by_row.take(second, axis=0))

    def alike(self, feature: int, row: int, others: Ints) -> Mask:
        return np.asarray(self.codes.states[feature, others] == self.codes.states[feature, row])

    def upper(self, features: Sequence[int]) -> Ints:
        """The lower approximation, and all the rows of each mixed block that has the class."""
        mixed = self.start.refined(features)
        runs = mixed.runs()[:-1]
        owners = self.classes.codes[mixed.rows[runs]]
        shared = np.bincount(owners, mixed.sizes[mixed.blocks[runs]], self.classes.count)
        return self.lower(features) + shared.astype(np.intp)

    def quality(self, features: Sequence[int]) -> float:
        """By counting in place of sorting, where the features have few joint states."""
        radix = self.codes.size + 1
        if len(features) > 32 or radix ** len(features) * self.classes.count > 4 * self.rows:
            return super().quality(features)
        key = np.zeros(self.rows, np.intp)
        for feature in features:
            key *= radix
            key += self.codes.states[feature]
        joint = tally(key[None], radix ** len(features), self.classes.codes, self.classes.count)
        sizes = joint.sum(axis=0)
        return int(sizes[sizes == joint.max(axis=0)].sum()) / self.rows


@dataclass(frozen=True, eq=False)
class Partition(Boundary):
    """The blocks of alike rows that hold several classes. A block of one class is dropped.

    `rows` lists them block after block, each by class, and `sizes` is (blocks,). `labels` holds the
    class of every row of the table.
    """

    codes: Codes
    labels: Ints
    task: Task
    rows: Ints
    sizes: Ints

    @property
    def blocks(self) -> Ints:
        """Each row's block."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def runs(self) -> Ints:
        """Where each run of one class in one block begins, and where the last one ends."""
        return _edges(self.blocks * len(self.labels) + self.labels[self.rows])

    def refined(self, features: Sequence[int]) -> "Partition":
        """As many features as fit in one key are sorted at once."""
        part, done, radix = self, 0, self.codes.size + 1
        while done < len(features) and part.rows.size:
            self.task.check()
            key, bound, first = part.blocks, len(part.sizes), done
            room = _KEYS // (len(part.rows) * radix)
            while done < len(features) and (bound <= room or done == first):
                key *= radix
                key += self.codes.states[features[done]].take(part.rows).astype(np.intp)
                bound, done = bound * radix, done + 1
            part = part._split(key, bound)
        return part

    def _split(self, key: Ints, bound: int) -> "Partition":
        order = _stable_order(key, bound)
        rows, edges = self.rows.take(order), _edges(key.take(order))
        sizes = np.diff(edges)
        mixed = self.labels.take(rows.take(edges[:-1])) != self.labels.take(rows[edges[1:] - 1])
        return replace(self, rows=rows[np.repeat(mixed, sizes)], sizes=sizes[mixed])

    def pairs(self, wanted: Mask, most: int) -> tuple[Ints, Ints]:
        """The pairs are numbered, row by row, and only the sampled ones are made."""
        runs, blocks = self.runs(), self.blocks
        lengths = np.diff(runs)
        rivals = (self.sizes[blocks] - np.repeat(lengths, lengths)) * wanted[self.rows]
        ends = rivals.cumsum()
        numbers = even_sample(int(rivals.sum()), most)
        first = np.searchsorted(ends, numbers, side="right")
        run = np.searchsorted(runs, first, side="right") - 1
        second = (self.sizes.cumsum() - self.sizes)[blocks[first]] + ends[first] - 1 - numbers
        second += np.where(second >= runs[run], lengths[run], 0)  # step over the row's own class
        return self.rows[first], self.rows[second]


def _stable_order(key: Ints, bound: int) -> Ints:
    """A stable argsort of keys under `bound`. A plain sort of key and place is much quicker."""
    if bound * len(key) > _KEYS:
        return np.argsort(key, kind="stable")
    shift = (len(key) - 1).bit_length()
    packed = key << shift | np.arange(len(key))
    packed.sort()
    return packed & ((1 << shift) - 1)


def _edges(key: Ints) -> Ints:
    """Where each run of equal keys begins, and where the last one ends."""
    changes = np.ones(len(key) + 1, bool)
    changes[1:-1] = key[1:] != key[:-1]
    return np.flatnonzero(changes)
