import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from immanqt import InputError
from immanqt.core.binning.codes import encode, fit_cuts
from immanqt.core.binning.schemes import SCHEME_HELP, parse_scheme, parse_schemes
from tests import oracle

decimals = st.integers(-300, 300).map(lambda n: n / 100)
columns = st.lists(decimals | st.just(np.nan), min_size=2, max_size=30).filter(oracle.present)


def states(values, scheme):
    codes = encode(oracle.block(values), parse_scheme(scheme))
    return [None if state == codes.size else state for state in codes.states[0].tolist()]


def dense(items):
    known = sorted({item for item in items if item is not None})
    return [None if item is None else known.index(item) for item in items]


@pytest.mark.parametrize(
    ("values", "scheme", "expected"),
    [
        ([0, 0.3, 0.7, 1, 1], "10", [0, 3, 7, 9, 9]),
        ([0] * 7 + [1], "q4", [0] * 7 + [1]),
        ([1e-10, 2e-10, 3e-10, 4e-10], "q2", [0, 0, 1, 1]),
        ([1e-10, 2e-10, 3e-10, 4e-10], "2", [0, 0, 1, 1]),
        ([1, 2, 3, 1e160], "4", [0, 0, 0, 3]),
        ([-1e308, 0, 1e308], "4", [0, 2, 3]),
        ([0, 5e-321, 1e-320], "4", [0, 2, 3]),
        ([1e15 + k for k in range(5)], "4", [0, 1, 2, 3, 3]),
        ([3, 1, 3, np.nan, 2], "raw", [2, 0, 2, None, 1]),
    ],
)
def test_known_bins(values, scheme, expected):
    assert states(values, scheme) == expected


@pytest.mark.parametrize("scheme", ["10", "q10", "n", "raw", "1000000"])
@pytest.mark.parametrize("values", [[1e17] * 3, [1, 1, 1.0000000000000002], [0, 0, 0]])
def test_a_range_within_rounding_is_constant(values, scheme):
    assert states(values, scheme) == [0, 0, 0]


@given(columns, st.integers(1, 200), st.sampled_from([1, 1e-3, 1e9, 4.184, 1e-200, 1e250]))
def test_equal_width_is_exact_in_any_unit(values, bins, unit):
    expected = oracle.width_states(values, bins)
    found = states(np.array(values) * unit, str(bins))
    assert found == expected if bins <= 2 * len(values) else dense(found) == dense(expected)


@given(st.integers(0, 1000), st.integers(1, 12))
def test_equal_frequency_follows_the_definition(seed, bins):
    x, _ = oracle.random_table(seed, rows=25)
    codes = encode(oracle.block(*x.T), parse_scheme(f"q{bins}"))
    found = np.where(codes.states == codes.size, None, codes.states).tolist()
    assert found == [oracle.frequency_states(column, bins) for column in x.T]


@given(
    st.lists(st.floats(allow_infinity=False), min_size=2, max_size=12).filter(oracle.present)
    | columns,
    st.sampled_from(["1", "3", "10", "n", "q4", "raw"]),
)
def test_cuts_reproduce_the_codes(values, scheme):
    cuts = fit_cuts(oracle.block(values), parse_scheme(scheme))
    applied = [None if state < 0 else state for state in cuts.apply(np.array(values)).tolist()]
    assert dense(applied) == dense(states(values, scheme))


def test_tiny_intervals_read_differently():
    cuts = fit_cuts(oracle.block([k * 1e-8 for k in range(1, 9)]), parse_scheme("4"))
    assert cuts.labels() == [
        "< 2.75e-08",
        "[2.75e-08, 4.5e-08)",
        "[4.5e-08, 6.25e-08)",
        ">= 6.25e-08",
    ]


def test_memory_does_not_grow_with_the_bins():
    block = oracle.block(*np.random.default_rng(0).random((50, 100)))
    tracemalloc.start()
    codes = encode(block, parse_scheme("1000000000"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert codes.size <= 200
    assert peak < 1e6


def test_grammar():
    assert [str(s) for s in parse_schemes("10; Q5,n  010")] == ["10", "q5", "n"]
    assert [parse_scheme(rule).bins(17) for rule in ("n", "sqrt", "sturges")] == [17, 5, 6]
    assert [parse_scheme(rule).bins(16) for rule in ("sqrt", "sturges")] == [4, 5]
    assert [str(parse_scheme(text)) for text in SCHEME_HELP] == list(SCHEME_HELP)


@pytest.mark.parametrize("text", ["0", "-3", "q", "2.5", "ten", "q0"])
def test_bad_schemes_are_named(text):
    with pytest.raises(InputError, match="not a binning scheme"):
        parse_scheme(text)
