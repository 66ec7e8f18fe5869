"""The shape of a cloud of rows: its principal axes, and its clusters."""

from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Floats, Ints, ratio
from immanqt.core.models.learner import components

_MOST_FITTED = 1500  # rows that the axes are found from, in a table that is as wide


def principal_plane(z: Floats) -> tuple[Floats, Floats]:
    """2 × rows of scores for features × rows, and the share of the variance that each explains."""
    z = z - z.mean(axis=1, keepdims=True)
    some = z[:, :: -(-z.shape[1] // _MOST_FITTED)] if len(z) > _MOST_FITTED else z
    variances, own = components(some)
    axes = some @ own[:, ::-1][:, :2] / variances[::-1][:2]
    scores = np.zeros((2, z.shape[1]))
    scores[: axes.shape[1]] = axes.T @ z
    scores *= np.where(scores.max(axis=1) < -scores.min(axis=1), -1, 1)[:, None]
    return scores, ratio(np.square(scores).sum(axis=1), np.einsum("ij,ij->", z, z))


class Tree(NamedTuple):
    """`order` lists the leaves. Each of the `joins` is two places along it, with their heights,
    and the height at which they meet."""

    order: Ints
    joins: Floats


def average_linkage(points: Floats) -> Tree:
    """Cluster points × coordinates by the mean Euclidean distance between clusters."""
    count, squares = len(points), np.square(points).sum(axis=1)
    distances = np.sqrt(np.maximum(squares[:, None] + squares - 2 * points @ points.T, 0))
    np.fill_diagonal(distances, np.inf)
    members, steps = [[leaf] for leaf in range(count)], []
    for _ in range(count - 1):
        one, other = sorted(divmod(int(distances.argmin()), count))
        steps.append((one, other, distances[one, other]))
        sizes = len(members[one]), len(members[other])
        distances[one] = distances[:, one] = np.average(distances[[one, other]], 0, sizes)
        distances[other] = distances[:, other] = np.inf
        members[one] += members[other]
    order = np.array(members[0] if count else [], np.intp)
    places, heights, joins = np.argsort(order).astype(float), np.zeros(count), []
    for one, other, height in steps:
        joins.append([places[one], places[other], heights[one], heights[other], height])
        places[one], heights[one] = (places[one] + places[other]) / 2, height
    return Tree(order, np.reshape(joins, (-1, 5)))
