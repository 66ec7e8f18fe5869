"""The fast rough-set code against the literal definitions."""

import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from immanqt.core.binning.codes import encode_table
from immanqt.core.binning.schemes import parse_scheme
from immanqt.core.classes import Classes
from immanqt.core.counts import Codes
from immanqt.core.dataset import Dataset
from immanqt.core.roughsets import demands, equivalence, heuristics, reducts, shortest, tolerance
from immanqt.core.task import SILENT


class Case:
    """A random table with gaps, nominal features and contradictions, and its slow answers."""

    def __init__(self, seed):
        self.random = random = np.random.default_rng(seed)
        self.rows, self.width = int(random.integers(3, 30)), int(random.integers(1, 9))
        self.epsilon = [None, 0.0, None, 0.25, None, 0.4][seed % 6]
        levels = random.integers(1, 6, (self.width, 1))
        self.values = random.integers(0, levels + 1, (self.width, self.rows)).astype(float)
        self.values[:, 1:][random.random((self.width, self.rows - 1)) < 0.1] = np.nan
        self.nominal = random.random(self.width) < 0.3
        self.labels = np.append([0, 1, 2], random.integers(0, 3, self.rows - 3))
        self.classes = Classes(self.labels, ("a", "b", "c"))
        columns = np.arange(self.width)
        categories = {int(f): tuple("uvwxyz") for f in columns[self.nominal]}
        names = tuple(map(str, columns))
        data = Dataset("case", names, self.values, np.zeros(self.width, int), categories)
        self.codes = encode_table(data, columns, parse_scheme("raw"), None, SILENT)
        if self.epsilon is None:
            self.relation = equivalence.Equivalence(self.classes, SILENT, self.codes)
        else:
            scaled = tolerance.scaled_table(data, columns, SILENT)
            self.relation = tolerance.Tolerance(self.classes, SILENT, scaled, self.epsilon)
        self.same = np.array(
            [[[self._same(f, a, b) for b in row] for a in row] for f, row in enumerate(self.values)]
        )
        self.full = self.quality(range(self.width))

    def _same(self, feature, a, b):
        if math.isnan(a) or math.isnan(b):
            return math.isnan(a) and math.isnan(b)
        if self.nominal[feature] or self.epsilon is None:
            return a == b
        row = self.values[feature]
        return abs(a - b) <= self.epsilon * (np.nanmax(row) - np.nanmin(row))

    def alike(self, features):
        return self.same[list(features)].all(axis=0)

    def rivals(self, features):
        return self.alike(features) & (self.labels[:, None] != self.labels)

    def quality(self, features):
        return np.mean(~self.rivals(features).any(axis=1))

    def sufficient(self):
        subsets = (s for k in range(self.width + 1) for s in combinations(range(self.width), k))
        return [list(s) for s in subsets if self.quality(s) == self.full]


@pytest.fixture(params=range(60))
def case(request, monkeypatch):
    if request.param % 5 == 0:  # as on a table too large for one key, tile or sample
        monkeypatch.setattr(equivalence, "_KEYS", 64)
        monkeypatch.setattr(tolerance, "_TILE", 3)
        monkeypatch.setattr(tolerance, "BLOCK_CELLS", 7)
        monkeypatch.setattr(reducts, "_GREEDY_PAIRS", 2)
        monkeypatch.setattr(demands, "_NEW_DEMANDS", 1)
    return Case(request.param)


def test_approximations_and_pairs_follow_their_definitions(case):
    relation = case.relation
    assert relation.full_quality == case.full
    order = case.random.permutation(case.width).tolist()
    for size in range(case.width + 1):
        features = order[:size]
        near = [set(case.labels[row]) for row in case.alike(features)]
        assert relation.lower(features).tolist() == [near.count({k}) for k in range(3)]
        assert relation.upper(features).tolist() == [sum(k in s for s in near) for k in range(3)]
        assert relation.quality(features) == case.quality(features)
        if not relation.suffices(boundary := relation.start.refined(features)):
            pairs = sorted(zip(*boundary.pairs(relation.decidable, 10**6), strict=True))
            expected = np.argwhere(case.rivals(features) & relation.decidable[:, None])
            assert set(pairs) <= set(map(tuple, expected))
            assert case.epsilon is not None or len(set(pairs)) == len(expected)
    steps = [case.quality(order[: size + 1]) for size in range(case.width)]
    assert relation.qualities(order).tolist() == steps


