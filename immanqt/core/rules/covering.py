"""Sequential covering: for each class, add rules until its rows are covered.

A rule grows by the condition of greatest FOIL gain, and then loses each condition that it can do
without. Sets of rows are bits.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from immanqt.core.arrays import Array, Ints, Mask
from immanqt.core.task import Task

MOST_RULES = 200  # of a class
_RULE_BITS = 2.0
_CLEAR = 2.0  # times the cost of naming a condition
_CONDITION_BITS = 0.5  # a share of their full cost, since many conditions say nearly the same


def packed(rows: Mask) -> Array:
    """The last axis as the bits of 64-bit words."""
    words = np.zeros((*rows.shape[:-1], -(-rows.shape[-1] // 64) * 8), np.uint8)
    words[..., : -(-rows.shape[-1] // 8)] = np.packbits(rows, axis=-1)
    return words.view(np.uint64)


def _sizes(sets: Array) -> Ints:
    return np.bitwise_count(sets).sum(axis=-1, dtype=np.intp)  # type: ignore[no-any-return]


@dataclass(frozen=True, eq=False)
class Covering:
    """`held` is conditions × words. A `certain` rule holds for no row of another class."""

    held: Array
    certain: bool
    task: Task

    @cached_property
    def _down(self) -> Array:
        """Words × conditions, which sums faster."""
        return np.ascontiguousarray(self.held.T)

    def rules(self, wanted: Array, others: Array) -> list[list[int]]:
        """The conditions of each rule that covers some of the `wanted` rows."""
        found: list[list[int]] = []
        sets = np.stack([wanted, others])
        for _attempt in range(MOST_RULES):
            if not sets[0].any():
                break
            rule = self._pruned(self._grown(sets), sets)
            covered = sets & self._cover(rule)
            worth = self._worth(len(rule), _sizes(covered).tolist(), _sizes(sets).tolist())
            if not self.certain and worth <= 0:
                break
            if rule and worth > 0:
                found.append(rule)
            sets[0] &= ~covered[0]
        return self._needed(found, wanted)

    def _cover(self, rule: list[int]) -> Array:
        return np.bitwise_and.reduce(self.held[rule])  # type: ignore[no-any-return]

    def _grown(self, sets: Array) -> list[int]:
        rule: list[int] = []
        p, n = _sizes(sets).tolist()
        while n and len(self.held):
            self.task.check()
            counts = np.bitwise_count(sets[:, :, None] & self._down).sum(axis=1, dtype=float)
            ps, ns = counts
            gains = ps * np.log((ps + 1e-9) / (ps + ns + 1e-9) * ((p + n) / p))
            if self.certain:  # a condition that gains nothing may lead to one that does
                gains = np.where((ps > 0) & (ns < n), gains + 1e9, 0)
            if gains[best := int(gains.argmax())] < 1e-6:
                break
            rule.append(best)
            sets, p, n = sets & self.held[best], ps[best], ns[best]
        return rule

    def _pruned(self, rule: list[int], sets: Array) -> list[int]:
        left = _sizes(sets).tolist()
        covered = _sizes(sets & self._cover(rule)).tolist()
        while len(rule) > 1:
            shorter = [rule[:at] + rule[at + 1 :] for at in range(len(rule))]
            covers = np.bitwise_and.reduce(self.held[shorter], axis=1)
            sizes = _sizes(covers[:, None] & sets).tolist()
            worths = [
                -np.inf
                if self._matters(covered, wider)
                else self._worth(len(rule) - 1, wider, left)
                for wider in sizes
            ]
            if max(worths) < self._worth(len(rule), covered, left):
                break
            rule, covered = shorter[at := worths.index(max(worths))], sizes[at]
        return rule

    def _matters(self, covered: list[int], wider: list[int]) -> bool:
        """Whether a condition keeps out errors that are clearly no noise."""
        return _saved(covered, wider) > _CLEAR * math.log2(len(self.held))

    def _worth(self, length: int, covered: list[int], left: list[int]) -> float:
        """The bits that a rule saves in telling the class, less those that it takes to name.

        Each pair of counts is of wanted rows and of others.
        """
        p, n = covered
        if self.certain:
            return p / left[0] - 2 * n
        if p <= max(n, 1):  # it must be mostly right
            return -n - 1e9
        naming = _RULE_BITS + _CONDITION_BITS * math.log2(math.comb(len(self.held), length))
        return _saved(covered, left) - naming

    def _needed(self, rules: list[list[int]], wanted: Array) -> list[list[int]]:
        """Without those whose rows the others cover."""
        covers = np.array([self._cover(rule) & wanted for rule in rules])
        for at in reversed(range(len(rules))):
            own, covers[at] = covers[at].copy(), 0
            if (own & ~np.bitwise_or.reduce(covers)).any():
                covers[at] = own
        return [rule for rule, cover in zip(rules, covers, strict=True) if cover.any()]


def _saved(part: list[int], whole: list[int]) -> float:
    return _bits(*whole) - _bits(*part) - _bits(whole[0] - part[0], whole[1] - part[1])


def _bits(p: int, n: int) -> float:
    return sum(count * math.log2((p + n) / count) for count in (p, n) if count)
