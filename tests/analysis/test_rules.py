"""Rules, all reducts, approximate reducts, the boundary region and the comparisons."""

import json
import threading
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import immanqt
from immanqt import InputError
from immanqt.__main__ import main
from immanqt.analysis.job import JOBS
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.core.task import Cancelled, Task
from immanqt.workspace.report import report


def table(seed, rows=30, width=7):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.integers(0, 2 + seed % 2, (rows, width))).add_prefix("f")
    return frame, np.array(["a", "b", "c"])[(frame.f0 + rng.integers(0, 2, rows)) % 3]


def clashing(frame, y, names, tolerance=0):
    x = frame[list(names)].to_numpy(float)
    alike = (np.abs(x[:, None] - x) <= tolerance * np.ptp(x, axis=0)).all(axis=2)
    return alike & (y[:, None] != y)


def by_brute_force(frame, y, share, tolerance=0):
    def decided(names):
        return np.sum(~clashing(frame, y, names, tolerance).any(axis=1))

    found, full = [], decided(frame.columns)
    for size in range(frame.shape[1] + 1):
        for names in map(set, combinations(frame.columns, size)):
            if not any(old <= names for old in found) and decided(names) >= share * full - 1e-9:
                found.append(names)
    return [sorted(names) for names in found]


@pytest.mark.parametrize("share", [1, 0.9, 0.6])
@pytest.mark.parametrize("seed", range(12))
def test_all_reducts_are_those_of_brute_force(seed, share):
    frame, y = table(seed)
    tolerance = 0.5 if seed % 4 == 3 else None
    found = immanqt.reduct(frame, y, all=True, quality=share, tolerance=tolerance).to_json()
    expected = by_brute_force(frame, y, share, tolerance or 0)
    assert found["reducts"] == expected and found["complete"]
    assert found["proven_shortest"] and len(found["features"]) == len(expected[0])
    assert set(found["core"]) == set.intersection(*map(set, expected))
    assert found["occurrences"].get("f1", 0) == sum("f1" in names for names in expected)


def test_a_cut_list_says_so_and_has_the_shortest():
    frame, y = table(0, 40, 40)
    result = immanqt.reduct(frame, y, all=True, shuffles=0, budget=300)
    found = result.to_json()
    assert (len(found["reducts"]), found["complete"]) == (1000, False)
    assert len(found["reducts"][0]) == len(found["features"])
    assert "There may be more" in repr(result)
    assert not immanqt.reduct(frame, y, all=True, shuffles=0, budget=0).to_json()["complete"]


def test_stop_ends_the_listing():
    data = immanqt.reduct(*table(0, 40, 40), budget=0, shuffles=0).datasets
    stop = threading.Event()
    task = Task(lambda share, _label: share >= 0.7 and stop.set(), stop)
    with pytest.raises(Cancelled):
        JOBS["reduct"].run(data, ReductSettings(all=True), task)


def holding(frame, conditions):
    return frame.eval(" and ".join(conditions).replace("≤", "<=").replace("≥", ">=")).to_numpy()


@pytest.mark.parametrize("bins", ["raw", "2"])
@pytest.mark.parametrize("seed", range(8))
def test_a_reduct_s_rules_are_certain_minimal_and_complete(seed, bins):
    frame, y = table(seed, 60, 5)
    found = immanqt.reduct(frame, y, bins=bins).to_json()
    covered = np.zeros(60, int)
    for rule in found["rules"]:
        rows, own = holding(frame, rule["if"]), y == rule["then"]
        assert own[rows].all() and rule["accuracy"] == 1
        assert (rule["support"], rule["coverage"]) == (rows.sum(), rows.sum() / own.sum())
        for fewer in combinations(rule["if"], len(rule["if"]) - 1):
            assert not fewer or not own[holding(frame, fewer)].all()
        covered += rows
    assert all((covered[holding(frame, rule["if"])] == 1).any() for rule in found["rules"])
    assert [row["id"] for row in found["boundary"]] == [
        str(r + 1) for r in np.flatnonzero(covered == 0)
    ]


@pytest.mark.parametrize("tolerance", [None, 0.5])
def test_the_boundary_names_the_rows_that_clash(tolerance):
    frame, y = table(1, 40, 3)
    found = immanqt.reduct(frame, y, tolerance=tolerance, feature=["f0", "f1", "f2"]).to_json()
    pairs = clashing(frame, y, frame.columns, tolerance or 0)
    expected = {
        str(row + 1): [str(other + 1) for other in np.flatnonzero(own)[:10]]
        for row, own in enumerate(pairs)
        if own.any()
    }
    assert expected == {row["id"]: row["clashes_with"] for row in found["boundary"]} != {}


