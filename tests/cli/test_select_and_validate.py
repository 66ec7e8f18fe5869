import json

import pandas as pd
import pytest


def test_select(cli):
    table = cli("select", "--example", "wine", "--method", "jmi", "-k", 2).frame()
    assert table[["step", "feature"]].to_numpy().tolist() == [
        [1, "flavanoids"],
        [2, "color_intensity"],
    ]


def test_validate_with_a_test_file(cli):
    cli("prepare", "--example", "wine", "--split", 0.3, "-o", "w.csv")
    found = json.loads(
        cli("validate", "w_train.csv", "--test", "w_test.csv", "--json", "--report", "r.html").out
    )
    assert [point["k"] for point in found["curve"]] == [1, 2, 3, 5, 7, 10, 13]
    assert min(found["curve"][-1]["balanced_accuracy"], found["curve"][-1]["test"]) > 0.9
    assert 0.5 < found["stability"] <= 1


def test_an_infinite_score_is_exported(cli, tmp_path):
    (tmp_path / "t.csv").write_text("a,b,class\n1,1,u\n1,2,u\n5,1,v\n5,3,v\n")
    files = "-o", "r.xlsx", "--report", "r.html"
    cli("rank", "t.csv", "--measures", "ANOVA,IG", "--chance", "--p-values", "--levels", *files)
    assert pd.read_excel("r.xlsx", engine="openpyxl")["ANOVA"].astype(
        float
    ).tolist() == pytest.approx([float("inf"), 0.2])
