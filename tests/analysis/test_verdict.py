"""What a validation concludes."""

import numpy as np
import pandas as pd
import pytest

import immanqt
from immanqt import InputError
from immanqt.analysis.export import save_table
from immanqt.core.validation.splitters import sample_shares
from immanqt.workspace.report import report


def signal(seed=0, rows=80, features=50, strength=2.0):
    x, y = np.random.default_rng(seed).normal(size=(rows, features)), np.arange(rows) % 2
    x[:, :2] += strength * y[:, None]
    return x, y


def test_a_rare_class_weighs_as_much_as_a_common_one():
    rng, y = np.random.default_rng(0), np.arange(900) < 19
    x = rng.random((900, 60)) < 0.1
    x[:, 0] = np.where(y, np.arange(900) < 16, rng.random(900) < 0.06)
    result = immanqt.validate(x, y)
    assert result.estimate == pytest.approx(0.89, abs=0.03)
    assert result.to_frame().naive_bayes[0] == pytest.approx(0.89, abs=0.03)
    assert result.features == ["X1"]
    assert immanqt.validate(x, y, balance=False).to_frame().balanced_accuracy[0] == 0.5


@pytest.mark.parametrize("continuous", [False, True])
def test_on_noise_the_headline_is_at_chance_and_nothing_is_suggested(continuous):
    tables = [signal(seed, 50, strength=0) for seed in range(80)]
    results = [
        immanqt.validate(x[:, 1:], x[:, 0] if continuous else y, repeats=1) for x, y in tables
    ]
    assert sum(result.beats_chance for result in results) <= 8  # four are expected
    assert np.mean([result.estimate for result in results]) < (0 if continuous else 0.53)
    futile = next(result for result in results if not result.beats_chance)
    found = futile.to_json()
    assert (found["beats_chance"], found["suggested"], found["features"]) == (False, None, [])
    assert futile.headline()[1].is_warning
    with pytest.raises(InputError, match="Nothing beats chance"):
        futile.reduced()


def test_the_chosen_features_are_named_everywhere(tmp_path):
    result = immanqt.validate(*signal(), repeats=1)
    assert set(result.features) == {"X1", "X2"}
    assert ", ".join(result.features) in str(result.headline()[1])
    assert "<h3>Chosen features</h3>" in report(result)
    save_table(result, result.table, path := tmp_path / "v.xlsx")
    about = pd.read_excel(path, "About", header=None, engine="openpyxl")
    assert about[1][about[0] == "Chosen feature"].tolist() == result.features


def test_a_continuous_target_has_q2_alone():
    x, _ = signal()
    result = immanqt.validate(x, x[:, 0] + x[:, 5], repeats=1)
    assert " ".join(result.to_frame()) == "k q2 q2_spread q2_random q2_all_features"
    assert "accuracy" not in " ".join(map(str, result.headline())) + " ".join(result.charts())


def test_all_features_are_those_before_any_selection():
    whole = immanqt.validate(*signal(features=500), repeats=1).to_frame()
    kept = immanqt.validate(immanqt.rank(*signal(features=500), best=2).reduced(), repeats=1)
    assert kept.to_frame().all_features[0] == whole.all_features[0] < 0.8


def test_test_rows_that_repeat_training_rows_are_left_out_and_counted():
    (x, y), (new, labels) = signal(strength=0), signal(1, 20, strength=0)
    both = immanqt.validate(x, y, test=(np.r_[x[:50], new], np.r_[y[:50], labels]), repeats=1)
    clean = immanqt.validate(x, y, test=(new, labels), repeats=1)
    columns = ["test", "naive_bayes_test"]
    assert both.to_frame()[columns].equals(clean.to_frame()[columns])
    assert both.to_json()["test_rows_left_out"] == 50
    with pytest.raises(InputError, match="Every row"):
        immanqt.validate(x, y, test=(x, y))


def test_a_method_that_picks_nothing_scores_chance():
    result = immanqt.validate(*signal(strength=0), method="fcbf", repeats=1)
    assert result.estimate == pytest.approx(0.5, abs=0.05)


def test_many_weak_features_together_beat_chance():
    def weak(seed):
        x, y = signal(seed, 78, 600, strength=0)
        x[:, :60] += 0.4 * y[:, None]
        return immanqt.validate(x, y)

    assert sum(weak(seed).beats_chance for seed in range(12)) >= 9


def test_luck_is_judged_by_the_rows_that_were_scored():
    long, longer = (immanqt.validate(*signal(0, rows, 2, strength=0)) for rows in (5000, 40_000))
    assert longer.margin == pytest.approx(long.margin)
    assert not longer.beats_chance


def test_every_row_of_a_rare_class_is_scored_on_a_long_table():
    y = np.arange(30_000) < 50
    x = np.random.default_rng(0).random((30_000, 5)) < 0.05
    x[:50, 0] = np.arange(50) < 40
    result = immanqt.validate(x, y)
    assert result.beats_chance
    assert result.to_frame().balanced_accuracy[0] == pytest.approx((0.8 + 0.95) / 2, abs=0.005)


@pytest.mark.parametrize(
    ("sizes", "taken"),
    [([5, 1000, 40], [5, 55, 40]), ([500, 0, 900], [50, 0, 50]), ([10, 20], [10, 20])],
)
def test_large_classes_give_way_in_an_even_sample(sizes, taken):
    assert sample_shares(np.array(sizes), 100, even=True) * sizes == pytest.approx(taken)


def test_one_wild_value_does_not_hide_a_real_link():
    rng = np.random.default_rng(0)
    z = rng.normal(size=(80, 100))
    x, y = np.exp(1.5 * z), z[:, :3].sum(axis=1) + 0.7 * rng.normal(size=80)
    result = immanqt.validate(x, y)
    assert result.beats_chance and result.estimate > 0.2
    assert immanqt.validate(x, y, bounded=False).estimate < 0
