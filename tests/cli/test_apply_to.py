from pathlib import Path

import pandas as pd
import pytest

import immanqt

RANK = "rank", "train.csv", "--target", "kind", "--best", 1, "--missing", "mean"


@pytest.fixture(autouse=True)
def files(cli):
    Path("train.csv").write_text("name,b,a,kind\np,5,1,u\nq,6,2,u\nr,5,8,v\ns,6,9,v\n")
    Path("new.csv").write_text("a;name;b\n;x;1\n7,5;y;2\n")


def test_a_file_without_the_target_is_written_beside_the_reduced_data(cli):
    assert "out_new.csv" in cli(*RANK, "--reduced", "out.csv", "--apply-to", "new.csv").err
    assert Path("out_new.csv").read_text() == "name,a\nx,5\ny,7.5\n"
    assert immanqt.load("out.csv").names == ("name", "a", "kind")


def test_a_workbook_gets_a_sheet_for_each(cli):
    cli(*RANK, "--reduced", "out.xlsx", "--apply-to", "new.csv")
    sheets = pd.read_excel("out.xlsx", sheet_name=None, engine="openpyxl")
    assert list(sheets) == ["train", "new", "About"]
    assert sheets["new"]["a"].tolist() == [5, 7.5]


def test_cuts_carry_over_with_the_header_that_weka_demands(cli):
    cli("discretize", "train.csv", "--bins", 2, "-o", "d.arff", "--apply-to", "train.csv")
    train, new = (Path(name).read_text() for name in ("d.arff", "d_train.arff"))
    assert train[train.index("@attribute") :] == new[new.index("@attribute") :]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("--apply-to new.csv", "needs --reduced"),
        ("--apply-to new.csv --reduced new.csv", "input file"),
        ("--apply-to new.csv --reduced o.csv -o o_new.csv", "Two outputs"),
        ("--apply-to short.csv --reduced o.csv", "short lacks a"),
    ],
)
def test_a_refusal_writes_nothing(cli, more, cause):
    Path("short.csv").write_text("b\n1\n2\n")
    assert cause in cli(*RANK, *more.split(), code=2).err
    assert len(list(Path().iterdir())) == 3


def test_columns_without_names_are_not_shifted_into_each_other_s_places(cli):
    Path("train.csv").write_text("0,1,5\n0,2,6\n1,8,5\n1,9,6\n")
    Path("new.csv").write_text("1,5\n9,6\n")
    options = "--no-header", "--target", "first", "--best", 1, "--reduced", "o.csv"
    assert "no header" in cli("rank", "train.csv", *options, "--apply-to", "new.csv", code=2).err
