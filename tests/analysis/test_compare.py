import numpy as np
import pandas as pd
import pytest

import immanqt
from immanqt import InputError
from immanqt.core.correlation import pearson
from tests import oracle

# Entropies of 2, 1 and 0 bits, and a feature without values.
TABLE = pd.DataFrame({"a1": [1, 2, 3, 4], "a2": [1, 1, 2, 2], "b[1]": [5] * 4, "c": [np.nan] * 4})


def rows(result):
    return result.to_frame().fillna(-1).to_numpy().tolist()


def test_the_summary_table():
    result = immanqt.compare([TABLE, TABLE[["a2"]]], cutoff=1)
    assert list(result.to_frame()) == [
        "dataset",
        "features",
        "mean",
        "median",
        "best",
        "passing",
        "share",
    ]
    assert rows(result) == [["data", 3, 1, 1, 2, 2, 2 / 3], ["data_1", 1, 1, 1, 1, 1, 1]]
    assert [list(series.y) for series in result.charts()["curves"].make(0).series] == [
        [2, 1, 0],
        [1],
    ]


def test_best_k_where_low_is_better():
    assert rows(immanqt.compare(TABLE, by="DV", best=2, cutoff=1)) == [["data", 2, 1, 1, 0, 1, 0.5]]


def test_families_by_pattern():
    result = immanqt.compare(TABLE, family=["A = a*", "B=b[1]", "z*"])
    assert [row[:3] for row in rows(result)] == [["A", 2, 1.5], ["B", 1, 0], ["other", 0, -1]]
    assert "match no feature: z*" in str(result.notices[0])


@pytest.mark.parametrize("text", ["feature,family\na1,x\nb[1],x\na2,y\n", "a1;x\nb[1];x\na2;y\n"])
def test_families_from_a_table(tmp_path, text):
    (path := tmp_path / "families.csv").write_text(text)
    result = immanqt.compare(TABLE, families=path)
    assert [row[:2] for row in rows(result)] == [["x", 2], ["y", 1], ["other", 0]]


@pytest.mark.parametrize(
    ("data", "settings", "cause"),
    [
        (TABLE, {"by": "IG@10"}, "has no target"),
        (TABLE, {"family": "z*"}, "belongs to any"),
        ([TABLE, TABLE], {"family": "a*"}, "within one"),
        (TABLE[["c"]], {}, "No feature has a score|no values"),
    ],
)
def test_bad_input_names_its_cause(data, settings, cause):
    with pytest.raises(InputError, match=cause):
        immanqt.compare(data, **settings)


@pytest.mark.parametrize("gaps", [0, 0.3])
def test_correlations_use_the_rows_that_a_pair_shares(gaps):
    x, _ = oracle.random_table(0, gaps=gaps)
    block = oracle.block(*x.T)
    assert pearson(block, block) == pytest.approx(pd.DataFrame(x).corr().to_numpy())
