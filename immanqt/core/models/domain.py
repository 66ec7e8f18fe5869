"""The applicability domain: whether a row is like enough to the training rows to be predicted."""

from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats, Mask
from immanqt.core.models.inputs import Inputs
from immanqt.core.models.learner import components
from immanqt.core.models.neighbours import NEIGHBOURS, distances_from
from immanqt.core.stored import stored


@stored("learner.domain", "centre axes rows points limit")
@dataclass(frozen=True, eq=False)
class Domain:
    """Judged by leverage or, if it has training `points`, by the mean distance to the nearest."""

    centre: Floats
    axes: Floats  # model columns × components, scaled so that their squares give the leverage
    rows: int
    points: Floats | None
    limit: float

    @staticmethod
    def fit(inputs: Inputs, sample: Inputs, by_leverage: bool) -> "Domain":
        """Distances are to the `sample` of the rows, and may be 3 SD over its own mean.

        With about as many features as rows every leverage is near 1, so distance decides.
        """
        centre, rows = inputs.values.mean(axis=1), inputs.values.shape[1]
        z = inputs.values - centre[:, None]
        variances, scores = components(z)
        axes = z @ scores / variances**1.5
        if by_leverage and len(variances) + 2 < rows:
            return Domain(centre, axes, rows, None, 3 * (len(variances) + 1) / rows)
        own = _nearness(sample.values, sample.values, 1)
        return Domain(centre, axes, rows, sample.values, float(own.mean() + 3 * own.std()))

    def leverages(self, inputs: Inputs) -> Floats:
        scores = self.axes.T @ (inputs.values - self.centre[:, None])
        return np.asarray(1 / self.rows + np.square(scores).sum(axis=0))

    def distances(self, inputs: Inputs) -> Floats | None:
        return None if self.points is None else _nearness(self.points, inputs.values, 0)

    def holds(self, measures: Floats) -> Mask:
        """Of the distances where it has those, and else of the leverages."""
        return measures <= self.limit * (1 + 1e-9) + 1e-6 * (self.points is not None)


def _nearness(points: Floats, new: Floats, skipped: int) -> Floats:
    """Each new row's mean distance to its nearest points, after the `skipped` nearest."""
    wanted = min(NEIGHBOURS + skipped, points.shape[1])
    parts = (np.partition(part, wanted - 1)[:, :wanted] for part in distances_from(points, new))
    squares = (
        np.sort(np.concatenate(list(parts)))[:, skipped:] + np.square(new).sum(axis=0)[:, None]
    )
    return np.asarray(np.sqrt(np.maximum(squares, 0)).mean(axis=1))
