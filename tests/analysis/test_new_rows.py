"""What was done to a training set is done to a test set, and to any new rows."""

import numpy as np
import pandas as pd
import pytest

import immanqt

pytestmark = pytest.mark.xfail(strict=True, reason="not mended yet")


def raw(seed, rows=40):
    """`signal` is about 1,000 in one class and 100,000 in the other."""
    rng, y = np.random.default_rng(seed), np.arange(rows) % 2
    values = 10 ** rng.normal(3 + 2 * np.c_[y, 0 * y, 0 * y], 0.2)
    frame = pd.DataFrame(values, columns=["signal", "a", "b"])
    return frame.assign(**{"class": np.array(["low", "high"])[y]})


def score(train, test):
    return immanqt.validate(train, test=test, repeats=1).to_frame()["test"][0]


def test_a_raw_test_file_gets_the_logarithm():
    (logged,) = immanqt.prepare(raw(0), log="*")
    assert score(logged, raw(1)) == 1


def test_a_raw_test_file_gets_the_cuts():
    assert score(immanqt.discretize(raw(0), bins="caim").reduced(), raw(1)) == 1
