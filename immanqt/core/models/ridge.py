"""Ridge regression, its penalty chosen by leave-one-out error among the training rows."""

from dataclasses import dataclass, replace

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.classes import Classes
from immanqt.core.models.inputs import Inputs
from immanqt.core.models.learner import Manner

_PENALTIES = np.geomspace(1e-4, 1e2, 13)  # times the mean squared singular value


@dataclass(frozen=True, eq=False)
class Ridge:
    weights: Floats  # one for each model column
    intercept: float
    bounds: tuple[float, float] = (-np.inf, np.inf)  # so that one wild row cannot ruin Q²

    @staticmethod
    def fit(inputs: Inputs, classes: Classes, manner: Manner) -> "Ridge":
        """With no feature that varies, it predicts the mean."""
        assert classes.numbers is not None
        centre, mean = inputs.values.mean(axis=1), float(classes.numbers.mean())
        z, y = inputs.values - centre[:, None], classes.numbers - mean
        variances, scores = _components(z)
        if not variances.size:
            return Ridge(np.zeros(len(z)), mean)
        shrink = 1 / (variances[:, None] + _PENALTIES * variances.mean())
        weights = (scores.T @ y)[:, None] * shrink
        leverage = (scores * scores) @ shrink + 1 / len(y)
        left_out = np.square((y[:, None] - scores @ weights) / np.maximum(1 - leverage, 1e-12))
        best = z @ (scores @ (weights[:, left_out.sum(axis=0).argmin()] / variances))
        model = Ridge(best, mean - float(centre @ best))
        span = classes.numbers.min(), classes.numbers.max()
        return replace(model, bounds=span) if manner.bounded else model

    def predict(self, inputs: Inputs) -> Floats:
        return np.asarray(np.clip(self.intercept + self.weights @ inputs.values, *self.bounds))


def _components(z: Floats) -> tuple[Floats, Floats]:
    """The squared singular values, and rows × components on those principal axes."""
    wide = len(z) > z.shape[1]
    variances, axes = np.linalg.eigh(z.T @ z if wide else z @ z.T)
    real = variances > 1e-10 * variances.max(initial=1)
    variances, axes = variances[real], axes[:, real]
    return variances, axes * np.sqrt(variances) if wide else z.T @ axes
