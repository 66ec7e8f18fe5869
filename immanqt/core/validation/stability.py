"""How much a selection depends on the rows that it was made from."""

import numpy as np

from immanqt.core.arrays import Floats


def stability_index(frequencies: Floats, subsamples: int, features: int) -> float:
    """Nogueira's index: 1 if every subsample picks the same features, about 0 for random picks.

    `frequencies` are the shares of subsamples that picked each feature; zeros may be left out.
    """
    share = frequencies.sum() / features
    variance = np.sum(frequencies * (1 - frequencies)) * subsamples / (subsamples - 1) / features
    return float(1 - variance / (share * (1 - share))) if 0 < share < 1 else 1.0
