import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import immanqt
from immanqt import InputError
from immanqt.__main__ import main
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.targets import with_target
from immanqt.charts.render import render
from immanqt.charts.theme import LIGHT
from immanqt.core.task import SILENT, Cancelled, Task
from immanqt.workspace.project import load_project, save_project
from immanqt.workspace.state import State

VERSION_1 = Path(__file__).with_name(
    "version-1.immanqt"
)  # `full_workspace`, saved; never rewrite it


def full_workspace(folder):
    """Every kind of record, from files in this folder."""
    source, families = folder / "flores.csv", folder / "families.csv"
    table = pd.DataFrame(immanqt.example("iris").to_table().columns).iloc[::3]
    table.columns = ["sépalo", "ancho", "pétalo", "=x", "class"]
    table.iloc[3, 0] = np.nan
    table.to_csv(source, index=False)
    families.write_text("feature,family\nancho,w\n=x,w\n", encoding="utf-8")
    data = with_target(immanqt.load(source, subject="none"), "class")
    train, test = immanqt.prepare(data, missing="mean", split=0.3)
    best = immanqt.rank(train, measures="IG", best=3).reduced()
    (whole,) = immanqt.prepare(
        data, as_nominal="=x", log="ancho", missing="drop-features", normalize="quantile"
    )
    (clean,) = immanqt.prepare(
        with_target(data, "ancho"), potency="nM", floor=1, drop_constant=True, standardize=True
    )
    cut = immanqt.discretize(whole).reduced()
    results = [
        immanqt.rank(
            data, measures="IG,SE", bins="5;mdl", chance=True, p_values=True, evidence=False
        ),
        immanqt.compare(data, families=families, cutoff="50%"),
        immanqt.discretize(train, bins="caim"),
        immanqt.reduct(data, cost=["ancho=2"], bins=10, rules=False),
        immanqt.select(data, method="fcbf", bins=10),
        immanqt.validate(best, test=test, repeats=1, by="IG", balance=False, baseline="selected"),
        immanqt.model(best, test=test, k=2, scramble=5),
    ]
    return State(
        datasets=(data, train, test, best, cut, immanqt.rank(best).apply(test)),
        ticked=(best,),
        test=test,
        settings={result.job: result.settings for result in results},
        results={result.job: result for result in results},
        runs=(
            immanqt.rank(clean),
            immanqt.reduct(data, compare=True),
            immanqt.reduct(data, all=True),
            immanqt.discretize(data, bins="caim;3", compare=True),
            immanqt.model(data, learner="rules", scramble=0),
            *results,
        ),
    )


def assert_same(found, expected):
    pd.testing.assert_frame_equal(found.to_frame(), expected.to_frame())
    assert list(map(str, found.headline())) == list(map(str, expected.headline()))


def test_a_project_opens_whole_after_its_sources_are_gone(tmp_path):
    before = full_workspace(tmp_path)
    assert set(before.results) == set(JOBS)
    save_project(before, path := tmp_path / "work.immanqt")
    for source in tmp_path.glob("*.csv"):
        source.unlink()
    after = load_project(path)
    assert after.ticked == after.datasets[3:4]
    assert after.test is after.datasets[2]
    for old, new in zip(before.datasets, after.datasets, strict=True):
        assert (old.name, old.names, old.categories, old.notices) == (
            new.name,
            new.names,
            new.categories,
            new.notices,
        )
        assert np.array_equal(old.values, new.values, equal_nan=True)
    for job, result in after.results.items():
        assert_same(result, before.results[job])
        assert_same(JOBS[job].run(result.datasets, result.settings, SILENT), result)


def test_version_1_still_opens(tmp_path):
    stored, fresh = load_project(VERSION_1), full_workspace(tmp_path)
    assert [data.names for data in stored.datasets] == [data.names for data in fresh.datasets[:4]]
    assert len(stored.results) == 6
    for job, result in stored.results.items():
        assert_same(result, fresh.results[job])
        for offer in result.charts().values():
            assert render(offer.make(0), 300, 200, 1, LIGHT).pixels.std() > 0


