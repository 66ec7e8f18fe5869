import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import immanqt
from immanqt import InputError
from immanqt.charts.render import render
from immanqt.charts.theme import LIGHT
from tests import oracle

seeds = st.integers(0, 10_000)


def on_present(measure, x, *others):
    """A measure over the rows where x is present, times their share."""
    rows = [row for row in zip(x, *others, strict=True) if row[0] is not None]
    return measure(*zip(*rows, strict=True)) * len(rows) / len(x)


def conditional(x, y, z):
    return oracle.gain(list(zip(x, z, strict=True)), y) - oracle.gain(z, y)


def symmetric(x, y):
    return 2 * oracle.gain(x, y) / (oracle.entropy(x) + oracle.entropy(y))


def table(seed):
    x, y = oracle.random_table(seed, rows=30, features=14, gaps=0.1 * (seed % 2))
    x[:, 5] = x[:, 0]
    return x, y, [oracle.width_states(column, 3) for column in x.T]


def places(result):
    return [int(name[1:]) - 1 for name in result.features]


@given(seeds, st.sampled_from(["mrmr", "jmi", "cmim"]))
def test_greedy_methods_follow_their_rules(seed, method):
    x, y, states = table(seed)
    relevance, chosen = [on_present(oracle.gain, s, y) for s in states], []

    def merit(at):
        if not chosen:
            return relevance[at]
        if method == "mrmr":
            return relevance[at] - np.mean([oracle.gain(states[at], states[z]) for z in chosen])
        given = [on_present(conditional, states[at], y, states[z]) for z in chosen]
        return (
            min(relevance[at], *given)
            if method == "cmim"
            else sum(given) + sum(relevance[z] for z in chosen)
        )

    scores = []
    for _ in range(6):
        best = max(
            (at for at in range(14) if at not in chosen), key=lambda at: round(merit(at), 10)
        )
        scores.append(merit(best))
        chosen.append(best)
    result = immanqt.select(x, y, method=method, bins=3, k=6)
    assert places(result) == chosen
    assert result.picks.scores == pytest.approx(scores, abs=1e-9)
    assert result.picks.redundancy[1] == pytest.approx(
        oracle.gain(*(states[at] for at in chosen[:2])), abs=1e-9
    )


@pytest.mark.parametrize("method", ["mrmr", "jmi", "cmim"])
def test_sweeps_choose_what_pairs_counted_one_by_one_do(method, monkeypatch):
    x, y = oracle.random_table(3, rows=300, features=80, gaps=0.02)
    swept = immanqt.select(x, y, method=method, bins=3, k=30)
    monkeypatch.setattr("immanqt.core.subsets.pairs.MOST_STATES", 0)
    counted = immanqt.select(x, y, method=method, bins=3, k=30)
    assert swept.features == counted.features
    assert swept.picks.scores == pytest.approx(counted.picks.scores)


@given(seeds)
def test_fcbf_follows_its_rule(seed):
    x, y, states = table(seed)
    relevance, kept = [round(on_present(symmetric, s, y), 10) for s in states], []
    for at in sorted(range(14), key=lambda at: -relevance[at]):
        if all(round(symmetric(states[at], states[z]), 10) < relevance[at] for z in kept):
            kept.append(at)
    assert places(immanqt.select(x, y, method="fcbf", bins=3)) == kept


@pytest.mark.parametrize(
    ("kind", "gaps"), [("pearson", 0), ("pearson", 0.02), ("pearson", 0.1), ("spearman", 0)]
)
def test_the_correlation_filter_follows_its_rule(kind, gaps):
    x, _ = oracle.random_table(1, rows=25, features=700, gaps=gaps)
    size, kept, dropped = pd.DataFrame(x).corr(kind).abs().to_numpy(), [], {}
    for at in places(immanqt.rank(x)):
        if kept and size[at, kept].max() > 0.6 + 1e-12:
            dropped[f"X{at + 1}"] = size[at, kept].max()
        else:
            kept.append(at)
    settings = {"method": "uncorrelated", "max_correlation": 0.6, "correlation": kind}
    result = immanqt.select(x, **settings)
    assert places(result) == kept
    names, replacers, likeness = result.dropped.columns.values()
    assert dict(zip(names, likeness, strict=True)) == pytest.approx(dropped)
    assert [
        size[int(a[1:]) - 1, int(b[1:]) - 1] for a, b in zip(names, replacers, strict=True)
    ] == pytest.approx(likeness)
    assert places(immanqt.select(x, k=7, **settings)) == kept[:7]


def test_a_copy_comes_last_or_is_named():
    frame = pd.DataFrame({"a": [0, 0, 1, 1], "a2": [0, 0, 1, 1], "b": [0, 1, 0, 1]})
    assert immanqt.select(frame, list("PQRS"), method="mrmr").features == ["a", "b", "a2"]
    result = immanqt.select(frame, method="uncorrelated")
    assert result.to_frame()[["feature", "replaces"]].to_numpy().tolist() == [
        ["a", "a2"],
        ["b", ""],
    ]
    for offer in result.charts().values():
        assert render(offer.make(0), 400, 300, 1, LIGHT).pixels.std() > 0


@pytest.mark.parametrize("method", ["mrmr", "jmi", "cmim", "fcbf"])
def test_gaps_alone_get_no_feature_picked(method):
    rng = np.random.default_rng(0)
    y = np.arange(400) % 2
    x = rng.normal(size=(400, 4)) + y[:, None] * [0, 1, 1, 1]
    x[(y == 1) & (rng.random(400) < 0.9), 0] = np.nan
    assert "X1" not in immanqt.select(x, y, method=method, bins=3, k=3).features


def test_too_many_states_are_refused():
    with pytest.raises(InputError, match="fewer bins"):
        immanqt.select(np.c_[0:3000, 0:3000], np.arange(3000) % 2, method="mrmr", bins="raw")
