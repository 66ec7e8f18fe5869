"""With nothing set, planted features come out and noise gives nothing."""

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import f_classif, f_regression

import immanqt
from immanqt.sklearn import Selector
from tests.scenarios import KINDS, planted

SEEDS = range(20)


def places(result):
    return [int(name[1:]) - 1 for name in result.features]


def findings(result):
    return int((result.to_frame().q <= 0.05).sum())


def noise(rows=60, features=300, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, features)), np.arange(rows) % 2


def said(result):
    return " ".join(map(str, [*result.headline(), *result.notices]))


@pytest.mark.filterwarnings("ignore")  # scikit-learn's, about constant bits
def test_planted_features_are_found_and_no_kind_is_far_behind_the_f_test():
    ours, theirs = np.zeros((2, len(KINDS), len(SEEDS)))
    for at, kind in enumerate(KINDS):
        for seed in SEEDS:
            x, y, true = planted(kind, seed)
            f = np.nan_to_num((f_regression if "continuous" in kind else f_classif)(x, y)[0])
            ours[at, seed] = np.isin(places(immanqt.rank(x, y, best=10)), true).mean()
            theirs[at, seed] = np.isin(np.argsort(-f)[:10], true).mean()
    assert ours.mean() >= 0.72
    assert (theirs - ours).mean(axis=1).max() <= 0.06


def test_false_alarms_stay_near_one_table_in_twenty():
    alarms = np.zeros(len(KINDS))
    for at, kind in enumerate(KINDS):
        for seed in SEEDS:
            x, y, _ = planted(kind, seed)
            shuffled = np.random.default_rng(seed).permutation(y)
            alarms[at] += findings(immanqt.rank(x, shuffled, measures="EV")) > 0
    assert alarms.sum() <= 0.06 * len(KINDS) * len(SEEDS)
    assert alarms.max() <= 4


@pytest.mark.parametrize("rows", [4, 6, 8, 12])
def test_tiny_tables_of_few_values_raise_no_alarm(rows):
    x = np.random.default_rng(rows).poisson(1, (rows, 3000))
    assert findings(immanqt.rank(x, np.arange(rows) % 2)) == 0


def test_four_against_four_has_a_real_order_and_many_findings():
    x, y = noise(8, 2000)
    x[:, :500] += np.linspace(8, 30, 500) * y[:, None]
    table = immanqt.rank(x, y).to_frame()
    assert table["rank"][:500].is_unique and (table.q[:500] <= 0.05).all()
    assert table.feature[:20].str[1:].astype(int).min() > 200


def test_gse27174(public_data):
    path = public_data / "wild/GSE27174_series_matrix.txt.gz"
    data = immanqt.load(path)
    target = next(c for c in data.labels if len(data.categories[c]) == 2)
    result = immanqt.rank(data, data.names[target])
    assert findings(result) > 2000 and result.to_frame()["rank"][:100].nunique() > 95


def test_the_default_columns_say_where_a_feature_is_higher_and_by_how_much():
    x = np.c_[[1, 2, 3, 7, 8, 9], [5, 6, 7, 4, 5, 3], [5, 6, 7, 4, 5, 3]]
    table = immanqt.rank(x, ["control"] * 3 + ["tumour"] * 3).to_frame()
    assert table.higher_in.tolist() == ["tumour", "control", "control"]
    assert table.difference.tolist() == pytest.approx([6, -2, -2])
    assert table.p.tolist() == pytest.approx(2**-table.EV)
    assert table["rank"].tolist() == [1, 2, 2]
    x, _ = noise(features=2)
    table = immanqt.rank(x, -x[:, 0] + x[:, 1] / 3).to_frame()
    assert table.difference[0] == pytest.approx(np.corrcoef(x[:, 0], -x[:, 0] + x[:, 1] / 3)[0, 1])


@pytest.mark.parametrize("settings", [{}, {"measures": "IG", "p_values": True, "chance": True}])
def test_keeping_the_best_of_noise_makes_no_finding(settings):
    best = immanqt.rank(*noise(), measures=settings.get("measures"), best=10).reduced()
    result = immanqt.rank(best, **settings)
    assert findings(result) == 0
    assert "No feature beats" in said(result)
    assert immanqt.select(best).features == []


@pytest.mark.parametrize("settings", [{}, {"measures": "IG", "p_values": True, "chance": True}])
def test_cutting_noise_by_its_classes_makes_no_finding(settings):
    cut = immanqt.discretize(*noise(features=60), bins="caim").reduced()
    table = immanqt.rank(cut, **settings).to_frame()
    assert table.q.min() > 0.05 and (table.p < 0.05).mean() < 0.15


def test_keeping_true_features_keeps_them_findings():
    x, y = noise()
    x[:, :5] += 2 * y[:, None]
    assert findings(immanqt.rank(immanqt.rank(x, y, best=10).reduced())) == 5


