import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import immanqt
from immanqt.core.counts import tally
from immanqt.core.subsets.pairs import Pairs
from immanqt.core.subsets.sweep import by_row, sweep
from immanqt.core.task import SILENT
from tests import oracle


@given(
    st.sampled_from([1, 7, 513, 1100, 70_001]),
    st.integers(1, 20),
    st.integers(1, 15),
    st.booleans(),
)
def test_the_kernel_counts_every_cell_once(rows, size, count, own_groups):
    rng = np.random.default_rng([rows, size, count])
    states = rng.integers(size, size=(3, rows), dtype=np.uint8)
    groups = rng.integers(count, size=(3, rows) if own_groups else rows)
    expected = np.zeros((count, size, 3), int)
    np.add.at(expected, (groups, states, np.arange(3)[:, None]), 1)
    before = states.copy()
    assert np.array_equal(tally(states, size, groups, count), expected)
    assert np.array_equal(states, before)


@given(st.sampled_from([1, 40, 999, 30_000]), st.integers(1, 16), st.integers(1, 30))
def test_a_sweep_counts_as_the_kernel_does(rows, size, count):
    rng = np.random.default_rng([rows, size, count])
    states = rng.integers(size, size=(50, rows), dtype=np.uint8)
    states[0] = 0
    groups = rng.integers(count, size=rows) // 2
    found = sweep(by_row(states), size, groups, count, SILENT)
    assert np.array_equal(found, tally(states, size, groups, count))


@pytest.mark.parametrize("method", ["mrmr", "jmi", "cmim", "fcbf"])
def test_sweeping_changes_no_pick(method, monkeypatch):
    x, y = oracle.random_table(0, rows=900, features=30)
    swept = immanqt.select(x, y, method=method, k=12).to_frame()
    monkeypatch.setattr(Pairs, "can_sweep", lambda *_: False)
    pd.testing.assert_frame_equal(swept, immanqt.select(x, y, method=method, k=12).to_frame())
