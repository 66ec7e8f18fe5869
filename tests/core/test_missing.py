import numpy as np
import pytest

from immanqt import InputError
from immanqt.core.missing import treat_missing
from tests.oracle import dataset

nan = np.nan
DATA = dataset([1, 1, 4, 10, nan], [nan, nan, nan, 1, 2], [1, 2, 3, 4, 5])


@pytest.mark.parametrize(
    ("rule", "value"), [("mean", 4), ("median", 2.5), ("mode", 1), ("-1,5", -1.5)]
)
def test_filling_leaves_sparse_features_aside(rule, value):
    treated = treat_missing(DATA, rule, 50)
    assert treated.data.values[0, 4] == value
    assert treated.usable.tolist() == [True, False, True]
    assert np.isnan(treated.data.values[1, 0])
    assert np.isnan(DATA.values[0, 4])


def test_features_are_set_aside_before_rows_are_dropped():
    treated = treat_missing(DATA, "drop-rows", 50)
    assert treated.data.values[2].tolist() == [1, 2, 3, 4]
    assert "Rows with over a quarter of their values missing: 1 (5)." in map(str, treated.notices)


def test_dropping_features():
    assert treat_missing(DATA, "drop-features", 50).data.names == ("X3",)


def test_filling_learns_from_training_rows_alone():
    training = np.array([1, 1, 1, 0, 0], bool)
    assert treat_missing(DATA, "mean", 50, training).data.values[0, 4] == 2


def test_an_unknown_rule_lists_the_rules():
    with pytest.raises(InputError, match="median"):
        treat_missing(DATA, "average", 50)
