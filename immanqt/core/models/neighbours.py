"""The five nearest neighbours vote, by Euclidean distance."""

from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats, ratio
from immanqt.core.classes import Classes
from immanqt.core.models.inputs import Inputs
from immanqt.core.models.learner import Manner

NEIGHBOURS = 5


@dataclass(frozen=True, eq=False)
class Neighbours:
    points: Floats  # model columns × training rows
    votes: Floats  # training rows × classes

    @staticmethod
    def fit(inputs: Inputs, classes: Classes, manner: Manner) -> "Neighbours":
        weights = ratio(classes.sizes.max(), classes.sizes) if manner.balance else 1
        return Neighbours(inputs.values, classes.memberships() * weights)

    def predict(self, inputs: Inputs) -> Floats:
        """Rows that tie for the last place share it."""
        # Squared, less what is the same along a row.
        distances = np.einsum("ij,ij->j", self.points, self.points) - 2 * (
            inputs.values.T @ self.points
        )
        wanted = min(NEIGHBOURS, distances.shape[1])
        limit = np.partition(distances, wanted - 1, axis=1)[:, wanted - 1 : wanted]
        inside, edge = distances < limit - 1e-9, np.abs(distances - limit) <= 1e-9
        spare = (wanted - inside.sum(axis=1)) / edge.sum(axis=1)
        return np.asarray((inside + edge * spare[:, None]) @ self.votes)
