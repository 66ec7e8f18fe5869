from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from immanqt.core.block import Block
from immanqt.core.correlation import commonest

LARGEST = np.finfo(float).max
AWKWARD = [np.nan, -np.nan, 0.0, -0.0, 5e-324, 0.3, 0.1 + 0.2, -0.3, -0.1 - 0.2, LARGEST, -LARGEST]
CELLS = st.sampled_from(AWKWARD) | st.floats(allow_nan=False, allow_infinity=False)
SHAPES = st.tuples(st.integers(1, 4), st.integers(1, 20))


@given(arrays(float, SHAPES, elements=CELLS))
def test_the_order_sorts_values_that_differ_in_their_last_bits(values):
    block = Block.of(values)
    assert (np.sort(block.order) == np.arange(block.rows)).all()
    np.testing.assert_array_equal(np.take_along_axis(values, block.order, 1), np.sort(values))
    np.testing.assert_array_equal(block.sorted, np.sort(values))


@given(arrays(float, SHAPES, elements=st.sampled_from([np.nan, -1.0, 0.0, 2.5])))
def test_the_commonest_value(values):
    for column, value, count in zip(values, *commonest(Block.of(values)), strict=True):
        sizes = Counter(sorted(column[~np.isnan(column)])).most_common(1) or [(np.nan, 0)]
        np.testing.assert_array_equal((value, count), sizes[0])