def test_core_order_and_pruning_follow_their_definitions(case):
    assert reducts.core(case.relation) == sorted(set.intersection(*map(set, case.sufficient())))
    order = case.random.permutation(case.width).tolist()
    added = next(order[:k] for k in range(case.width + 1) if case.quality(order[:k]) == case.full)
    assert reducts.in_order(case.relation, order) == added
    kept = list(added)
    for feature in reversed(added):
        if case.quality(set(kept) - {feature}) == case.full:
            kept.remove(feature)
    assert reducts.pruned(case.relation, added) == kept
    greedy = reducts.greedy(case.relation)
    assert case.quality(greedy) == case.full
    assert all(case.quality(set(greedy) - {f}) < case.full for f in greedy)


@pytest.mark.parametrize("prices", [[1.0], [0.5, 1, 1.5, 4]])
def test_the_search_finds_the_cheapest_and_then_the_most_gain(case, prices):
    costs = case.random.choice(prices, case.width)
    gains = case.random.integers(0, 4, case.width) / 4
    found = shortest.shortest(case.relation, reducts.core(case.relation), costs, gains, 60, SILENT)
    best = min(case.sufficient(), key=lambda s: (costs[s].sum(), -gains[s].sum(), s))
    assert found.proven
    assert sorted(found.features) == best


@pytest.mark.parametrize("seed", range(12))
def test_the_search_beats_a_greedy_start_on_wider_tables(seed):
    random = np.random.default_rng(seed)
    states = random.integers(0, 3, (12, 24), np.uint8)
    classes = Classes(np.arange(24) % 2, ("a", "b"))
    relation = equivalence.Equivalence(classes, SILENT, Codes(states, 3))
    costs, gains = random.random(12) * (seed % 2) + 0.5, random.random(12)
    apart = (states[:, ::2, None] != states[:, None, 1::2]).reshape(12, -1)
    subsets = (list(s) for k in range(1, 9) for s in combinations(range(12), k))
    covers = [s for s in subsets if apart[s].any(axis=0).all()]
    found = shortest.shortest(relation, reducts.core(relation), costs, gains, 60, SILENT)
    assert sorted(found.features) == min(covers, key=lambda s: (costs[s].sum(), -gains[s].sum()))


def test_the_heuristic_terms_follow_their_definitions(case):
    def entropy(items):
        return -sum(n / case.rows * math.log2(n / case.rows) for n in Counter(items).values())

    merits = heuristics.merits(case.codes, case.classes, SILENT)
    for feature, states in enumerate(np.nan_to_num(case.values, nan=-1)):
        counts = [len(set(case.labels[states == state])) for state in states]
        gain = (
            entropy(states) + entropy(case.labels) - entropy(zip(states, case.labels, strict=True))
        )
        assert merits.relevance[feature] == pytest.approx(np.mean(np.exp(1 - np.array(counts))))
        assert merits.gain[feature] == pytest.approx(gain)
        assert merits.gain_ratio[feature] == pytest.approx(gain / (entropy(states) or 1))
    best = sorted(range(case.width), key=lambda f: -round(merits.relevance[f], 10))[:4]
    subsets = list(combinations(best, min(2, case.width)))
    expected = [sum(case.quality(s) for s in subsets if f in s) for f in range(case.width)]
    sums = heuristics.joint_relevance(case.relation, merits.relevance, 4, 2, SILENT)
    assert sums == pytest.approx(expected)


def test_both_cost_formulas():
    gain, costs = np.array([2.0]), np.array([8.0])
    assert heuristics.gain_for_cost(gain, costs, "tan", 0.5) == pytest.approx([0.5])
    assert heuristics.gain_for_cost(gain, costs, "nunez", 0.5) == pytest.approx([1])
