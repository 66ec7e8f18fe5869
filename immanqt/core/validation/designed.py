"""Test sets that are chosen by design, as QSAR papers do, and not at random."""

import numpy as np

from immanqt.core.arrays import Floats, Mask
from immanqt.core.models.neighbours import distances_from
from immanqt.core.task import Task

_MOST_TABULATED = 4000  # rows whose distances are all kept


def kennard_stone(points: Floats, share: float, task: Task) -> Mask:
    """The test rows among features × rows of points.

    Training starts with the two that lie farthest apart, and takes each time the row farthest from
    those that it has.
    """
    rows, squares = points.shape[1], np.einsum("ij,ij->j", points, points)
    reaches = []
    for part in distances_from(points, points):
        task.check()
        reaches.append(part.max(axis=1))
    products = points.T @ points if rows <= _MOST_TABULATED else None
    test, nearest = np.ones(rows, bool), np.full(rows, np.inf)
    row = int((np.concatenate(reaches) + squares).round(9).argmax())
    for _ in task.each(range(rows - int(rows * share + 0.5))):
        test[row] = False
        links = points[:, row] @ points if products is None else products[row]
        nearest = np.minimum(nearest, (squares + squares[row] - 2 * links).round(9))
        row = int(np.where(test, nearest, -np.inf).argmax())
    return test


def sorted_sample(values: Floats, share: float) -> Mask:
    """Rows at even steps through the sorted values. The least and the greatest stay to train."""
    inner = np.argsort(values, kind="stable")[1:-1]
    count = min(int(len(values) * share + 0.5), len(inner))
    test = np.zeros(len(values), bool)
    test[inner[((np.arange(count) + 0.5) * len(inner) / max(count, 1)).astype(np.intp)]] = True
    return test