def planted(seed, rows=300):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 20))).add_prefix("d")
    frame = frame.assign(MW=rng.uniform(100, 600, rows), ring=rng.choice(["x", "y", "z"], rows))
    active = ((frame.MW > 400) | (frame.ring == "y")) ^ (rng.random(rows) < 0.05)
    return frame.assign(**{"class": np.where(active, "active", "inactive")})


def test_planted_rules_come_out_and_are_saved_and_applied(tmp_path):
    result = immanqt.model(planted(0), learner="rules", scramble=20)
    assert sorted(result.features) == ["MW", "ring"] and result.verdict.beats_chance
    active = sorted(r["if"] for r in result.to_json()["rules"] if r["then"] == "active")
    (weight,), ring = active
    assert ring == ["ring = y"] and float(weight.removeprefix("MW > ")) == pytest.approx(400, abs=8)
    immanqt.save_model(result, path := tmp_path / "rules.immodel")
    new = pd.DataFrame({"ring": ["y", "x", "x", None, "q"], "MW": [150, 550, 150, 150, None]})
    found = immanqt.predict(path, new).to_frame()
    assert list(found.predicted[:4]) == ["active", "active", "inactive", "inactive"]
    assert np.allclose(found.p_active + found.p_inactive, 1) and not found.in_domain[4]


@pytest.mark.parametrize("seed", range(3))
def test_noise_gives_no_model(seed):
    frame = planted(seed).assign(**{"class": np.arange(300) % 2})
    result = immanqt.model(frame, learner="rules", scramble=20)
    assert not result.verdict.beats_chance and len(result.to_json()["rules"]) <= 2


def test_a_reduct_is_a_method_of_validate_and_model():
    frame, _ = table(0, 200, 12)
    y = frame.f2 & frame.f5 | frame.f7
    assert set(immanqt.validate(frame, y, method="reduct", repeats=1).features) == {
        "f2",
        "f5",
        "f7",
    }
    assert immanqt.model(frame, y, method="reduct", learner="rules", scramble=0).score == 1


def test_schemes_side_by_side(capsys, tmp_path):
    words = ["discretize", "--example", "iris", "--bins", "caim;mdl;10;q5", "--compare"]
    assert main([*words, "-o", str(tmp_path / "out.csv")]) == 0
    found = pd.read_csv(tmp_path / "out.csv", dtype={"scheme": str}).set_index("scheme")
    assert list(found) == ["intervals", "cair", "time", "accuracy", "rules"]
    assert list(found.intervals) == [12, 12, 40, 20]
    assert found.cair["caim"] == pytest.approx(0.473, abs=2e-3) and found.accuracy.min() > 0.88
    assert main([*words, "--save-cuts", str(tmp_path / "cuts.json")]) != 0
    assert "makes no dataset" in capsys.readouterr().err


def test_methods_side_by_side_are_judged_honestly():
    frame, _ = table(0, 60, 30)
    result = immanqt.reduct(frame, np.arange(60) % 2, compare=True, budget=0)
    found = result.to_frame()
    assert list(found.method) == ["h1", "h2", "h3", "shortest"]
    assert found.length[1] == len(immanqt.reduct(frame, np.arange(60) % 2, method="h2").features)
    assert (found.quality == 1).all() and found.accuracy.max() < 0.7
    assert len(json.loads(json.dumps(result.to_json()))["comparison"]) == 4
    with pytest.raises(InputError, match="makes no dataset"):
        result.reduced()
    both = immanqt.reduct([immanqt.example("iris"), immanqt.example("wine")], compare=True)
    assert list(both.to_frame().dataset) == ["iris"] * 4 + ["wine"] * 4


def test_with_no_reduct_there_is_no_accuracy():
    found = immanqt.reduct(
        np.random.default_rng(0).normal(size=(60, 2)), np.arange(60) % 2, compare=True
    )
    assert [(row["length"], row["accuracy"]) for row in found.to_json()["comparison"]] == [
        (0, None)
    ] * 4


def test_the_report_tells_the_two_accuracies_apart():
    assert "Accuracy of approximation" in report(immanqt.reduct(immanqt.example("iris")))


def test_show_prints_a_further_table(capsys):
    assert main(["reduct", "--example", "iris", "--show", "rules"]) == 0
    assert capsys.readouterr().out.startswith("if,then,support,accuracy,coverage")
    assert main(["reduct", "--example", "iris", "--show", "nothing"]) != 0
    assert "rules, boundary" in capsys.readouterr().err
