"""Simple models, fitted to training rows and judged on test rows, for ever more features.

Numbers are z-scored by the training rows, with gaps at their mean. A category is a column of its
own. Each score is a (top, bottom) pair, so that folds can be pooled by summing both.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask, ratio
from immanqt.core.block import block_of
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset
from immanqt.core.task import BLOCK_CELLS, Task, spans

NEIGHBOURS = 5
_FARTHEST = 20  # standard deviations: one wild test value must not decide a whole curve
_PENALTIES = np.geomspace(1e-4, 1e2, 13)  # times the mean squared singular value


@dataclass(frozen=True, eq=False)
class Fold:
    """The first `training` rows of the data train, and the others test."""

    data: Dataset
    classes: Classes
    training: int
    continuous: bool


def learning_curve(fold: Fold, columns: Ints, sizes: Sequence[int], task: Task) -> Floats:
    """Sizes × (neighbours, Bayes, ridge) × (top, bottom), for the first `size` of the columns."""
    train, test = np.split(fold.classes.codes, [fold.training])
    members = np.equal.outer(train, np.arange(fold.classes.count)).astype(float)
    distances = np.zeros((len(test), len(train)))  # squared, less what is the same along a row
    evidence = np.tile(np.log(np.maximum(members.sum(axis=0), 1e-300)), (len(test), 1))
    ridge = _Ridge(fold, len(columns))
    scores, done = np.zeros((len(sizes), 3, 2)), 0
    for at, size in enumerate(sizes):
        for z, known, nominal in _encoded(fold, columns[done:size]):
            task.check()
            ours, theirs = z[:, : fold.training], z[:, fold.training :]
            distances += (ours * ours).sum(axis=0) - 2 * theirs.T @ ours
            evidence += (
                _categorical(ours, theirs, members) if nominal else _gaussian(z, known, members)
            )
            ridge.add(z)
        done = size
        scores[at, 0] = _balanced_accuracy(_neighbours(distances) @ members, test), 1
        scores[at, 1] = _balanced_accuracy(evidence, test), 1
        scores[at, 2] = ridge.explained()
    return scores


def _encoded(fold: Fold, columns: Ints) -> Iterator[tuple[Floats, Mask, bool]]:
    """Runs of model columns × rows, with their known cells, and whether they are nominal."""
    data, nominal = fold.data, fold.data.nominal[columns]
    for column in columns[nominal].tolist():
        values = data.values[column]
        indicators = np.equal.outer(np.arange(len(data.categories[column])), values)
        yield indicators.astype(float), ~np.isnan(values), True
    numeric = columns[~nominal]
    for span in spans(len(numeric), data.rows, 8 * BLOCK_CELLS):
        values = block_of(data, numeric[span]).rescaled.values
        known = ~np.isnan(values)
        count = known[:, : fold.training].sum(axis=1, keepdims=True)
        mean = ratio(np.nansum(values[:, : fold.training], axis=1, keepdims=True), count)
        z = np.where(known, values - mean, 0)
        spread = np.sqrt(ratio(np.square(z[:, : fold.training]).sum(axis=1, keepdims=True), count))
        spread[spread < 1e-12 * np.abs(mean)] = 0
        yield np.clip(ratio(z, spread), -_FARTHEST, _FARTHEST), known, False


def _neighbours(distances: Floats) -> Floats:
    """Each training row's vote for each test row. Rows that tie for the last place share it."""
    wanted = min(NEIGHBOURS, distances.shape[1])
    limit = np.partition(distances, wanted - 1, axis=1)[:, wanted - 1 : wanted]
    inside, edge = distances < limit - 1e-9, np.abs(distances - limit) <= 1e-9
    return np.asarray(inside + edge * ((wanted - inside.sum(axis=1)) / edge.sum(axis=1))[:, None])


def _gaussian(z: Floats, known: Mask, members: Floats) -> Floats:
    """Test rows × classes of log likelihood. Each variance is shrunk by one row's worth of 1."""
    rows = len(members)
    ours, theirs, present = z[:, :rows], z[:, rows:], known[:, rows:].astype(float)
    sizes = known[:, :rows] @ members
    mean = ratio(ours @ members, sizes)
    variance = ((ours * ours) @ members - sizes * mean * mean + 1) / (sizes + 1)
    cost = (theirs * theirs).T @ (1 / variance) - 2 * theirs.T @ (mean / variance)
    cost += present.T @ (mean * mean / variance + np.log(variance))
    varies = ours.any(axis=1)  # a constant must not favour the larger class
    return np.asarray(-(cost - present[~varies].T @ np.log(variance[~varies])) / 2)


def _categorical(ours: Floats, theirs: Floats, members: Floats) -> Floats:
    counts = ours @ members + 1
    return np.asarray(theirs.T @ np.log(counts / counts.sum(axis=0)))


def _balanced_accuracy(votes: Floats, truth: Ints) -> float:
    """The mean of the classes' recalls. Classes that tie for the most votes share the credit."""
    winners = votes >= votes.max(axis=1, keepdims=True) - 1e-9
    credit = winners[np.arange(len(truth)), truth] / winners.sum(axis=1)
    sizes = np.bincount(truth)
    return float(np.mean(np.bincount(truth, credit)[sizes > 0] / sizes[sizes > 0]))


class _Ridge:
    """Ridge regression, its penalty chosen by leave-one-out error among the training rows."""

    def __init__(self, fold: Fold, width: int) -> None:
        self._fold = fold
        self._runs: list[Floats] = []
        # With more features than rows, only their products with the training rows are kept.
        wide = fold.continuous and width > fold.training
        self._kernel = np.zeros((fold.data.rows, fold.training)) if wide else None

    def add(self, z: Floats) -> None:
        if self._fold.continuous:
            z = z - z[:, : self._fold.training].mean(axis=1, keepdims=True)
            if self._kernel is None:
                self._runs.append(z)
            else:
                self._kernel += z.T @ z[:, : self._fold.training]

    def explained(self) -> tuple[float, float]:
        """Q² as the squares explained, and the squares about the training mean."""
        fold = self._fold
        if not fold.continuous or fold.classes.numbers is None:
            return 0, 0
        y, truth = np.split(
            fold.classes.numbers - fold.classes.numbers[: fold.training].mean(), [fold.training]
        )
        variances, scores = self._components()
        if not variances.size:
            return 0, truth @ truth
        ours, theirs = np.split(scores, [fold.training])
        shrink = 1 / (variances[:, None] + _PENALTIES * variances.mean())
        weights = (ours.T @ y)[:, None] * shrink
        leverage = (ours * ours) @ shrink + 1 / len(y)
        left_out = np.square((y[:, None] - ours @ weights) / np.maximum(1 - leverage, 1e-12))
        errors = truth - theirs @ weights[:, left_out.sum(axis=0).argmin()]
        return truth @ truth - errors @ errors, truth @ truth

    def _components(self) -> tuple[Floats, Floats]:
        """The training rows' squared singular values, and all rows on those principal axes."""
        rows = self._fold.training
        if self._kernel is not None:
            variances, axes = np.linalg.eigh(self._kernel[:rows])
            scores = self._kernel @ ratio(axes, np.sqrt(np.maximum(variances, 0)))
        else:
            z = np.vstack([np.zeros((1, self._fold.data.rows)), *self._runs])
            variances, axes = np.linalg.eigh(z[:, :rows] @ z[:, :rows].T)
            scores = z.T @ axes
        real = variances > 1e-10 * max(variances[-1], 1)
        return variances[real], scores[:, real]