def test_a_random_category_of_many_levels_ranks_with_the_noise():
    rng, y = np.random.default_rng(0), np.arange(200) % 2
    bits = rng.random((200, 100)) < np.where(np.arange(100) < 5, 0.3 + 0.45 * y[:, None], 0.3)
    table = pd.DataFrame(bits * 1).add_prefix("bit").assign(lab=rng.integers(30, size=200))
    result = immanqt.rank(table.astype({"lab": "category"}), y)
    assert set(result.features[:5]) == {f"bit{at}" for at in range(5)}
    assert result.features.index("lab") > 10
    assert (result.to_frame().EV[:5] > result.chance).all()


@pytest.mark.parametrize("by", ["EV", "IG", "GR", "dSE", "SVDE"])
def test_no_noise_is_high_but_a_named_order_stands(by):
    result = immanqt.rank(*noise(), measures=by, levels=True)
    literal = immanqt.rank(*noise(), measures=by, levels=True, evidence=False)
    assert "high" not in set(result.to_frame().level) and result.row_faint().all()
    assert result.features == literal.features and "high" in set(literal.to_frame().level)


def test_gaps_that_follow_the_class_are_pointed_out():
    x, y = noise(features=20)
    x[y == 0, 3], x[:12, 4] = np.nan, np.nan
    result = immanqt.rank(x, y)
    assert "gaps follow the class, which their scores do not show: 1 (X4)" in said(result)


def test_a_dissenting_measure_does_not_sink_the_best_bit():
    rng, y = np.random.default_rng(0), np.arange(600) < 60
    x = rng.random((600, 200)) < rng.uniform(0.02, 0.5, 200)
    x[:, 7] = rng.random(600) < np.where(y, 0.6, 0.05)
    by = "dSE,sdSE,MIDSE,JI,IG,GR,SU"
    result = immanqt.rank(x, y, measures=by, by=by)
    bars = result.charts()["bars"].make(0)
    assert result.features[0] == "X8" and bars.values[0] == max(bars.values)


def test_classes_coded_1_to_12_are_twelve_classes():
    x, y = noise(120, 20)[0], np.arange(120) % 12 + 1
    x[:, 5] += 3 * (y % 2)
    assert immanqt.rank(x, y).parts[0].classes.count == 12
    assert Selector(k=1).fit(x, y).order_.tolist() == [5]
    assert immanqt.rank(x, y, classes="q3").parts[0].classes.count == 3
    counts = np.random.default_rng(0).poisson(5, 120)
    assert immanqt.rank(x, counts).parts[0].classes.continuous


def test_the_default_subset_of_the_example_is_of_informative_features():
    data = immanqt.example()
    gains = immanqt.rank(data, measures="IG").to_frame().set_index("feature")["IG@10"]
    chosen = immanqt.select(data).features
    assert chosen[0] == "MolLogP" and gains[chosen[:10]].min() > 0.05


def test_the_default_subset_skips_copies_and_stops_where_the_evidence_ends():
    x, y = noise(200)
    x[:, :3] += y[:, None]
    x[:, 3] = np.exp(x[:, 0])
    assert sorted(places(immanqt.select(x, y))) in ([0, 1, 2], [1, 2, 3])
    assert len(immanqt.select(x, y, k=7).features) == 7


@pytest.mark.parametrize(
    ("job", "least"),
    [
        (lambda x, y: immanqt.select(x, y, method="fcbf"), 0.88),
        (lambda x, y: immanqt.reduct(x, y, budget=0.1, shuffles=0), 0.7),
    ],
    ids=["fcbf", "reduct"],
)
def test_most_picks_are_true(job, least):
    tables = [planted(kind, seed) for kind in ("normal", "small") for seed in range(8)]
    true = np.concatenate([np.isin(places(job(x, y)), true) for x, y, true in tables])
    assert true.mean() >= least and len(true) > 2 * len(tables)


def test_compare_never_names_a_curve_that_another_is_above_throughout():
    families = ["Chi=Chi*", "Area=*VSA*", "Counts=Num*,*Count", "Fragments=fr_*", "BCUT=BCUT*"]
    families += ["Charge=*EStateIndex,*PartialCharge"]
    result = immanqt.compare(immanqt.example(), by="SE@n", family=families)
    assert "other is best on average" in said(result)


def test_compare_names_the_curve_that_is_higher_at_every_rank():
    rng = np.random.default_rng(0)
    long = np.c_[rng.random((200, 10)), rng.random((200, 90)) < 0.02]
    short = rng.normal(size=(200, 10))
    result = immanqt.compare({"short": short, "long": long})
    assert result.to_frame()["mean"].idxmax() == 0
    assert said(result).startswith("long has the best SE@10 at every rank")


def test_compare_does_not_reward_the_row_count():
    rng = np.random.default_rng(0)
    sets = {"even": rng.random((60, 20)), "bell": rng.normal(size=(600, 20))}
    assert said(immanqt.compare(sets, by="SE@n")).startswith("even")
    assert said(immanqt.compare(sets, by="SE@n", equal_rows=False)).startswith("bell")
