"""The five nearest neighbours vote, or give their mean, by Euclidean distance."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from immanqt.core.arrays import Floats, ratio
from immanqt.core.classes import Classes
from immanqt.core.models.inputs import Inputs
from immanqt.core.models.learner import Manner
from immanqt.core.stored import stored
from immanqt.core.task import BLOCK_CELLS, spans

NEIGHBOURS = 5


@stored("learner.neighbours", "points votes")
@dataclass(frozen=True, eq=False)
class Neighbours:
    points: Floats  # model columns × training rows
    votes: Floats  # training rows × classes, or a number for each

    @staticmethod
    def fit(inputs: Inputs, classes: Classes, manner: Manner) -> "Neighbours":
        weights = ratio(classes.sizes.max(), classes.sizes) if manner.balance else 1
        return Neighbours(inputs.values, classes.memberships() * weights)

    @staticmethod
    def fit_numbers(inputs: Inputs, classes: Classes, manner: Manner) -> "Neighbours":
        assert classes.numbers is not None
        return Neighbours(inputs.values, classes.numbers / min(NEIGHBOURS, len(classes.numbers)))

    def predict(self, inputs: Inputs) -> Floats:
        return np.concatenate(list(map(self._vote, distances_from(self.points, inputs.values))))

    def probabilities(self, inputs: Inputs) -> Floats:
        votes = self.predict(inputs)
        return ratio(votes, votes.sum(axis=1, keepdims=True))

    def _vote(self, distances: Floats) -> Floats:
        """Rows that tie for the last place share it."""
        wanted = min(NEIGHBOURS, distances.shape[1])
        limit = np.partition(distances, wanted - 1, axis=1)[:, wanted - 1 : wanted]
        near = (distances <= limit + 1e-9) @ self._counted
        row, inside = divmod(np.flatnonzero(distances < limit - 1e-9), distances.shape[1])
        sure = np.zeros_like(near)
        np.add.at(sure, row, self._counted[inside])
        edge = near - sure
        votes = sure[:, 1:] + edge[:, 1:] * (wanted - sure[:, :1]) / edge[:, :1]
        return np.asarray(votes.reshape(len(votes), *self.votes.shape[1:]))

    @cached_property
    def _counted(self) -> Floats:
        """The votes, after a column of ones that counts the voters."""
        return np.column_stack([np.ones(len(self.votes)), self.votes])


def distances_from(points: Floats, new: Floats) -> Iterator[Floats]:
    """New rows × points, some rows at a time: squared distances less the new row's own square."""
    squares = np.einsum("ij,ij->j", points, points)
    for span in spans(new.shape[1], points.shape[1], 2 * BLOCK_CELLS):
        distances = (-2 * new[:, span].T) @ points
        distances += squares
        yield distances
