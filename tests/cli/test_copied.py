"""The commands that the window copies give the window's own result."""

import io
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import immanqt
from immanqt.analysis.targets import with_target
from immanqt.workspace import script
from immanqt.workspace.project import load_project, save_project
from immanqt.workspace.state import State

SIGNED = {"measures": ["CORR", "SPEARMAN", "EV"]}


def table(name, target=None, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(60, 8))).add_prefix(name)
    frame.insert(0, "id", [f"m{row}" for row in range(60)])
    frame.iloc[::7, 3] = np.nan
    if target:
        frame["class"] = np.resize(target, 60)
        frame[f"{name}0"] += np.resize(range(len(target)), 60)
    frame.to_csv(f"{name}.csv", index=False)
    return immanqt.load(f"{name}.csv")


def split(data, **settings):
    return immanqt.prepare(data, split=0.3, seed=2, **settings)


def joined():
    return immanqt.prepare([table("a", ["u", "v"]), table("b", seed=1)], join="columns")[0]


def best(count=4):
    return immanqt.rank(table("a", ["u", "v"]), best=count).reduced()


def with_test_set(job, data, **settings):
    train, test = split(data, missing="median", standardize=True)
    return job(immanqt.select(train, k=3).reduced(), test=test, **settings)


def retargeted():
    train, _ = split(immanqt.example("wine"), log="proline")
    reduced = immanqt.rank(train, measures="SE", best=6).reduced()
    return immanqt.rank(with_target(reduced, reduced.names[0]), measures="SU")


WORK = {
    "signs of words": lambda: immanqt.rank(split(table("a", ["yes", "no"]))[0], **SIGNED),
    "signs of codes": lambda: immanqt.rank(split(table("a", [2, 10]))[0], **SIGNED),
    "three codes": lambda: immanqt.rank(split(table("a", [1, 2, 3]))[1], **SIGNED),
    "a cut target": lambda: immanqt.rank(
        split(table("a", [4.5, 5.5, 7.5]), classes=">=6")[0], classes=">=6", **SIGNED
    ),
    "sources compared": lambda: immanqt.compare(joined(), sources=True),
    "sources ranked": lambda: immanqt.rank(split(joined())[0]),
    "chance after a selection": lambda: immanqt.rank(best()),
    "folds after a selection": lambda: immanqt.validate(best(), repeats=1),
    "a test set": lambda: with_test_set(immanqt.validate, table("a", ["u", "v"])),
    "a test set after a selection": lambda: with_test_set(immanqt.validate, best(6)),
    "a model's test set": lambda: with_test_set(immanqt.model, joined()),
    "both parts": lambda: immanqt.rank(split(table("a", ["u", "v"])), groups="datasets"),
    "another target": retargeted,
    "pooled": lambda: immanqt.rank(
        [immanqt.example("wine", target=target) for target in ("class", "last")]
    ),
}


@pytest.mark.parametrize("work", WORK)
def test_the_commands_repeat_the_work(cli, monkeypatch, work):
    monkeypatch.setattr(script, "command_line", shlex.join)
    result = WORK[work]()
    for line in script.command_lines(result.datasets, result.settings):
        last = cli(*shlex.split(line))
    expected = pd.read_csv(io.StringIO(result.to_frame().to_csv(index=False)))
    pd.testing.assert_frame_equal(last.frame(), expected, check_dtype=False)


def test_a_project_stands_for_its_ticked_datasets(cli):
    iris, wine = immanqt.example("iris"), immanqt.example("wine")
    save_project(State((iris, wine), (wine,)), Path("work.immanqt"))
    assert cli("rank", "work.immanqt").out == cli("rank", "--example", "wine").out
    cli("prepare", "work.immanqt", "--target", "first", "-o", "other.immanqt")
    assert load_project(Path("other.immanqt")).ticked[0].target == 0


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("prepare work.immanqt -o work.immanqt", "is an input file"),
        ("rank work.immanqt --reduced work.immanqt", "is an input file"),
        ("rank work.immanqt --report work.immanqt", "is an input file"),
        ("rank work.immanqt --sep ;", "--target is its only reading option"),
        ("rank empty.immanqt", "No dataset is ticked"),
    ],
)
def test_what_a_project_refuses(cli, command, cause):
    cli("prepare", "--example", "iris", "-o", "work.immanqt")
    save_project(State(), Path("empty.immanqt"))
    before = Path("work.immanqt").read_bytes()
    assert cause in cli(*command.split(), code=2).err
    assert Path("work.immanqt").read_bytes() == before
