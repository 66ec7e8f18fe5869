import numpy as np

from immanqt.core.summary import summarise


def test_empty_and_extreme_columns_raise_no_warning():
    most = np.finfo(float).max
    values = np.array([[np.nan, np.nan], [most, most], [-most, most], [0, 0], [1, np.nan], [1, 2]])
    assert summarise(values).constant.tolist() == [True, True, False, True, True, False]
