from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import inf, log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from immanqt.core.binning.codes import cut_matrix
from immanqt.core.binning.schemes import parse_scheme
from tests import oracle


def candidates(pairs):
    return [(a + b) / 2 for a, b in pairwise(sorted({x for x, _ in pairs}))]


def slow_caim(pairs):
    def caim(cuts):
        parts = [
            [y for x, y in pairs if a < x <= b] for a, b in pairwise([-inf, *sorted(cuts), inf])
        ]
        return sum(Fraction(max(Counter(p).values()) ** 2, len(p)) for p in parts) / len(parts)

    cuts, best = [], 0
    while free := [cut for cut in candidates(pairs) if cut not in cuts]:
        cut = max(free, key=lambda cut: caim([*cuts, cut]))
        if caim([*cuts, cut]) <= best and len(cuts) + 1 >= len({y for _, y in pairs}):
            break
        cuts.append(cut)
        best = caim(cuts)
    return sorted(cuts)


def slow_mdl(pairs, weka):
    def gain(cut):
        return round(oracle.gain([x > cut for x, _ in pairs], [y for _, y in pairs]), 11)

    def charge(part):
        return len({y for _, y in part}) * oracle.entropy(y for _, y in part)

    if not (free := candidates(pairs)):
        return []
    cut = max(free, key=gain)
    left, right = [p for p in pairs if p[0] <= cut], [p for p in pairs if p[0] > cut]
    cost = log2(len(free) if weka else len(pairs) - 1) + log2(3 ** len({y for _, y in pairs}) - 2)
    if gain(cut) <= max(cost - charge(pairs) + charge(left) + charge(right), 0) / len(pairs):
        return []
    return [*slow_mdl(left, weka), cut, *slow_mdl(right, weka)]


def fast(scheme, y, *columns):
    matrix = cut_matrix(oracle.block(*columns), parse_scheme(scheme), np.array(y))
    return [row[row != inf].tolist() for row in matrix]


@given(st.integers(0, 10_000), st.integers(2, 5), st.sampled_from(["caim", "mdl", "mdl-weka"]))
def test_cuts_follow_their_definitions(seed, classes, scheme):
    x, y = oracle.random_table(seed, rows=36, features=6, gaps=0.2 * (seed % 2), classes=classes)
    x[:, 0] += 3 * y
    x[:, 3] = (np.nan, 7)[seed % 2]
    y[: seed % 3] = -1
    for column, found in zip(x.T, fast(scheme, y, *x.T), strict=True):
        pairs = [
            (v, c) for v, c in zip(column.tolist(), y.tolist(), strict=True) if v == v and c >= 0
        ]
        expected = slow_caim(pairs) if scheme == "caim" else slow_mdl(pairs, scheme == "mdl-weka")
        assert found == pytest.approx(expected)


@given(st.permutations(range(8)))
def test_mdl_never_cuts_between_equal_values(order):
    x, y = np.repeat([1, 2], 4), np.array([0, 0, 1, 1] * 2)
    assert fast("mdl", y[order], x[order]) == [[]]
