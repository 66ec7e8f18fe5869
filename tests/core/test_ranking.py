import numpy as np
import pytest

from immanqt.core.ranking import average_ranks, best_first, combine, levels

nan = np.nan


def test_rounding_error_is_a_tie_and_ties_keep_their_order():
    merit = np.array([nan, 0.3, 0.1 + 0.2, 0.5, 0.3 + 1e-9, nan])
    assert best_first(merit).tolist() == [3, 4, 1, 2, 0, 5]
    assert average_ranks(merit).tolist() == [5.5, 3.5, 3.5, 1, 2, 5.5]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("rank", [5 / 3, 5 / 3, 8 / 3, nan]),
        ("mean", [2 / 3, 2 / 3, 0, nan]),
        ("geometric", [0, 0.5 ** (2 / 3), 0, nan]),
    ],
)
def test_combining_counts_a_missing_score_as_the_worst(rule, expected):
    merits = [np.array([4, 3, 2, nan]), np.array([nan, 9, 1, nan])]
    assert combine(merits, [2, 1], rule) == pytest.approx(expected, nan_ok=True)


def test_levels():
    merit = np.array([10, 8, 6, 4, 2, 0, nan])
    assert levels(merit).tolist() == [0, 0, 1, 1, 2, 2, -1]
    assert levels(merit, "deviation").tolist() == [0, 1, 1, 1, 1, 2, -1]
    assert levels(np.array([0.3, 0.1 + 0.2])).tolist() == [1, 1]
    assert levels(np.array([nan])).tolist() == [-1]
