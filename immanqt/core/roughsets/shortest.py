"""The exact search for a reduct of least cost.

A pair of rivals is a demand: a reduct holds one of the features that tell the two apart. The
search is a branch and bound over the few demands met so far. A set that meets them all is tried
on the table, and if it fails, the pairs that it leaves are the next demands.

Sets of features are the bits of an integer, the lowest bit for the highest gain.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from time import monotonic
from typing import NamedTuple, TypeAlias

import numpy as np

from immanqt.core.arrays import Floats, Mask
from immanqt.core.ranking import best_first
from immanqt.core.roughsets.demands import as_bits, set_bits, unmet_demands
from immanqt.core.roughsets.reducts import greedy, pruned
from immanqt.core.roughsets.relation import Boundary, Relation
from immanqt.core.task import Task

_ROUNDING = 1e-10
_TIE_EFFORT = 4_000_000  # counted in demands looked at, not in time, so that runs agree

Demand: TypeAlias = tuple[int, float]  # its features, and the least cost among them
Branches: TypeAlias = Iterator["Branches"]


class Shortest(NamedTuple):
    features: list[int]  # the core first, then by falling gain
    proven: bool


class _Node(NamedTuple):
    chosen: int
    cost: float
    gain: float
    allowed: int


def shortest(
    relation: Relation,
    core: Sequence[int],
    costs: Floats,
    gains: Floats,
    seconds: float,
    task: Task,
) -> Shortest:
    """A reduct of least total cost, and among equals the one of greatest total gain.

    `costs`, which are positive, and `gains` are (features,). After `seconds` the best so far is
    given, at worst the greedy one, and is not `proven`. Gain is sought with a fixed effort, and
    `proven` says nothing of it.
    """
    began = monotonic()
    search = _Search(relation, core, costs, gains)

    def explore(ties: bool) -> bool:
        """Whether the whole tree was seen."""
        stack, reported = [search.root(ties)], -1.0
        while stack:
            if (branch := next(stack[-1], None)) is None:
                stack.pop()
                continue
            stack.append(branch)
            spent = monotonic() - began
            if spent >= seconds or (ties and search.effort > _TIE_EFFORT):
                return False
            if spent > reported + 0.02:
                task.report(spent / seconds)
                reported = spent
        return True

    proven = explore(ties=False)
    if proven:
        explore(ties=True)
    others = set(search.best) - set(core)
    order = search.order.tolist()
    return Shortest([f for group in (set(core), others) for f in order if f in group], proven)


class _Search:
    def __init__(
        self, relation: Relation, core: Sequence[int], costs: Floats, gains: Floats
    ) -> None:
        self.relation, self.core, self.base = relation, list(core), relation.start.refined(core)
        self.costs, self.gains = costs, gains
        self.order = best_first(gains)
        self.bit_costs: list[float] = costs[self.order].tolist()
        self.bit_gains: list[float] = gains[self.order].tolist()
        self.prices: list[float] = np.unique(costs).tolist()
        self.cheapest = lru_cache(1024)(self._cheapest)
        self.demands: list[Demand] = []
        self.ties, self.effort = False, 0
        self._set_best(greedy(relation, costs, gains, core))

    def root(self, ties: bool) -> Branches:
        """The tree of cheaper sets, or with `ties` that of equally cheap ones of more gain."""
        self.ties, self.effort = ties, 0
        self._set_best(self.best)
        self.demands.sort(key=lambda demand: demand[0].bit_count())
        cost, gain = self._cost_and_gain(self.core)
        return self._branches(_Node(0, cost, gain, (1 << len(self.order)) - 1), [], 0)

    def _branches(self, node: _Node, inherited: list[Demand], seen: int) -> Branches:
        """`inherited` are those of the first `seen` demands that the parent left unmet."""
        chosen, cost, gain, allowed = node
        inherited, seen = inherited + self.demands[seen:], len(self.demands)
        self.effort += (30 + len(inherited) // 4) * (1 + len(self.order) // 4096)
        if all(bits & chosen for bits, _ in inherited):
            if self._try_on_table(node):
                return
            inherited, seen = self.demands[seen:], len(self.demands)

        budget = self.limit - cost
        allowed &= self.cheapest(bisect_right(self.prices, budget))
        slots = int(min(budget / self.prices[0], len(self.order)))
        if slots <= 1:
            unmet, options = [], _meeting_all(inherited, chosen, allowed)
        else:
            unmet = [demand for demand in inherited if not demand[0] & chosen]
            options = _branch_options(unmet, allowed, budget)
            self.effort += 4 * len(unmet)
        while options:
            bit = options & -options
            at = bit.bit_length() - 1
            more_cost, more_gain = cost + self.bit_costs[at], gain + self.bit_gains[at]
            if self.ties:
                greatest = self.bit_gains[(allowed & -allowed).bit_length() - 1]
                if more_gain + (slots - 1) * greatest < self.best_gain - _ROUNDING:
                    return
            options, allowed = options ^ bit, allowed ^ bit
            if more_cost <= self.limit:
                yield self._branches(
                    _Node(chosen | bit, more_cost, more_gain, allowed), unmet, seen
                )
            unmet += [demand for demand in self.demands[seen:] if not demand[0] & chosen]
            seen = len(self.demands)

    def _try_on_table(self, node: _Node) -> bool:
        """Try a set that meets every demand so far. False if that brought new demands."""
        added = self.order[list(set_bits(node.chosen))].tolist()
        if node.cost + self.prices[0] > self.limit and not self._better(self.core + added):
            return True
        self.effort += 3000 + len(self.base.rows) * (1 + len(added) // 4)
        boundary = self.base.refined(added)
        if not self.relation.suffices(boundary):
            self._add_demands(boundary)
            return False
        if self._better(reduct := pruned(self.relation, self.core + added)):
            self._set_best(reduct)
        return True

    def _add_demands(self, boundary: Boundary) -> None:
        """Add the hardest of the demands that the boundary's pairs make."""
        hardest, cells = unmet_demands(self.relation, boundary)
        self.demands += {self._bits(row): float(self.costs[row].min()) for row in hardest}.items()
        self.effort += cells // 32

    def _better(self, features: list[int]) -> bool:
        cost, gain = self._cost_and_gain(features)
        if not math.isclose(cost, self.best_cost, rel_tol=_ROUNDING):
            return cost < self.best_cost
        if abs(gain - self.best_gain) > _ROUNDING:
            return gain > self.best_gain
        return sorted(features) < sorted(self.best)

    def _set_best(self, features: list[int]) -> None:
        self.best = features
        self.best_cost, self.best_gain = self._cost_and_gain(features)
        self.limit = self.best_cost * (1 + _ROUNDING if self.ties else 1 - _ROUNDING)

    def _cost_and_gain(self, features: list[int]) -> tuple[float, float]:
        return float(self.costs[features].sum()), float(self.gains[features].sum())

    def _cheapest(self, count: int) -> int:
        """The features whose cost is one of the `count` lowest prices."""
        return self._bits(self.costs <= self.prices[count - 1]) if count else 0

    def _bits(self, features: Mask) -> int:
        return as_bits(features[self.order])


def _meeting_all(demands: list[Demand], chosen: int, allowed: int) -> int:
    """The allowed features that meet, alone, every demand that the chosen ones do not."""
    for bits, _ in demands:
        if not bits & chosen and not (allowed := allowed & bits):
            break
    return allowed


def _branch_options(unmet: list[Demand], allowed: int, budget: float) -> int:
    """The fewest features that any one demand allows; none if the demands cost too much.

    Demands that share no feature must each be paid for.
    """
    left = sorted(((bits & allowed, cost) for bits, cost in unmet), key=lambda d: d[0].bit_count())
    taken = 0
    for bits, cost in left:
        if not bits & taken:
            taken, budget = taken | bits, budget - cost
            if budget < 0:
                return 0
    return left[0][0]