def test_run_repeats_the_analyses(tmp_path, capsys):
    assert main(["run", str(VERSION_1), "-o", str(tmp_path / "out")]) == 0
    assert {path.stem for path in (tmp_path / "out").iterdir()} == set(JOBS) - {"model"}
    capsys.readouterr()
    assert main(["run", str(VERSION_1), "--job", "rank"]) == 0
    assert capsys.readouterr().out == (tmp_path / "out/rank.csv").read_text("utf-8-sig")


def test_a_cancelled_save_leaves_the_old_file(tmp_path):
    (path := tmp_path / "work.immanqt").write_bytes(b"old")
    task = Task()
    task.stop.set()
    with pytest.raises(Cancelled):
        save_project(load_project(VERSION_1), path, task)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda index: index.update(version=99, records=None), "newer"),
        (lambda index: index.update(format="other"), "damaged"),
        (lambda index: index["records"][0].update(type="Popen"), "damaged"),
        (lambda index: index["records"].pop(), "damaged"),
    ],
)
def test_a_foreign_file_is_refused(tmp_path, change, cause):
    path = tmp_path / "work.immanqt"
    with zipfile.ZipFile(VERSION_1) as old, zipfile.ZipFile(path, "w") as new:
        change(index := json.loads(old.read("project.json")))
        for name in old.namelist():
            new.writestr(name, json.dumps(index) if name == "project.json" else old.read(name))
    with pytest.raises(InputError, match=cause):
        load_project(path)


@given(st.floats(0, 0.999), st.booleans())
def test_damage_is_refused_or_harmless(tmp_path_factory, place, cut):
    content = bytearray(VERSION_1.read_bytes())
    at = int(place * len(content))
    content[at : None if cut else at + 1] = b"" if cut else [content[at] ^ 0x55]
    (path := tmp_path_factory.mktemp("damage") / "work.immanqt").write_bytes(content)
    try:
        found = load_project(path)
    except InputError as error:
        assert "damaged" in str(error)
    else:
        assert_same(found.results["rank"], load_project(VERSION_1).results["rank"])


def test_a_project_repeats_from_its_own_copy_of_a_side_file(tmp_path):
    before = full_workspace(tmp_path)
    save_project(before, path := tmp_path / "work.immanqt")
    (tmp_path / "families.csv").write_text("feature,family\nancho,edited\n", encoding="utf-8")
    result = load_project(path).results["compare"]
    again = JOBS["compare"].run(result.datasets, result.settings, SILENT)
    assert_same(again, result)
    assert "families.csv has changed since" in str(again.notices[-1])


def test_the_copy_is_of_the_file_that_the_run_read(tmp_path):
    before = full_workspace(tmp_path)
    (tmp_path / "families.csv").write_text("feature,family\nancho,edited\n", encoding="utf-8")
    save_project(before, path := tmp_path / "work.immanqt")
    result = load_project(path).results["compare"]
    assert_same(JOBS["compare"].run(result.datasets, result.settings, SILENT), result)


def test_a_long_history_is_saved_and_opened(tmp_path):
    data = immanqt.example("iris")
    for turn in range(150):
        (data,) = immanqt.prepare(data, **{"as_label" if turn % 2 else "as_numeric": data.names[0]})
    save_project(State(datasets=(data,)), path := tmp_path / "work.immanqt")
    assert len(load_project(path).datasets[0].origins()) == 151


def test_run_says_when_a_result_differs_from_the_stored_one(tmp_path, capsys):
    found = immanqt.rank(immanqt.example("iris"), measures="IG", bins=3)
    other = replace(found, datasets=(immanqt.example("wine"),))
    for result, differs in ((found, False), (other, True)):
        save_project(State(results={"rank": result}), path := tmp_path / "work.immanqt")
        main(["run", str(path)])
        assert ("differ from the result" in capsys.readouterr().err) == differs
