import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import immanqt
from immanqt.core.block import Block
from immanqt.core.evidence.contrast import Contrast
from immanqt.core.evidence.moderation import Prior
from immanqt.core.evidence.scores import normal_scores
from immanqt.core.evidence.tails import (
    log_chi2_tail,
    log_f_tail,
    normal_quantiles,
    tabulated_log_f_tail,
)
from tests import oracle
from tests.scenarios import sequenced


@given(st.floats(1e-3, 100), st.integers(1, 40), st.integers(1, 200_000))
def test_the_f_tail(f, df1, df2):
    expected = stats.f.logsf(f, df1, df2)
    found = log_f_tail(np.array([f * df1]), np.array([float(df2)]), df1, df2)[0]
    assert found == pytest.approx(expected, rel=1e-6, abs=1e-8) if expected > -600 else found < -600


@given(st.floats(1e-3, 1000), st.integers(1, 2000))
def test_the_chi_squared_tail(statistic, df):
    expected = stats.chi2.logsf(statistic, df)
    assert log_chi2_tail(np.array([statistic]), df)[0] == pytest.approx(expected, 1e-4, 1e-4)


def test_a_tail_past_the_least_float_is_still_exact():
    expected = stats.norm.logsf(100) + np.log(2)
    assert log_chi2_tail(np.array([1e4]), 1)[0] == pytest.approx(expected, rel=1e-5)


def test_normal_quantiles():
    shares = np.r_[np.geomspace(1e-9, 0.5, 99), 0.9, 0.999]
    assert normal_quantiles(shares) == pytest.approx(stats.norm.ppf(shares), abs=1e-5)


def literal_scores(x):
    z = stats.norm.ppf((np.arange(len(x)) + 0.5) / len(x))
    return np.array([z[np.sort(x) == value].mean() for value in x]) / z.std()


def literal_evidence(x, y):
    """The definition in the manual, for classes."""
    x, y = x[~np.isnan(x)], y[~np.isnan(x)]
    n, k, distinct = len(x), len(set(y)), len(set(x))
    if distinct < 2:
        return 0

    def between(v):
        return sum(np.sum(y == c) * (v[y == c].mean() - v.mean()) ** 2 for c in set(y))

    def p(r2):
        return stats.f.sf(r2 / (k - 1) / ((1 - r2) / (n - k)), k - 1, n - k)

    z = literal_scores(x)
    counts = stats.contingency.crosstab(np.floor(4 * (stats.rankdata(x) - 0.5) / n), y).count
    g, _, df, _ = stats.chi2_contingency(counts, correction=False, lambda_="log-likelihood")
    g /= 1 + np.prod([n * np.sum(1 / counts.sum(axis)) - 1 for axis in (0, 1)]) / (6 * n * df)
    chi2 = stats.chi2_contingency(counts, correction=False)[0] * (n - 1) / n
    table = stats.chi2.sf(min(g, chi2), df)
    raw = p(between(x) / n / x.var()) if stats.kurtosis(x, fisher=False) <= 4 else 1
    spread = p(between(abs(z)) / n / abs(z).var()) if 2 * distinct > n else 1
    if distinct < 5 and 2 * distinct <= n:
        raw = spread = table
    return np.log2(0.5 / p(between(z) / n) + 0.25 / raw + 0.1 / spread + 0.15 / table)


@pytest.mark.parametrize("seed", range(6))
def test_evidence_is_its_definition(seed):
    x, y = oracle.random_table(seed, rows=50)
    x = np.c_[x, x[:, 0] + y, np.exp(x[:, 1] * (1 + y)), x[:, 2] > y / 2]
    found = immanqt.rank(x, y, measures="EV").parts[0].scores["EV"]
    assert found == pytest.approx([literal_evidence(each, y) for each in x.T], abs=1e-3)


def test_normal_scores_with_ties_and_gaps():
    x = np.array([3, np.nan, 1, 3, 7, 3, np.nan, 0])
    z = normal_scores(Block.of(x[None]))[0][0]
    assert z[~np.isnan(x)] == pytest.approx(literal_scores(x[~np.isnan(x)]), abs=1e-5)


def test_within_pairs_it_is_the_paired_t_test():
    x, classes = np.random.default_rng(0).normal(size=(5, 12)), np.arange(12) % 2
    found = Contrast.of(np.eye(2)[classes], True, np.arange(12) // 2).test(x, None).log_p[:, 0]
    assert np.exp(found) == pytest.approx(stats.ttest_rel(x[:, ::2], x[:, 1::2], axis=1).pvalue)


@pytest.mark.parametrize("scale", [1e-300, -1, 1e300])
def test_evidence_does_not_depend_on_the_unit(scale):
    x, y = oracle.random_table(1, rows=40, gaps=0)
    x = np.c_[x[:, 0] + np.arange(40) / 1e3 + y]
    one, other = (immanqt.rank(v, y).to_frame() for v in (x, x * scale))
    assert other.EV[0] == pytest.approx(one.EV[0])
    assert other.difference[0] == pytest.approx(one.difference[0] * abs(scale))


@given(st.integers(1, 60), st.integers(1, 200_000), st.integers(0, 99))
def test_the_tabulated_tail_is_the_exact_one(df1, df2, seed):
    explained = df1 * np.exp(np.random.default_rng(seed).uniform(-12, 9, 300))
    given = explained, np.array(float(df2)), df1, df2
    assert tabulated_log_f_tail(*given) == pytest.approx(log_f_tail(*given), rel=1e-9, abs=2e-9)


@pytest.mark.parametrize("df2", range(1, 8))
def test_the_tabulated_tail_of_a_perfect_fit_is_the_exact_one(df2):
    given = np.ones(3), np.array([0, 1.05e-15, 1e-13]), 1, df2
    assert tabulated_log_f_tail(*given) == pytest.approx(log_f_tail(*given), rel=1e-9)


def test_the_prior_recovers_how_alike_the_variances_are():
    rng = np.random.default_rng(0)
    means = rng.uniform(0, 10, 20_000)
    variances = np.exp(-means / 5) * 6.5 / rng.chisquare(6.5, 20_000)
    seen = variances * rng.chisquare(4, 20_000) / 4
    prior = Prior.fit(means, np.log(seen)[:, None], np.array([4]))
    assert prior.worth.tolist() == [6]
    usual = prior.squares(np.array([2.0, 8.0]), np.zeros(2))[:, 0] / 6
    assert usual == pytest.approx(np.exp([-0.4, -1.6]), rel=0.1)


def test_three_samples_a_class_find_changed_genes_and_no_others():
    frame, true = sequenced(0, patients=6, replicates=1)
    ranking = immanqt.rank(frame, normalize="counts").to_frame()
    found = set(ranking["feature"][ranking["q"] <= 0.05])
    assert len(found & true) >= 20
    assert len(found - true) <= 2


@pytest.mark.parametrize("rows", [4, 6, 10])
@pytest.mark.parametrize("unlike", [0, 0.3, 5])
def test_borrowed_variances_find_nothing_in_noise(rows, unlike):
    rng = np.random.default_rng(rows)
    tables = rng.normal(size=(20, rows, 600)) * rng.lognormal(0, unlike, 600)
    least = [immanqt.rank(x, np.arange(rows) % 2).to_frame()["q"].min() for x in tables]
    assert np.sum(np.array(least) <= 0.05) <= 3
