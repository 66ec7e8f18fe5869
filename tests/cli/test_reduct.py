import json
from pathlib import Path

IRIS = ("reduct", "--example", "iris")


def test_json_and_exports(cli):
    files = ["--reduced", "small.csv", "--chart", "quality.svg", "--report", "report.html"]
    found = json.loads(cli(*IRIS, "--bins", "raw", "--json", *files).out)
    assert (len(found["features"]), found["core"], found["proven_shortest"]) == (3, [], True)
    assert found["quality"] == found["quality_full"] == 1
    assert list(found["accuracy"].values()) == [1, 1, 1]
    assert Path("small.csv").read_text().splitlines()[0].split(",")[:3] == found["features"]
    assert "proven shortest" in Path("report.html").read_text(encoding="utf-8")


def test_the_table_of_a_heuristic_with_costs(cli):
    name = cli(*IRIS).frame()["feature"][0]
    flags = ["--method", "h3", "--no-prune", "--cost-formula", "nunez", "-w", 1, "-n", 3, "-p", 2]
    table = cli(*IRIS, *flags, "--tolerance", 0.05, "--cost", f"{name}=4").frame()
    assert " ".join(table) == "step feature quality core cost R H G C total"
    assert table["total"].is_monotonic_decreasing


def test_an_empty_reduct_is_explained(cli):
    assert "Try finer bins" in cli(*IRIS, "--bins", 1, "--chart", "a.png", "--report", "a.html").err


def test_bad_input_exits_with_a_message(cli):
    assert "no column named stem" in cli(*IRIS, "--feature", "stem", code=2).err
    assert "no target" in cli(*IRIS, "--target", "none", code=2).err
