"""Learners, statistics and searches, against scikit-learn and brute force."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn import metrics
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor

import immanqt
from immanqt.analysis.sources import as_dataset
from immanqt.core.classes import classes_of
from immanqt.core.dataset import Role
from immanqt.core.evidence.findings import evidence, evidence_for_each
from immanqt.core.joining import with_column
from immanqt.core.study import Study
from immanqt.core.task import SILENT
from immanqt.core.validation import statistics
from immanqt.core.validation.designed import kennard_stone, sorted_sample


def table(seed, rows=60, features=4):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, features)) + 0.7 * rng.normal(size=(rows, 1))
    y = x[:, :4] @ [1, -0.7, 0.5, 0.2] + rng.normal(size=rows)
    return x * rng.uniform(0.01, 100, features) + rng.normal(size=features), y


def fitted(x, y, **settings):
    return immanqt.model(x, y, feature="X*", scramble=0, **settings)


def scaled(x):
    return (x - x.mean(axis=0)) / x.std(axis=0)


@pytest.mark.parametrize("seed", range(3))
def test_least_squares_and_its_statistics(seed):
    (x, y), (new, truth) = table(seed), (part[-20:] for part in table(seed, 80))
    found, peer = fitted(x, y, test=(new, truth)).to_json(), LinearRegression().fit(x, y)
    assert [found["intercept"], *found["coefficients"].values()] == pytest.approx(
        [peer.intercept_, *peer.coef_]
    )
    design, r2 = np.column_stack([np.ones(60), x]), peer.score(x, y)
    s = np.sqrt(np.square(y - peer.predict(x)).sum() / 55)
    errors = s * np.sqrt(np.linalg.inv(design.T @ design).diagonal())
    assert list(found["standard_errors"].values()) == pytest.approx(errors[1:])
    assert list(found["vif"].values()) == pytest.approx(np.linalg.inv(np.corrcoef(x.T)).diagonal())
    assert list(found["standardised"].values()) == pytest.approx(peer.coef_ * x.std(0) / y.std())
    training = {
        "r2": r2,
        "r2_adjusted": 1 - (1 - r2) * 59 / 55,
        "rmse": metrics.root_mean_squared_error(y, peer.predict(x)),
        "mae": metrics.mean_absolute_error(y, peer.predict(x)),
        "ccc": 2 * r2 / (1 + r2),
        "q2_loo": metrics.r2_score(y, cross_val_predict(peer, x, y, cv=LeaveOneOut())),
        "s": s,
        "F": r2 / 4 / ((1 - r2) / 55),
    }
    assert found["training"] == pytest.approx(training)
    press = np.square(truth - peer.predict(new))
    assert [found["test"][f"q2_f{kind}"] for kind in "123"] == pytest.approx(
        [
            1 - press.sum() / np.square(truth - y.mean()).sum(),
            peer.score(new, truth),
            1 - press.mean() / y.var(),
        ]
    )
    result = fitted(x, y)
    terms = result.more_tables()["Equation"].columns
    assert terms["standard_error"] == pytest.approx(errors)
    assert terms["p"] == pytest.approx(2 * stats.t.sf(np.abs(terms["coefficient"] / errors), 55))
    wide = np.column_stack([np.ones(20), 30 * new])
    rows = result.predict(30 * new).to_frame()
    leverages = np.einsum("ij,ij->i", wide @ np.linalg.inv(design.T @ design), wide)
    assert rows["predicted"].to_numpy() == pytest.approx(peer.predict(30 * new))
    assert rows["leverage"].to_numpy() == pytest.approx(leverages)
    assert rows["in_domain"].tolist() == (leverages <= 15 / 60).tolist()


@pytest.mark.parametrize("features", [20, 90])
def test_many_features_get_ridge(features):
    x, y = table(1, features=features)
    result = fitted(x, y)
    found, peer = result.to_json(), Ridge(result.predictor.fit.model.penalty).fit(scaled(x), y)
    assert found["learner"] == "ridge"
    assert list(found["coefficients"].values()) == pytest.approx(peer.coef_ / x.std(axis=0))
    unseen = cross_val_predict(peer, scaled(x), y, cv=LeaveOneOut())
    assert found["training"]["q2_loo"] == pytest.approx(metrics.r2_score(y, unseen))


def test_collinear_features_get_ridge():
    x, y = table(1)
    assert fitted(np.column_stack([x, x[:, 0] * 2 + 1]), y).to_json()["learner"] == "ridge"


def test_neighbours_predict_numbers_too():
    x, y = table(2)
    expected = KNeighborsRegressor().fit(scaled(x), y).predict(scaled(x))
    assert fitted(x, y, learner="neighbours").table.columns["predicted"] == pytest.approx(expected)


@pytest.mark.parametrize(("cuts", "features"), [([1.0], 4), ([-1, 1.5], 4), ([0.0], 80)])
def test_logistic_regression(cuts, features):
    x, y = table(3, features=features)
    y = np.digitize(y, cuts)
    peer = LogisticRegression(class_weight="balanced", tol=1e-10, max_iter=5000).fit(scaled(x), y)
    result = fitted(x, y)
    shares = np.column_stack([result.table.columns[f"p_{code}"] for code in peer.classes_])
    assert shares == pytest.approx(peer.predict_proba(scaled(x)), abs=1e-5)
    first = result.to_json()["coefficients"]["X1"]
    first = [first] if len(cuts) == 1 else list(first.values())
    assert first == pytest.approx(peer.coef_[:, 0] / x[:, 0].std(), rel=1e-4)


@pytest.mark.parametrize("count", [2, 4])
def test_figures_of_classes(count):
    rng = np.random.default_rng(count)
    truth = rng.integers(count, size=90)
    shares = rng.integers(1, 5, (90, count)) + 2.0 * np.eye(count)[truth]  # with ties
    shares /= shares.sum(axis=1, keepdims=True)
    guessed, two = shares.argmax(axis=1), count == 2
    found = statistics.of_classes(truth, shares, 1 if two else None)
    tables = metrics.multilabel_confusion_matrix(truth, guessed)[two:]
    assert found == pytest.approx(
        {
            "balanced_accuracy": metrics.balanced_accuracy_score(truth, guessed),
            "accuracy": metrics.accuracy_score(truth, guessed),
            "sensitivity": metrics.recall_score(
                truth, guessed, average="binary" if two else "macro"
            ),
            "specificity": np.mean(tables[:, 0, 0] / tables[:, 0].sum(axis=1)),
            "mcc": metrics.matthews_corrcoef(truth, guessed),
            "auc": metrics.roc_auc_score(truth, shares[:, 1] if two else shares, multi_class="ovr"),
        }
    )


def test_intervals_cover_the_truth_and_are_wide_for_a_perfect_few():
    rng, truth = np.random.default_rng(0), np.arange(40) % 2
    true = {"balanced_accuracy": stats.norm.cdf(0.75), "auc": stats.norm.cdf(1.5 / np.sqrt(2))}
    covered = []
    for _ in range(100):
        p = 1 / (1 + np.exp(0.75 - 1.5 * truth - rng.normal(size=40)))
        ends = statistics.intervals(truth, np.column_stack([1 - p, p]), 1)
        covered.append([ends[name][0] <= value <= ends[name][1] for name, value in true.items()])
    assert (np.mean(covered, axis=0) >= 0.9).all()
    perfect = statistics.intervals(truth[:8], np.eye(2)[truth[:8]], 1)
    assert all(low < 0.8 and high == 1 for low, high in perfect.values())


def exhaustive(x, y, size, limit):
    z, subsets = scaled(x) / np.sqrt(len(x)), np.array(list(combinations(range(x.shape[1]), size)))
    inverses = np.linalg.inv((z.T @ z)[subsets[:, :, None], subsets[:, None]])
    links = (z.T @ (y - y.mean(axis=0)))[subsets]
    fits = np.einsum("sit,sij,sjt->s", links, inverses, links)
    allowed = inverses.diagonal(axis1=1, axis2=2).max(axis=1) <= limit
    return {f"X{at + 1}" for at in subsets[np.where(allowed, fits, 0).argmax()]}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("limit", [10, 1.3])
def test_the_linear_search_equals_exhaustive_search(seed, limit):
    x, y = table(seed, 50, 30)
    found = immanqt.select(x, y, method="linear", k=4, max_vif=limit)
    for size in range(1, 5):
        assert set(found.first(size)) == exhaustive(x, y[:, None], size, limit)
    chosen = x[:, [int(name[1:]) - 1 for name in found.features]]
    assert found.picks.scores[-1] == pytest.approx(
        LinearRegression().fit(chosen, y).score(chosen, y)
    )
    classes = np.eye(3)[np.digitize(y, [-1, 0.5])]
    by_class = immanqt.select(x, classes.argmax(axis=1), method="linear", k=3, max_vif=limit)
    assert set(by_class.features) == exhaustive(x, classes / np.sqrt(classes.sum(0)), 3, limit)


def test_the_linear_search_stops_at_the_true_size_and_never_takes_a_copy():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(150, 400))
    x[:, 10], x[:, 11] = x[:, 0], 1.0
    y = x[:, :3] @ [1, 1, -1] + 0.5 * rng.normal(size=150)
    assert sorted(immanqt.select(x, y, method="linear").features) == ["X1", "X2", "X3"]
    assert len(immanqt.select(x[:, [0, 10, 11]], y, method="linear", k=3).features) == 1


@pytest.mark.parametrize("continuous", [False, True])
@pytest.mark.parametrize("batches", [False, True])
def test_the_evidence_of_many_scrambles_is_that_of_each(continuous, batches):
    x, y = table(0, 40, 300)
    rng = np.random.default_rng(1)
    x[:, 5:50] = x[:, 5:50] > 0
    x[rng.random(x.shape) < 0.01] = np.nan
    data = as_dataset(x, y if continuous else np.digitize(y, [-1, 1]))
    data = with_column(data, "v", rng.integers(3, size=40).astype(float), (*"abc",), Role.FEATURE)
    if batches:
        data = with_column(data, "batch", np.arange(40.0) % 2, None, Role.BATCH)
    classes = classes_of(data)
    study = Study.of(data, classes)
    targets = [classes, *map(classes.take, study.shuffles(40, 40, rng))]
    found = evidence_for_each(data, data.features, study, targets, SILENT)
    for bits, target in zip(found.T[:4], targets, strict=False):
        assert bits == pytest.approx(evidence(data, data.features, target, SILENT), abs=1e-6)


def test_kennard_stone_follows_its_definition():
    points = np.random.default_rng(0).normal(size=(40, 3))
    distances = cdist(points, points)
    chosen = list(np.unravel_index(distances.argmax(), distances.shape))
    while len(chosen) < 30:
        chosen.append(distances[chosen].min(axis=0).argmax())
    assert set(np.flatnonzero(~kennard_stone(points.T, 0.25, SILENT))) == set(chosen)


def test_a_sorted_sample_is_even_and_spares_the_ends():
    values = np.random.default_rng(0).permutation(20).astype(float)
    assert sorted(values[sorted_sample(values, 0.25)]) == [2, 6, 10, 13, 17]
