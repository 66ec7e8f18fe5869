import csv
import threading
import time

import numpy as np
import pytest

import immanqt
from immanqt.analysis.jobs.reduct.run import compute
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.analysis.sources import as_datasets
from immanqt.core.messages import InputError
from immanqt.core.task import Cancelled, Task


@pytest.fixture
def parity():
    """The class is X1 xor X2, which X4 repeats."""
    x = np.random.default_rng(0).integers(0, 2, (200, 9))
    x[:, 3] = x[:, 0] ^ x[:, 1]
    return x, x[:, 3].copy()


def noise(rows, features):
    random = np.random.default_rng(1)
    return random.normal(size=(rows, features)), np.arange(rows) % 2


def said(messages):
    return " ".join(map(str, messages))


def test_the_shortest_reduct_and_the_cheapest(parity):
    result = immanqt.reduct(*parity)
    assert (result.features, result.core, result.proven_shortest) == (["X4"], (), True)
    assert result.accuracy == {"0": 1, "1": 1}
    assert "no shorter" not in said(result.headline())
    assert result.reduced().names[0] == "X4"
    cheap = immanqt.reduct(*parity, costs={"X4": 2.5})
    assert (sorted(cheap.features), cheap.cost) == (["X1", "X2"], 2)
    assert "proven cheapest" in said(cheap.headline())
    assert cheap.settings == ReductSettings(cost="X4=2.5")


def test_typed_costs_override_a_file(parity, tmp_path):
    path = tmp_path / "costs.csv"
    path.write_text("feature,cost\nX4,9\nX1,2\nabsent,3\n")
    result = immanqt.reduct(*parity, costs=path, cost=["X1 = 3"])
    assert result.cost == 4
    assert "absent" in said(result.notices)


@pytest.mark.parametrize(("method", "terms"), [("h1", "RH"), ("h2", "HG"), ("h3", "HC")])
def test_rsreduct_adds_by_falling_total(method, terms):
    wine = immanqt.example("wine")
    published = immanqt.reduct(wine, method=method, prune=False, bins=3)
    scores = published.more_tables()["All features"].columns
    assert scores["total"] == pytest.approx(scores[terms[0]] + scores[terms[1]])
    assert published.features == list(scores["feature"][: len(published.features)])
    assert published.qualities[-2] < published.quality == published.quality_full
    pruned = immanqt.reduct(wine, method=method, bins=3)
    assert pruned.features == [name for name in published.features if name not in published.spare]


def test_a_picked_subset_is_judged(parity):
    poor = immanqt.reduct(*parity, feature=["X1", "X3", "X1"])
    assert (poor.features, poor.quality, poor.quality_full) == (["X1", "X3"], 0, 1)
    assert "does not suffice" in said(poor.headline())
    ample = immanqt.reduct(*parity, feature=["X1", "X2", "X3"])
    assert (ample.spare, ample.proven_shortest) == (("X3",), False)


def test_rows_without_a_class_take_no_part(parity):
    x, y = parity
    result = immanqt.reduct(np.vstack([x, x[:5] + 1000]), np.append(y, [np.nan] * 5))
    assert (result.features, result.quality, result.lower.sum()) == (["X4"], 1, 200)


def test_low_quality_comes_with_advice():
    iris = immanqt.example("iris")
    assert "Try finer bins" in said(immanqt.reduct(iris, bins=2).notices)
    assert "smaller tolerance" in said(immanqt.reduct(iris, tolerance=0.3).notices)
    nothing = immanqt.reduct(iris, bins=1)
    assert (nothing.features, nothing.to_json()["quality"]) == ([], 0)


def test_noise_is_no_better_than_shuffled_labels():
    result = immanqt.reduct(*noise(20, 2000))
    assert "no shorter" in said(result.headline())
    assert immanqt.reduct(*noise(20, 2000)).to_json() == result.to_json()
    assert immanqt.reduct(*noise(20, 50), shuffles=0).chance is None


def test_a_search_out_of_time_still_gives_a_reduct():
    result = immanqt.reduct(*noise(300, 200), bins=3, budget=0.05, shuffles=0)
    assert (result.quality, result.spare, result.proven_shortest) == (1, (), False)
    assert "time ran out" in said(result.headline())


def test_the_search_reports_and_can_be_cancelled():
    shares = []
    task = Task(lambda share, _: shares.append(share))
    threading.Timer(0.3, task.stop.set).start()
    began = time.monotonic()
    with pytest.raises(Cancelled):
        compute(as_datasets(*noise(300, 200)), ReductSettings(bins="3", budget=60), task)
    assert time.monotonic() - began < 5
    assert shares
    assert 0 <= min(shares) <= max(shares) <= 1


def test_many_rows_need_no_table_of_pairs():
    x = np.random.default_rng(2).integers(0, 4, (200_000, 8))
    result = immanqt.reduct(x, x[:, [1, 4, 6]].sum(axis=1) % 3, shuffles=1)
    assert (sorted(result.features), result.proven_shortest) == (["X2", "X5", "X7"], True)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"cost": "X1=0"}, "X1 must be a positive number"),
        ({"cost": "X1=dear"}, "X1 must be a positive number"),
        ({"costs": {"X1": -1}}, "X1 must be a positive number"),
        ({"cost": "X1"}, "NAME=X"),
        ({"cost": "Y=1"}, "no column named Y"),
        ({"feature": "Y"}, "no column named Y"),
        ({"tolerance": 2}, "between 0 and 1"),
    ],
)
def test_bad_settings_are_named(parity, settings, words):
    with pytest.raises(InputError, match=words):
        immanqt.reduct(*parity, **settings)


def test_classes_are_needed(parity):
    with pytest.raises(InputError, match="no target"):
        immanqt.reduct(parity[0])
    with pytest.raises(InputError, match="only one class"):
        immanqt.reduct(parity[0], np.ones(200))


def test_public_tables_reach_their_least_length(public_data):
    with (public_data / "expected" / "reducts.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        options = {"target": row["options"].split()[1]} if row["options"] else {}
        data = immanqt.load(public_data / row["file"], **options)
        result = immanqt.reduct(data, bins="raw", shuffles=0)
        assert (len(result.features), result.proven_shortest) == (int(row["shortest"]), True), row
        assert result.quality == pytest.approx(float(row["quality"]), abs=1e-6), row
