import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from immanqt.core.counts import tally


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
