"""Large texts go through pandas, and must read as they do cell by cell."""

import numpy as np
import pytest

from immanqt.core.messages import InputError
from immanqt.files.parsing.lines import Lines

ODD = ["", "NA", "n.a.", " 7 ", "inf", "-", "True", "007", "1e400", "9" * 25, "é", '"a;b"', "5 %"]


@pytest.fixture
def in_bulk(monkeypatch):
    def use():
        monkeypatch.setattr("immanqt.files.parsing.records._FEW_CELLS", 0)
        monkeypatch.setattr("immanqt.files.parsing.records._BULK_CELLS", 150)
        monkeypatch.setattr("immanqt.files.parsing.bulk._LONG_RUN", 4)

    return use


def random_text(rng):
    rows, mark = int(rng.integers(20, 60)), rng.choice([".", ","])
    kinds = {
        "number": lambda: [repr(x).replace(".", mark) for x in rng.normal(size=rows).tolist()],
        "whole": lambda: list(map(str, rng.integers(-5, 900, rows))),
        "genotype": lambda: rng.choice(["AA", "AG", "NA"], rows).tolist(),
        "truth": lambda: rng.choice(["TRUE", "FALSE"], rows).tolist(),
        "name": lambda: [f'"m {at}"' for at in range(rows)],
    }
    runs = rng.choice(list(kinds), int(rng.integers(1, 5)))
    columns = [kinds[kind]() for kind in runs for _ in range(rng.integers(1, 7))]
    for _ in range(rng.integers(12)):
        columns[rng.integers(len(columns))][rng.integers(rows)] = str(rng.choice(ODD))
    lines = [[f"v{at}x" for at in range(len(columns))], *zip(*columns, strict=True)]
    return "\n".join(map(";".join, lines))


@pytest.mark.parametrize("seed", range(60))
def test_both_ways_agree(opened, in_bulk, seed):
    text = random_text(np.random.default_rng(seed))
    slow = opened(text, sep=";")
    in_bulk()
    fast = opened(text, sep=";")
    assert (fast.content, fast.notices) == (slow.content, slow.notices)


def test_numbers_are_exact(opened):
    values = np.random.default_rng(0).normal(size=(400, 300)) * 10.0 ** np.arange(-150, 150)
    lines = [",".join(map(repr, row)) for row in values.tolist()]
    assert (opened("\n".join(lines), no_header=True).data.values == values.T).all()


@pytest.mark.parametrize(
    ("line", "fault"),
    [("1,2,3,4", "Line 22 is cut short"), ("1,2,3,4,5,6", "Line 22 has 6"), ("1,2,3,4,5,,", None)],
)
def test_ragged_rows(opened, in_bulk, line, fault):
    in_bulk()
    rows = [f"{at % 7},2.5,3,4,5" for at in range(50)]
    text = "\n".join(["a,b,c,d,e", *rows[:20], line, *rows[20:]])
    if fault:
        with pytest.raises(InputError, match=fault):
            opened(text)
    else:
        assert opened(text).data.rows == 51


def test_lines_behave_as_a_list():
    texts = ["a", "", "é,ñ", "a", ""]
    lines = Lines.of("".join(f"{text}\n" for text in texts).encode())
    for start in range(7):
        for stop in range(7):
            assert list(lines[start:stop]) == texts[start:stop]
    assert (lines[-3], lines.equal_to("a"), lines[1:].equal_to("a")) == ("é,ñ", [0, 3], [2])
