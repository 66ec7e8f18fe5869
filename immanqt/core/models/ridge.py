"""Ridge regression, its penalty chosen by leave-one-out error among the training rows."""

from dataclasses import replace

import numpy as np

from immanqt.core.classes import Classes
from immanqt.core.models.inputs import Inputs
from immanqt.core.models.learner import Manner, components
from immanqt.core.models.linear import Linear

_PENALTIES = np.geomspace(1e-4, 1e2, 13)  # times the mean squared singular value


def fit_ridge(inputs: Inputs, classes: Classes, manner: Manner) -> Linear:
    """With no feature that varies, it predicts the mean."""
    assert classes.numbers is not None
    centre, mean = inputs.values.mean(axis=1), float(classes.numbers.mean())
    z, y = inputs.values - centre[:, None], classes.numbers - mean
    variances, scores = components(z)
    if not variances.size:
        return Linear(np.zeros(len(z)), mean)
    penalties = _PENALTIES * variances.mean()
    shrink = 1 / (variances[:, None] + penalties)
    weights = (scores.T @ y)[:, None] * shrink
    leverage = (scores * scores) @ shrink + 1 / len(y)
    left_out = (y[:, None] - scores @ weights) / np.maximum(1 - leverage, 1e-12)
    chosen = np.square(left_out / (np.abs(y).max() or 1)).sum(axis=0).argmin()
    best = z @ (scores @ (weights[:, chosen] / variances))
    model = Linear(best, mean - float(centre @ best), float(penalties[chosen]))
    least, most = float(classes.numbers.min()), float(classes.numbers.max())
    return replace(model, least=least, most=most) if manner.bounded else model
