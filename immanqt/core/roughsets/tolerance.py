"""The similarity relation: numbers are alike within a share of the feature's range.

It is not transitive, so rows are compared in pairs, a tile at a time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.block import Block, map_blocks
from immanqt.core.dataset import Dataset
from immanqt.core.roughsets.relation import Boundary, Relation, even_sample
from immanqt.core.task import BLOCK_CELLS, Task, spans

_FAR = 4.0  # beyond any tolerance
_ROUNDING = 1e-9  # a difference of just the tolerance stays within it
_TILE = 128
_REMEMBERED = 32  # boundaries
_SPLIT_CANDIDATES = 32  # how many features are tried as the one to split by


def scaled_table(data: Dataset, columns: Ints, task: Task) -> Floats:
    """(features, rows): numbers from 0 to 1, categories `_FAR` apart, and gaps at −`_FAR`.

    So a category is alike only to itself, and a gap only to a gap. A constant number is 0.
    """

    def scaled(block: Block) -> Floats:
        return np.nan_to_num(block.values * _FAR if block.nominal else block.unit, nan=-_FAR)

    values = np.empty((len(columns), data.rows))
    for places, part in map_blocks(scaled, data, columns, task):
        values[places] = part
    return values


@dataclass(frozen=True, eq=False)
class Tolerance(Relation):
    """Two rows are alike if |a − b| ≤ `tolerance` in every feature of `scaled_table`'s `values`."""

    values: Floats
    tolerance: float

    @property
    def width(self) -> int:
        return len(self.values)

    @property
    def start(self) -> Boundary:
        return Neighbours(self, np.zeros(0, np.intp), np.arange(self.rows))

    @property
    def _limit(self) -> float:
        return self.tolerance * (1 + _ROUNDING)

    def apart(self, first: Ints, second: Ints) -> Mask:
        return (np.abs(self.values[:, first] - self.values[:, second]) > self._limit).T

    @cached_property
    def known(self) -> dict[frozenset[int], Ints]:
        return {}

    def suffices(self, boundary: Boundary) -> bool:
        """One decidable row with a rival says no, and a few rows usually hold one."""
        assert isinstance(boundary, Neighbours)
        if self.share == 1 and len(boundary.among) > _TILE**2 // 8 and boundary.features.size:
            rows = boundary.among[self.decidable[boundary.among]]
            some = rows[even_sample(len(rows), _TILE)]
            if self.with_rivals(boundary.features, some, boundary.among).size:
                return False
        return super().suffices(boundary)

    def alike(self, feature: int, row: int, others: Ints) -> Mask:
        values = self.values[feature]
        return np.asarray(np.abs(values[others] - values[row]) <= self._limit)

    def upper(self, features: Sequence[int]) -> Ints:
        mixed, chosen = self.start.refined(features).rows, np.array(features, np.intp)
        own = (self.classes.codes[mixed] == k for k in range(self.classes.count))
        near = [len(self.with_rivals(chosen, mixed[~mask], mixed[mask])) for mask in own]
        return np.asarray(self.classes.sizes + near)

    def with_rivals(self, features: Ints, rows: Ints, among: Ints) -> Ints:
        """Those of the rows that have a rival among the others.

        The rows are halved again and again, as in a k-d tree, and each part keeps only those
        of the others that are within its reach. A row is compared only until it has a rival.
        """
        found, parts = np.zeros(self.rows, bool), [(rows, among)]
        while parts:
            rows, among = parts.pop()
            if halves := self._halves(features, rows, among):
                parts += halves
                continue
            for span in spans(len(rows), 1, 4 * _TILE):
                waiting, begin = rows[span], 0
                while waiting.size and begin < len(among):
                    step = min(max(4 * begin, 16), max(BLOCK_CELLS // len(waiting), 1))
                    found[self.rivals(features, waiting, among[begin : begin + step])[0]] = True
                    waiting, begin = waiting[~found[waiting]], begin + step
        return np.flatnonzero(found)

    def _halves(self, features: Ints, rows: Ints, among: Ints) -> list[tuple[Ints, Ints]]:
        """Split along the feature that varies most, unless that would save little."""
        if len(rows) <= _TILE or len(rows) * len(among) <= BLOCK_CELLS or not features.size:
            return []
        self.task.check()
        sample = self.values[
            features[:_SPLIT_CANDIDATES, None], rows[even_sample(len(rows), _TILE)]
        ]
        deviations = sample.std(axis=1)
        widest = deviations.argmax()
        if deviations[widest] <= self._limit / 4 + _ROUNDING:
            return []
        values, reach = self.values[features[widest]], self._limit + _ROUNDING
        own, others = values[rows], values[among]
        low = own <= sample[widest].mean()
        return [
            (rows[low], among[others <= own[low].max() + reach]),
            (rows[~low], among[others >= own[~low].min() - reach]),
        ]

    def rivals(self, features: Ints, rows: Ints, among: Ints) -> tuple[Ints, Ints]:
        """Every alike pair of unlike classes: as a grid while there are many, then as a list."""
        self.task.check()
        alike = self.classes.codes[rows, None] != self.classes.codes[among]
        done = 0
        while done < len(features) and np.count_nonzero(alike) > alike.size // 16:
            self.task.check()
            values = self.values[features[done]]
            gaps = values[rows, None] - values[among]
            alike &= np.abs(gaps, out=gaps) <= self._limit
            done += 1
        down, across = np.divmod(np.flatnonzero(alike), len(among))
        first, second = rows[down], among[across]
        while done < len(features) and first.size:
            self.task.check()
            some = features[done : done + 1 + 4096 // len(first), None]
            gaps = self.values[some, first] - self.values[some, second]
            kept = (np.abs(gaps) <= self._limit).all(axis=0)
            first, second, done = first[kept], second[kept], done + len(some)
        return first, second


@dataclass(frozen=True, eq=False)
class Neighbours(Boundary):
    """The relation is symmetric, so the rows' rivals are among the rows themselves."""

    relation: Tolerance
    features: Ints
    among: Ints  # a boundary of fewer features

    @cached_property
    def rows(self) -> Ints:  # type: ignore[override]
        """Found only when they are asked for, and once for each set of features."""
        known, key = self.relation.known, frozenset(self.features.tolist())
        if key not in known:
            if len(known) >= _REMEMBERED:
                del known[next(iter(known))]
            rivals = partial(self.relation.with_rivals, self.features, self.among)
            known[key] = rivals(self.among) if key else self.among
        return known[key]

    def refined(self, features: Sequence[int]) -> "Neighbours":
        if not len(features):
            return self
        among = vars(self).get("rows", self.among)
        return Neighbours(self.relation, np.concatenate([features, self.features]), among)

    def pairs(self, wanted: Mask, most: int) -> tuple[Ints, Ints]:
        rows = self.rows[wanted[self.rows]]
        rows = rows[even_sample(len(rows), max(8, 8 * BLOCK_CELLS // len(self.rows)))]
        first, second = self.relation.rivals(self.features, rows, self.rows)
        sample = even_sample(len(first), most)
        return first[sample], second[sample]
