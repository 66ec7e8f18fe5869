"""Every chart of every job shows what that job's table says."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import immanqt
from tests.charts.reading import Shown

RANDOM = np.random.default_rng(1)
FRAME = pd.DataFrame(RANDOM.normal(size=(90, 6)), columns=list("abcdef"))
ACTIVITY = (2 * FRAME.c - 1.5 * FRAME.e + RANDOM.normal(size=90) / 2).to_numpy()
CLASSES = np.where(ACTIVITY > 0, "yes", "no")
STUDY = {"expression", "pca", "pca-all", "box", "volcano"}  # see test_study.py


def shown_by(result, *names, row=0):
    """The result's charts, which must be just those named, so that none goes untested."""
    offers = {name: offer for name, offer in result.charts().items() if name not in STUDY}
    assert set(offers) == set(names)
    return {name: Shown(offer.make(row)) for name, offer in offers.items()}


def assert_bars(shown, names, values):
    assert [name for name, _value in shown.bars()] == list(names)
    assert [value for _name, value in shown.bars()] == approx(list(values))


def assert_curve(shown, label, x, y):
    assert shown.curve(label) == approx(np.array([x, y], float), nan_ok=True)


def assert_dots(dots, x, y):
    assert np.array(dots) == approx(np.array(sorted(zip(x, y, strict=True))))


def assert_correlations(shown, names):
    assert list(shown.y_ticks.values()) == list(shown.x_ticks.values()) == list(names)
    assert shown.cells()[0] == approx(FRAME[list(names)].corr().to_numpy())


def assert_histogram(shown, name, bins, cuts=None):
    edges = np.histogram_bin_edges(FRAME[name], bins)
    assert shown.ax.get_xlabel() == name
    assert shown.cuts() == approx(list(edges[1:-1]) if cuts is None else cuts)
    for label in ("yes", "no"):
        counts = np.histogram(FRAME[name][label == CLASSES], edges)[0]
        assert shown.counts(label, edges) == counts.tolist()


def test_rank():
    settings = {"measures": "IG,SU", "bins": "5", "by": "IG@5", "levels": True}
    result = immanqt.rank(FRAME, CLASSES, chance=True, **settings)
    table = result.to_frame()
    shown = shown_by(result, "bars", "curve", "heatmap", "histogram", "bins", "SU@5", row=1)
    assert_bars(shown["bars"], table.feature, table["IG@5"])
    assert shown["bars"].bar_levels() == [level.title() for level in table.level]
    assert shown["bars"].vertical("Chance") == shown["curve"].horizontal("Chance") == result.chance
    assert_curve(shown["curve"], None, table["rank"], table["IG@5"])
    for level, rows in table.groupby("level"):
        assert_dots(shown["curve"].dots(level.title()), rows["rank"], rows["IG@5"])
        assert_dots(shown["SU@5"].dots(level.title()), rows["SU@5"], rows["IG@5"])
    assert "SU@5" in shown["SU@5"].ax.get_xlabel() and "IG@5" in shown["SU@5"].ax.get_ylabel()
    assert_correlations(shown["heatmap"], table.feature)
    assert_histogram(shown["histogram"], table.feature[1], 5)

    counts = shown["bins"].curve("a")[0].astype(int)
    scores = immanqt.rank(FRAME, CLASSES, measures="IG", bins=";".join(map(str, counts)))
    for name, row in scores.to_frame().set_index("feature").iterrows():
        assert_curve(shown["bins"], name, counts, [row[f"IG@{count}"] for count in counts])


def test_rank_by_a_signed_measure_against_an_activity():
    result = immanqt.rank(FRAME, ACTIVITY, measures="CORR", cutoff="0.3")
    table = result.to_frame()
    shown = shown_by(result, "bars", "curve", "heatmap", "histogram", "activity", row=1)
    assert table.CORR.min() < 0 < table.CORR.max()
    assert_bars(shown["bars"], table.feature, table.CORR)
    assert shown["curve"].curve()[1, : len(table)] == approx(table.CORR.abs().to_numpy())
    assert shown["curve"].horizontal("Cut-off") == 0.3
    assert_dots(shown["activity"].dots(), FRAME[table.feature[1]], ACTIVITY)


