"""Many shuffles at once against one ranking for each."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import immanqt
from immanqt.analysis.sources import as_dataset
from immanqt.core.binning.codes import encode
from immanqt.core.binning.schemes import parse_scheme
from immanqt.core.block import block_of
from immanqt.core.classes import classes_of
from immanqt.core.measures.measure import Problem, Tuning
from immanqt.core.measures.registry import MEASURES, parse_criterion
from immanqt.core.scoring import score
from immanqt.core.targets import Targets
from immanqt.core.task import SILENT
from immanqt.core.validation.nulls import drawn_merits, shuffled_merits
from immanqt.core.validation.screen import may_be_cut
from immanqt.core.validation.shuffles import chance_line, p_values
from tests import oracle

SHUFFLED = [key for key, measure in MEASURES.items() if measure.supervised and key != "EV"]


def problem_of(seed, rows, classes=3):
    x, y = oracle.random_table(seed, rows=rows, classes=classes, gaps=0.1 * (seed % 2))
    data = as_dataset(pd.DataFrame(x).add_prefix("f").astype({"f2": "category"}), y)
    return Problem(data, data.features, classes_of(data), Tuning())


def orders_of(problem, count):
    """The real order, and some that keep part of the link, so that MDL cuts."""
    rng, rows = np.random.default_rng(0), problem.data.rows
    orders = np.tile(np.arange(rows), (count, 1))
    for order, moved in zip(orders, np.linspace(0, rows, count).astype(int), strict=True):
        order[:moved] = rng.integers(rows, size=moved)  # class sizes change, as with subjects
    return orders


@pytest.mark.parametrize("text", [*SHUFFLED, "IG@q4", "GR@raw", "IG@mdl", "SU@mdl-weka", "JI@caim"])
@pytest.mark.parametrize(("seed", "rows"), [(0, 45), (1, 150)])
def test_each_shuffle_scores_as_it_would_alone(text, seed, rows):
    problem, criterion = problem_of(seed, rows), parse_criterion(text, parse_scheme("10"))
    orders = orders_of(problem, 7)
    found = shuffled_merits(problem, criterion, Targets.shuffled(problem.classes, orders), SILENT)
    for merits, order in zip(found.T, orders, strict=True):
        alone = score(replace(problem, classes=problem.classes.take(order)), [criterion], SILENT)
        assert merits == pytest.approx(
            criterion.measure.better.merit(alone[criterion]), nan_ok=True
        )


@pytest.mark.parametrize("scheme", ["mdl", "mdl-weka"])
@pytest.mark.parametrize("seed", range(12))
def test_the_screen_passes_every_feature_that_mdl_cuts(seed, scheme):
    problem = problem_of(seed, [12, 40, 200][seed % 3], classes=[2, 3, 7, 2][seed % 4])
    block = block_of(problem.data, problem.data.numeric_features)
    targets = Targets.shuffled(problem.classes, orders_of(problem, 40))
    cut = [encode(block, parse_scheme(scheme), codes).states for codes in targets.codes]
    known = ~np.isnan(block.values)
    cut = np.transpose([((states > 0) & known).any(axis=1) for states in cut])
    passed = may_be_cut(block, targets, SILENT)
    assert passed[cut].all()
    assert passed[~cut].mean() < 0.3


def test_drawn_tables_score_as_shuffles_do():
    problem, criterion = problem_of(1, 120), parse_criterion("SU", parse_scheme("4"))
    rng = np.random.default_rng(0)
    orders = rng.permuted(np.tile(np.arange(120), (3000, 1)), axis=1)
    counted = shuffled_merits(problem, criterion, Targets.shuffled(problem.classes, orders), SILENT)
    drawn = drawn_merits(problem, criterion, 3000, rng, SILENT)
    assert stats.ks_2samp(counted.round(9), drawn.round(9), axis=1).pvalue.min() > 1e-3


def test_p_values_of_a_long_table_agree_with_chi_squared():
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=6000)
    x = rng.integers(3, size=(6000, 60))
    x[:, 0] = np.where(rng.random(6000) < 0.1, y, x[:, 0])
    frame = immanqt.rank(x, y, measures="CHI2@raw", p_values=True).to_frame()
    assert (frame["feature"][0], frame["p"][0]) == ("X1", 1e-4)
    assert np.abs(np.log(frame["p"] / stats.chi2.sf(frame["CHI2@raw"], 2))[1:]).mean() < 0.3


def noise(rows, features, classes):
    x = np.random.default_rng(0).normal(size=(rows, features))
    data = as_dataset(x, [f"c{row % classes}" for row in range(rows)])
    return Problem(data, data.features, classes_of(data), Tuning())


def with_peak(work):
    """What it gives on one thread, and the most megabytes that it held."""
    tracemalloc.start()
    try:
        return work(replace(SILENT, threads=1)), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("text", "shape", "limit"),
    [
        ("ANOVA", (600, 2, 100), "validation.shuffles._ROUND_CELLS"),
        ("IG@q300", (600, 2, 100), "validation.shuffles._ROUND_CELLS"),
        ("RELIEFF", (40, 3000, 2), "measures.relief._HELD_CELLS"),
    ],
)
def test_shuffles_keep_to_their_memory_and_give_the_same_line(text, shape, limit, monkeypatch):
    problem, criterion = noise(*shape), parse_criterion(text, parse_scheme("10"))
    found = []
    for cells in (10**9, 300_000):
        monkeypatch.setattr(f"immanqt.core.{limit}", cells)
        found.append(with_peak(lambda task: chance_line(problem, criterion, 0, task)))
    (line, peak), (same, lower) = found
    assert same == pytest.approx(line, rel=1e-12) and lower < 0.9 * peak


def test_mdl_shuffles_of_many_classes_take_little_memory():
    problem, criterion = noise(200, 12, 40), parse_criterion("IG@mdl", parse_scheme("10"))
    line, peak = with_peak(lambda task: chance_line(problem, criterion, 0, task))
    assert (line, peak < 100) == (0, True)


def test_a_table_of_counts_is_not_drawn_if_it_has_about_as_many_cells_as_rows(monkeypatch):
    monkeypatch.delattr("immanqt.core.validation.shuffles.drawn_merits")
    problem, criterion = noise(4000, 2, 2), parse_criterion("IG@raw", parse_scheme("10"))
    assert p_values(problem, criterion, np.ones(2), 0, 0, SILENT).tolist() == [1, 1]
