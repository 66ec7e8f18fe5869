"""A linear equation, fitted by least squares or with a ridge penalty."""

from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.classes import Classes
from immanqt.core.models.inputs import Inputs
from immanqt.core.models.learner import Manner, components
from immanqt.core.stored import stored


@stored("learner.linear", "weights intercept penalty least most")
@dataclass(frozen=True, eq=False)
class Linear:
    """Predictions may be kept between `least` and `most`, so that one wild row cannot ruin Q²."""

    weights: Floats  # one for each model column
    intercept: float
    penalty: float = 0.0
    least: float = -np.inf
    most: float = np.inf

    @staticmethod
    def fit(inputs: Inputs, classes: Classes, manner: Manner) -> "Linear":
        """Features that repeat one another share their weight."""
        assert classes.numbers is not None
        free, mean = inputs.free, float(classes.numbers.mean())
        centre = inputs.values[free].mean(axis=1)
        z, weights = inputs.values[free] - centre[:, None], np.zeros(len(free))
        weights[free] = np.linalg.lstsq(z.T, classes.numbers - mean, rcond=1e-8)[0]
        return Linear(weights, mean - float(centre @ weights[free]))

    def predict(self, inputs: Inputs) -> Floats:
        values = self.intercept + self.weights @ inputs.values
        return np.asarray(np.clip(values, self.least, self.most))

    def leverages(self, inputs: Inputs) -> Floats:
        """How much each training row pulls its own prediction. They sum to the parameters spent."""
        z = inputs.values if self.penalty else inputs.values[inputs.free]
        variances, scores = components(z - z.mean(axis=1, keepdims=True))
        return np.asarray(np.square(scores) @ (1 / (variances + self.penalty)) + 1 / z.shape[1])


def inflation(inputs: Inputs) -> Floats:
    """The VIF of each free column: infinite for one that the others give exactly."""
    z = inputs.values[inputs.free]
    z = z - z.mean(axis=1, keepdims=True)
    if len(z) >= z.shape[1]:
        return np.full(len(z), np.inf)
    z /= np.linalg.norm(z, axis=1, keepdims=True)
    variances, axes = np.linalg.eigh(z @ z.T)
    factors = np.square(axes) @ (1 / np.maximum(variances, 1e-14))
    return np.where(factors < 1e10, factors, np.inf)
