from pathlib import Path

import pytest

import immanqt

IRIS = "--example", "iris"


@pytest.mark.parametrize(
    ("command", "content"),
    [
        ("compare --families side.csv -o side.csv", "sepal width (cm),a"),
        ("reduct --costs side.csv --reduced ./side.csv", "sepal width (cm),2"),
        ("discretize --apply-cuts side.csv --save-cuts side.csv", '{"features": {}}'),
    ],
)
def test_no_output_replaces_a_file_that_a_setting_names(cli, command, content):
    Path("side.csv").write_text(content)
    assert "is an input file" in cli(*command.split(), *IRIS, code=2).err
    assert Path("side.csv").read_text() == content


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("--reduced ./a.csv", "Two outputs"),
        ("--chart a.jpg", "must end in"),
        ("--report absent/a.html", "folder does not exist"),
    ],
)
def test_outputs_are_checked_before_any_is_written(cli, more, cause):
    assert cause in cli("rank", *IRIS, "-o", "a.csv", *more.split(), code=2).err
    assert not list(Path().iterdir())


def test_files_as_classes_come_back_with_no_class_among_the_features(cli):
    for name in "ab":
        Path(f"{name}.csv").write_text("x,class\n1,u\n2,v\n3,u\n")
    cli("rank", "a.csv", "b.csv", "--groups", "datasets", "--reduced", "reduced.csv")
    cli("prepare", "a.csv", "b.csv", "-o", "joined.csv")
    for name, target in (("reduced.csv", None), ("joined.csv", "class")):
        data = immanqt.load(name)
        assert data.names_of(data.features) == ["x"]
        assert data.target == (target and data.column(target))


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_many_intervals_come_back_as_a_feature(cli, name):
    Path("in.csv").write_text("x\n1\n2\n3\n4\n")
    cli("discretize", "in.csv", "-o", name)
    assert immanqt.load(name).features.tolist() == [0]


def test_a_workbook_keeps_nominal_columns(cli):
    Path("in.csv").write_text("x,y\n1.5,1\n2.5,2\n3.5,4\n")
    cli("prepare", "in.csv", "--as-nominal", "x", "-o", "a.xlsx")
    assert immanqt.load("a.xlsx").categories == {0: ("1.5", "2.5", "3.5")}


@pytest.mark.parametrize("command", ["rank --report /", "prepare --split 0.5 -o ."])
def test_a_folder_is_no_output(cli, command):
    assert "immanqt: " in cli(*command.split(), *IRIS, code=2).err
