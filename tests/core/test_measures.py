import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import immanqt
from immanqt.core.measures.distance import distance_entropy
from immanqt.core.measures.registry import MEASURES
from tests import oracle

seeds = st.integers(0, 10_000)


def scores(x, y=None, **settings):
    return immanqt.rank(x, y, max_missing=100, **settings).parts[0].scores


@given(seeds, st.sampled_from(["1", "2", "10", "n", "500", "q3", "q50"]), st.integers(2, 9))
def test_count_measures_follow_their_definitions(seed, scheme, classes):
    x, y = oracle.random_table(seed, rows=18, features=4, gaps=0.3 * (seed % 2), classes=classes)
    bins = 18 if scheme == "n" else int(scheme.lstrip("q"))
    cut = oracle.frequency_states if scheme[0] == "q" else oracle.width_states
    expected = [
        oracle.unsupervised(cut(column, bins), bins) | oracle.supervised(cut(column, bins), y, bins)
        for column in x.T
    ]
    found = scores(x, y, measures=list(expected[0]), bins=scheme)
    for key in expected[0]:
        assert found[f"{key}@{scheme}"] == pytest.approx([e[key] for e in expected], abs=1e-10), key


@given(seeds)
def test_degenerate_values(seed):
    x, _ = oracle.random_table(seed, features=3)
    found = scores(x, measures="DV,DVSE")
    for at, column in enumerate(x.T):
        d = len(set(oracle.present(column)))
        coarse, fine = (oracle.unsupervised(oracle.width_states(column, b), b) for b in (d, 40))
        assert found["DV"][at] == 40 - d
        assert found["DVSE"][at] == pytest.approx(d * coarse["SE"] / fine["SE"])


@pytest.mark.parametrize("rows", [2, 3, 50, 131, 777])
def test_distance_entropy_matches_the_direct_sum(rows):
    rng = np.random.default_rng(rows)
    x = oracle.random_table(rows, rows=rows, gaps=0.1 * (rows > 3))[0].T
    outlier = np.append(rng.random(rows - 1), 1e9)
    shapes = [*x, outlier, rng.lognormal(0, 3, rows), np.arange(rows), np.ones(rows)]
    expected = [oracle.distance_entropy(column) for column in shapes]
    assert distance_entropy(oracle.block(*shapes)) == pytest.approx(expected, rel=2e-9)


@pytest.mark.parametrize("scale", ["zscore", "centre", "raw"])
@pytest.mark.parametrize("shape", [(30, 8), (6, 20), (7, 7), (9, 2), (9, 1), (2, 5)])
def test_svd_entropy_matches_separate_decompositions(shape, scale):
    rng = np.random.default_rng(shape)
    x = rng.normal(size=shape) + rng.normal(size=(shape[0], 1)) + 1
    x[:, 0] *= 1e7  # outweighs all the others unless it is scaled
    a = x if scale == "raw" else (x - x.mean(0)) / (x.std(0) if scale == "zscore" else 1)
    expected = [
        oracle.svd_entropy(a) - oracle.svd_entropy(np.delete(a, j, 1)) for j in range(shape[1])
    ]
    found = scores(np.column_stack([x, np.ones(len(x))]), measures="SVDE", svd_scale=scale)["SVDE"]
    assert found[:-1] == pytest.approx(expected, abs=1e-9)
    assert np.isnan(found[-1])


@given(seeds)
def test_identities(seed):
    x, y = oracle.random_table(seed, rows=30, gaps=0)
    found = scores(x, y, measures="IG,dSE,MIDSE,SE")
    assert found["dSE@10"] == pytest.approx(found["IG@10"])
    assert found["MIDSE@10"] == pytest.approx(found["IG@10"])
    assert (found["IG@10"] >= 0).all()
    assert (found["IG@10"] <= np.minimum(found["SE@10"], np.log2(3)) + 1e-12).all()


def test_a_constant_scores_exactly_zero():
    x, y = oracle.random_table(1, rows=101, classes=7)
    x[:, 0] = 1e17
    keys = [m.key for m in MEASURES.values() if m.supervised] + ["SE", "gSE", "DVSE", "EDSE"]
    assert {float(s[0]) for s in scores(x, y, measures=keys, bins="10;q4;raw").values()} == {0}


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_rows_and_columns_changes_nothing(seed):
    x, y = oracle.random_table(seed)
    rng = np.random.default_rng(seed)
    rows, columns = rng.permutation(40), rng.permutation(9)
    before = scores(x, y, measures=list(MEASURES), bins="10;q4")
    after = scores(
        np.asfortranarray(x[rows][:, columns]), y[rows], measures=list(MEASURES), bins="10;q4"
    )
    for key, values in before.items():
        assert after[key] == pytest.approx(values[columns], abs=1e-10), key


def test_many_blocks_give_what_one_gives():
    x, y = oracle.random_table(5, rows=300, features=1000)
    whole = scores(x, y, measures="IG,SE,DV", bins="10;q4")
    for key, values in scores(x[:, 990:], y, measures="IG,SE,DV", bins="10;q4").items():
        assert whole[key][990:] == pytest.approx(values)


def test_extreme_values_score_like_ordinary_ones():
    x, y = oracle.random_table(2)
    plain = scores(x, y, measures=list(MEASURES))
    for unit in (2.0**1020, 2.0**-1000):
        for key, values in scores(x * unit, y, measures=list(MEASURES)).items():
            assert values == pytest.approx(plain[key], abs=1e-9), key


def test_a_narrow_majority_makes_the_differential_negative():
    found = scores(
        np.c_[[0] * 100 + [1, 2, 3]], ["A"] * 100 + ["B"] * 3, measures="dSE,MIDSE", bins=4
    )
    assert found["dSE@4"][0] == pytest.approx(-0.556327, abs=1e-6)
    assert found["MIDSE@4"][0] == pytest.approx(1)