def test_compare():
    sets = [immanqt.example("iris"), immanqt.example("wine")]
    result = immanqt.compare(sets, by="SE@10", cutoff="2.9")
    table, shown = result.to_frame(), shown_by(result, "curves", "means")
    best_first = table.sort_values("mean", ascending=False)
    assert_bars(shown["means"], best_first.dataset, best_first["mean"])
    assert shown["curves"].horizontal("Cut-off") == 2.9
    for name, data in zip(table.dataset, sets, strict=True):
        ranking = immanqt.rank(data, measures="SE", bins="10").to_frame()
        assert_curve(shown["curves"], name, ranking["rank"], ranking["SE@10"])


def test_select():
    result = immanqt.select(FRAME, CLASSES, method="mrmr", k=4, bins="5")
    table = result.to_frame()
    shown = shown_by(result, "bars", "steps", "heatmap", "histogram", row=2)
    assert_bars(shown["bars"], table.feature, table.relevance)
    assert_curve(shown["steps"], "Relevance", table.step, table.relevance)
    assert_curve(shown["steps"], "Redundancy", table.step, table.redundancy)
    assert_correlations(shown["heatmap"], table.feature)
    assert_histogram(shown["histogram"], table.feature[2], 5)


def test_reduct():
    result = immanqt.reduct(FRAME, CLASSES, method="shortest", bins="4", shuffles=0)
    found, shown = result.to_json(), shown_by(result, "quality", "histogram", row=1)
    names = ["none", *found["features"]]
    assert shown["quality"].x_ticks == dict(enumerate(names))
    assert_curve(shown["quality"], "Chosen features", range(len(names)), [0, *found["qualities"]])
    assert shown["quality"].horizontal("All features") == found["quality_full"]
    assert_histogram(shown["histogram"], found["features"][1], 4)


def test_discretize():
    result = immanqt.discretize(FRAME, CLASSES, bins="caim")
    name, feature = list(result.to_json()["features"].items())[2]
    assert_histogram(shown_by(result, "histogram", row=2)["histogram"], name, 30, feature["cuts"])


@pytest.mark.parametrize(
    ("target", "name", "label", "score", "prefix"),
    [
        (CLASSES, "accuracy", "5 nearest neighbours", "balanced_accuracy", ""),
        (ACTIVITY, "q2", "Ridge regression", "q2", "q2_"),
    ],
    ids=["classes", "activity"],
)
def test_validate(target, name, label, score, prefix):
    test = FRAME[60:], target[60:]
    result = immanqt.validate(FRAME[:60], target[:60], test=test, by="IG@5", folds=3, repeats=1)
    table, found = result.to_frame(), result.to_json()
    charts = shown_by(result, name, "frequency")
    shown, chosen, spread = charts[name], table[score], table[prefix + "spread"]
    assert chosen[1] > table[prefix + "random"][1]
    assert_curve(shown, label, table.k, chosen)
    assert_curve(shown, "Random features", table.k, table[prefix + "random"])
    assert_curve(shown, "Test set", table.k, table[prefix + "test"])
    assert shown.band(label) == approx(np.array([chosen - spread, np.minimum(chosen + spread, 1)]))
    assert shown.horizontal("All features") == approx(table[prefix + "all_features"][0])
    assert shown.vertical("Suggested") == found["suggested"]
    if target is CLASSES:
        assert_curve(shown, "Naive Bayes", table.k, table.naive_bayes)
        assert shown.horizontal("Chance") == approx(1 / 2)
    assert_bars(charts["frequency"], found["frequency"], found["frequency"].values())
