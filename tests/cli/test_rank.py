import json
from pathlib import Path

import pandas as pd
import pytest

import immanqt
from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.cli import arguments
from immanqt.core.measures.registry import MEASURES


def test_rank_prints_what_the_api_gives(cli):
    done = cli("rank", "--example", "wine", "--measures", "IG,DV", "--bins", "10;q5")
    expected = immanqt.rank(immanqt.example("wine"), measures=["IG", "DV"], bins=[10, "q5"])
    pd.testing.assert_frame_equal(
        done.frame(), expected.to_frame(), check_dtype=False, check_exact=True
    )
    assert "Classes:" in done.err


def test_a_terminal_gets_an_aligned_table(cli, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    lines = cli("rank", "--example", "iris", "--measures", "DV").out.splitlines()
    assert lines[0].split() == ["rank", "feature", "DV"]
    assert len(set(map(len, lines))) == 1


def test_outputs_are_written(cli):
    files = ["-o", "r.xlsx", "--chart", "c.png", "--reduced", "d.csv"]
    assert cli("rank", "--example", "--best", 5, *files).out == ""
    sheets = list(pd.read_excel("r.xlsx", sheet_name=None, engine="openpyxl", header=None).values())
    assert len(sheets[0]) == 6
    assert ["best", "5"] in sheets[1].to_numpy().tolist()
    assert Path("c.png").read_bytes().startswith(b"\x89PNG")
    assert immanqt.rank(immanqt.load("d.csv")).features == sheets[0][1][1:].tolist()


def test_several_files(cli):
    Path("a.csv").write_text("x,class\n1,u\n2,v\n")
    Path("b.csv").write_text("x,class\n8,u\n9,v\n")
    assert "--groups datasets" in cli("rank", "a.csv", "b.csv", code=2).err
    done = cli("rank", "a.csv", "b.csv", "--bins", 2, "--groups", "datasets")
    assert done.frame()["IG@2"].tolist() == [1]
    assert "target class is ignored" in done.err
    assert cli("rank", "a.csv", "b.csv", "--bins", 2, "--target", "class").frame()["IG@2"][0] == 0
    assert cli("rank", "a.csv", "b.csv", "--measures", "SE").frame()["dataset"].tolist() == [
        "a",
        "b",
    ]


def test_info(cli):
    Path("t.csv").write_text("ID,a,b,class\n1,1.5,u,A\n2,,u,A\n3,2,v,B\n4,3,v,B\n")
    facts = json.loads(cli("info", "t.csv", "--json").out)
    assert "Classes: A (2), B (2)." in facts.pop("notices")
    assert facts == {
        "rows": 4,
        "features": ["a", "b"],
        "nominal": ["b"],
        "labels": ["ID"],
        "target": "class",
        "subject": None,
        "batch": None,
        "missing": 1,
    }
    assert "Target: class" in cli("info", "t.csv").out


def test_measures_lists_them_all(cli):
    assert cli("measures").frame()["key"].tolist() == list(MEASURES)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([], "Name a file"),
        (["none.csv"], "none.csv"),
        (["t.csv", "--bins", "zero"], "not a binning scheme"),
        (["t.csv", "-o", "t.csv"], "input file"),
        (["t.csv", "--reduced", "./t.csv"], "input file"),
        (["t.csv", "-o", "r.doc"], "must end in"),
        (["t.csv", "--chart", "c.png", "--chart-type", "pie"], "bars"),
        (["--example", "none"], "no example"),
    ],
)
def test_bad_input_exits_2_with_one_sentence(cli, given, cause):
    Path("t.csv").write_text("x\n1\n2\n")
    done = cli("rank", *given, code=2)
    assert cause in done.err.splitlines()[-1]
    assert done.out == ""
    assert [(f.name, f.read_text()) for f in Path().iterdir()] == [("t.csv", "x\n1\n2\n")]


def test_settings_survive_the_trip_through_arguments():
    settings = RankSettings(measures="IG,SE", best=3, cutoff="-1e-3", levels=True, smoothing=1)
    given = arguments.parse(["rank", *settings.to_arguments()])
    assert arguments.settings_from(given, RankSettings) == settings


@pytest.mark.parametrize("value", ["-1e-3", "-0,5", "-.5"])
def test_a_negative_value_is_not_an_option(cli, value):
    assert len(cli("rank", "--example", "iris", "--cutoff", value, "--na", "-inf").frame()) == 4


def test_a_wrong_option_gets_one_line(cli, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli("rank", "--example", "iris", "--best", "many")
    assert capsys.readouterr().err.count("\n") == 1


def test_a_pre_filter_without_effect_says_so(cli):
    done = cli("rank", "--example", "iris", "--measures", "SE", "--prefilter", "SE=3")
    assert "supervised measures only" in done.err
