import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import immanqt
from immanqt import InputError
from tests import oracle


def scores(x, y, measures):
    return immanqt.rank(x, y, measures=measures, bins=4).parts[0].scores


def impurity(labels):
    return 1 - np.sum(np.square(np.bincount(labels) / len(labels)))


@given(st.integers(0, 10_000))
def test_statistics_match_scipy(seed):
    x, y = oracle.random_table(seed, features=3, gaps=0.15 * (seed % 2))
    found = scores(x, y, "CHI2,GINI,ANOVA,CORR,SPEARMAN")
    for at, column in enumerate(x.T):
        v, c = column[column == column], y[column == column]
        states = np.array(oracle.width_states(v, 4))
        expected = [
            stats.chi2_contingency(pd.crosstab(states, c), correction=False).statistic,
            impurity(c) - np.mean([impurity(c[states == state]) for state in states]),
            stats.f_oneway(*(v[c == name] for name in set(c))).statistic,
            stats.pearsonr(v, c).statistic,
            stats.spearmanr(v, c).statistic,
        ]
        assert [s[at] for s in found.values()] == pytest.approx(
            np.multiply(expected, len(v) / 40), abs=1e-9
        )


def test_correlation_with_classes():
    x = np.c_[[1, 1, 5, 5]]
    assert (
        scores(x, list("bbaa"), "CORR")["CORR"]
        == scores(x[::-1], list("aabb"), "CORR")["CORR"]
        == -1
    )
    assert scores(x, list("bbaa"), "ANOVA")["ANOVA"] == np.inf
    with pytest.raises(InputError, match="two classes"):
        scores(x, list("abcc"), "CORR")


def slow_relieff(columns, nominal, y):
    def difference(column, kinds, a, b):
        u, v = column[a], column[b]
        if kinds:
            return 1 - 1 / kinds if u != u or v != v else float(u != v)
        u, v = ((w - np.nanmin(column)) / (np.nanmax(column) - np.nanmin(column)) for w in (u, v))
        known = [w for w in (u, v) if w == w]
        return abs(u - v) if len(known) == 2 else max(known[0], 1 - known[0]) if known else 1

    weights = np.zeros(len(columns))
    for a in range(len(y)):
        for name in set(y):
            others = [b for b in range(len(y)) if b != a and y[b] == name]
            rows = [
                [difference(*pair, a, b) for pair in zip(columns, nominal, strict=True)]
                for b in others
            ]
            sign = -1 if name == y[a] else np.mean(y == name) / np.mean(y != y[a])
            weights += sign * np.mean(sorted(rows, key=sum)[:10], axis=0) if rows else 0
    return weights / len(y)


@pytest.mark.parametrize("seed", range(4))
def test_relieff_follows_its_definition(seed, monkeypatch):
    if seed > 1:
        monkeypatch.setattr("immanqt.core.measures.relief._SQUARE_ROWS", 0)
    x, y = oracle.random_table(seed, rows=45, features=7, gaps=0.1 * (seed % 2))
    y[0] = 9  # a class of one row has no hit
    frame = pd.DataFrame(x).add_prefix("f").astype({"f2": "category"})
    nominal = [frame["f2"].nunique() * (at == 2) for at in range(7)]
    assert scores(frame, y, "RELIEFF")["RELIEFF"] == pytest.approx(slow_relieff(x.T, nominal, y))


def test_relieff_finds_an_interaction():
    x = np.random.default_rng(0).integers(2, size=(200, 6))
    assert set(immanqt.rank(x, x[:, 2] ^ x[:, 4], measures="RELIEFF", best=2).features) == {
        "X3",
        "X5",
    }


def test_relieff_samples_a_long_table_and_says_so(monkeypatch):
    monkeypatch.setattr("immanqt.core.measures.relief.SAMPLED_ROWS", 200)
    x = np.random.default_rng(0).random((10_001, 5))
    ranking = immanqt.rank(x, (x[:, 1] > 0.5) ^ (x[:, 3] > 0.5), measures="RELIEFF", best=2)
    assert set(ranking.features) == {"X2", "X4"}
    assert any("drawn at random" in str(notice) for notice in ranking.notices)


def test_relieff_of_bits_and_many_rows_follows_its_definition():
    rng = np.random.default_rng(0)
    x, y = rng.random((150, 4)), rng.integers(2, size=150)
    x[:, 1] = 5 + 2 * (x[:, 1] > 0.7)
    assert scores(x, y, "RELIEFF")["RELIEFF"] == pytest.approx(slow_relieff(x.T, [0] * 4, y))
