import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control
from sklearn.linear_model import RidgeCV
from sklearn.metrics import balanced_accuracy_score
from sklearn.neighbors import KNeighborsClassifier

import immanqt
from immanqt import InputError
from immanqt.analysis.folds import Rows
from immanqt.analysis.jobs.validate.fold import LEARNERS, learning_curves
from immanqt.charts.render import render
from immanqt.charts.theme import LIGHT
from immanqt.core.classes import classes_of
from immanqt.core.models.learner import Manner
from immanqt.core.task import SILENT
from immanqt.core.validation.stability import stability_index
from tests import oracle


def noise(rows=60, features=2000, planted=0, seed=0):
    y = np.arange(rows) % 2
    x = np.random.default_rng(seed).normal(size=(rows, features))
    x[:, :planted] += 2.5 * y[:, None]
    return x, y


def accuracy(result):
    return result.to_frame()["balanced_accuracy"]


@pytest.mark.parametrize("by", ["IG@5", "dSE@q3", "IG@caim", "CORR"])
def test_on_noise_about_one_p_value_in_twenty_is_small(by):
    result = immanqt.rank(*noise(features=600), measures=by, p_values=True, chance=True)
    table = result.to_frame()
    assert 0.025 < (table["p"] < 0.05).mean() < 0.075
    assert table["q"].to_numpy() == pytest.approx(false_discovery_control(table["p"]))
    assert "No feature beats" in str(result.headline()[1])


@pytest.mark.parametrize("by", ["IG@5", "IG@mdl", "ANOVA", "RELIEFF"])
def test_planted_features_beat_the_chance_line(by):
    result = immanqt.rank(*noise(features=50, planted=3), measures=by, chance=True)
    table = result.to_frame()
    assert set(table["feature"][table[by] > result.chance]) == {"X1", "X2", "X3"}


def test_p_values_match_an_exact_count():
    x = np.c_[[0, 0, 0, 1, 1, 1, 1, 1], [7] * 8]
    found = [
        immanqt.rank(x, list("AAABBBBB"), measures="IG", p_values=True, seed=seed).to_frame()["p"]
        for seed in range(30)
    ]
    assert np.mean(1 / np.array(found), axis=0) == pytest.approx([56, 1], rel=0.2)  # 8 choose 3


def chain_on_noise(seed):
    x, y = noise(seed=seed)
    x[::7, ::3] = np.nan
    (filled,) = immanqt.prepare(x, y, missing="mean", drop_row="1")
    top = immanqt.rank(filled, measures="CORR", best=100).reduced()
    return immanqt.select(immanqt.discretize(top, bins="caim").reduced(), k=10).reduced()


def test_on_noise_the_curve_stays_at_chance_even_after_a_chain_of_selections():
    chains = [chain_on_noise(seed) for seed in range(8)]  # one table's mean has an SD of 0.07
    results = [immanqt.validate(chain, repeats=1) for chain in chains]
    assert np.mean([accuracy(result) for result in results]) == pytest.approx(0.5, abs=0.06)
    chain, result = chains[0], results[0]
    assert result.stability < 0.4
    assert "repeated inside each fold: 4" in str(result.notices[-1])
    forgotten = pd.DataFrame(chain.to_table().columns)
    assert accuracy(immanqt.validate(forgotten, repeats=1)).iloc[-1] > 0.8


@pytest.mark.parametrize(
    "settings", [{"by": "ANOVA"}, {"method": "cmim", "bins": 3}, {"method": "fcbf", "bins": 3}]
)
def test_planted_signal_is_found(settings):
    result = immanqt.validate(
        *noise(features=300, planted=3), k=2, repeats=1, max_features=10, **settings
    )
    table = result.to_frame().set_index("k")
    assert table.loc[result.suggested, ["balanced_accuracy", "naive_bayes"]].min() > 0.85
    assert table["random"].mean() < 0.7
    assert {result.picked[0], result.features[0]} <= {"X1", "X2", "X3"}
    assert len(result.reduced().features) <= result.suggested


@pytest.mark.parametrize("features", [5, 80])
def test_the_models_match_scikit_learn(features):
    x, _ = oracle.random_table(0, rows=60, features=features, gaps=0)
    y = x[:, 0] - x[:, 1] + np.random.default_rng(9).normal(size=60)
    data = oracle.dataset(*x.T, y=y)
    classes = classes_of(data)
    train, test = (Rows(data, classes).take(rows) for rows in np.split(np.arange(60), [40]))
    found = learning_curves(
        train,
        test,
        [data.features[:2], data.features],
        list(LEARNERS),
        Manner(False, False),
        SILENT,
    )
    z = (x - x[:40].mean(0)) / x[:40].std(0)
    guesses = (
        KNeighborsClassifier(weights=lambda d: np.ones_like(d))
        .fit(z[:40], classes.codes[:40])
        .predict_proba(z[40:])
    )
    winners = guesses == guesses.max(axis=1, keepdims=True)
    rows, named = np.nonzero(winners)
    assert found["neighbours"][1].gained == pytest.approx(
        balanced_accuracy_score(
            classes.codes[40:][rows], named, sample_weight=1 / winners.sum(1)[rows]
        )
    )
    penalties = np.geomspace(1e-4, 1e2, 13) * np.square(z[:40]).sum() / min(39, features)
    errors = y[40:] - RidgeCV(penalties).fit(z[:40], y[:40]).predict(z[40:])
    assert np.divide(*found["ridge"][1]) == pytest.approx(
        1 - np.sum(errors**2) / np.sum((y[40:] - y[:40].mean()) ** 2)
    )


def test_stability_index():
    assert stability_index(np.ones(3), 10, 50) == 1
    assert stability_index(np.full(4, 0.5), 2, 4) == -1  # two folds with nothing in common


def test_gaps_nominal_features_and_a_seed():
    x, y = oracle.random_table(2, rows=60)
    frame = pd.DataFrame(x).add_prefix("f").assign(kind=np.array(list("uvw"))[y])
    first, same, other = (
        immanqt.validate(frame, y, seed=seed, repeats=1).to_json() for seed in (1, 1, 2)
    )
    assert first == same != other
    assert first["curve"][0]["balanced_accuracy"] == first["curve"][0]["naive_bayes"] == 1


def test_an_external_test_set_from_a_split_or_from_elsewhere():
    train, test = immanqt.prepare(immanqt.example(), split=0.25)
    settings = {"repeats": 1, "max_features": 3}
    split = immanqt.validate(train, test=test, **settings)
    apart = immanqt.validate(
        train, test=pd.DataFrame(test.to_table().columns).iloc[:, ::-1], **settings
    )
    assert apart.to_json() == split.to_json()
    assert split.to_frame()["q2_test"].min() > 0.5
    for offer in split.charts().values():
        assert render(offer.make(0), 400, 300, 1, LIGHT).pixels.std() > 0
    with pytest.raises(InputError, match="shares rows"):
        immanqt.validate(train, test=train)
    with pytest.raises(InputError, match="lacks MolLogP"):
        immanqt.validate(train, test=pd.DataFrame(test.to_table().columns).drop(columns="MolLogP"))


def test_a_selection_before_the_split_does_not_leak_into_the_test_set():
    train, test = immanqt.prepare(
        immanqt.rank(*noise(rows=120), measures="CORR", best=30).reduced(), split=0.5
    )
    assert immanqt.validate(train, test=test, repeats=1).to_frame()["test"].iloc[-1] < 0.65


def test_a_class_too_small_for_the_folds_is_named():
    with pytest.raises(InputError, match="too small: rare"):
        immanqt.validate(np.eye(12), ["usual"] * 9 + ["rare"] * 3)
