"""Naive Bayes: Gaussian for numbers, and counted for categories. Gaps are skipped."""

from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats, ratio
from immanqt.core.classes import Classes
from immanqt.core.models.inputs import Inputs
from immanqt.core.models.learner import Manner, softmax
from immanqt.core.stored import stored


@stored("learner.bayes", "prior constant linear square")
@dataclass(frozen=True, eq=False)
class Bayes:
    """The log likelihood is `prior` + Σ (`constant` + `linear` z + `square` z²) over known cells.

    Those three are model columns × classes.
    """

    prior: Floats
    constant: Floats
    linear: Floats
    square: Floats

    @staticmethod
    def fit(inputs: Inputs, classes: Classes, manner: Manner) -> "Bayes":
        """Each variance is shrunk by one row's worth of 1, and each count is raised by 1."""
        z, members = inputs.values, classes.memberships()
        sizes, sums = inputs.known @ members, z @ members
        mean = ratio(sums, sizes)
        variance = ((z * z) @ members - sizes * mean * mean + 1) / (sizes + 1)
        varies = z.any(axis=1, keepdims=True)  # a constant must not favour the larger class
        constant = -(mean * mean / variance + varies * np.log(variance)) / 2
        linear, square = mean / variance, -0.5 / variance
        coded = inputs.nominal
        categories = np.bincount(inputs.feature)[inputs.feature[coded], None]
        linear[coded] = np.log((sums[coded] + 1) / (sizes[coded] + categories))
        constant[coded] = square[coded] = 0
        prior = np.clip(classes.sizes, 1e-300, 1 if manner.balance else np.inf)
        return Bayes(np.log(prior), constant, linear, square)

    def predict(self, inputs: Inputs) -> Floats:
        z = inputs.values.T
        terms = inputs.known.T @ self.constant + z @ self.linear + (z * z) @ self.square
        return np.asarray(self.prior + terms)

    def probabilities(self, inputs: Inputs) -> Floats:
        return softmax(self.predict(inputs))
