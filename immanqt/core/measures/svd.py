"""Every feature's contribution to the SVD entropy, from one decomposition.

With the squared singular values λ scaled to sum to 1, wₖ = λₖ vₖ² for a feature's entries v in
the right singular vectors, and m = Σ wₖ, removing the feature changes Σ λ ln λ by
−m − ∫ [ln(1 − Σ wₖ/(λₖ + t)) + m/(1 + t)] dt over t > 0.
"""

import math
from collections.abc import Callable

import numpy as np

from immanqt.core.arrays import Floats, Ints, ratio, xlog2x
from immanqt.core.block import Block, block_of
from immanqt.core.measures.measure import Problem
from immanqt.core.task import Task, spans

_STEP = 0.4
_NODES = np.exp(np.arange(-40, 36, _STEP))  # the trapezoid rule in ln t


def svd_entropy(problem: Problem, task: Task) -> Floats:
    """(features,) of E(A) − E(A without the feature). A is the numeric features that vary.

    E = −Σ λ ln λ / ln(the smaller side of the matrix), and 0 if that side is under 2. Nominal and
    constant features get NaN.
    """
    data, features = problem.data, problem.features
    used = ~data.nominal[features] & ~data.summary.constant[features]
    scores = np.full(len(features), np.nan)
    if not used.any():
        return scores
    columns = features[used]
    spectrum, weights_of = _decompose(
        _matrix(problem, columns, task.part(0, 0.1)), task.part(0.1, 0.8)
    )
    size = min(data.rows, len(columns) - 1)
    without = np.zeros(len(columns))
    if size > 1:
        inverse, dominant = 1 / (spectrum[:, None] + _NODES), []
        for span, _ in task.part(0.8, 1).each(spans(len(columns), max(len(_NODES), size))):
            weights = weights_of(span)
            without[span] = _nats_without(spectrum, inverse, weights) / math.log(size)
            dominant += list(span.start + np.flatnonzero(weights.sum(axis=1) > 0.5))
        for place in dominant:  # the update would lose precision
            last = task.part(1, 1)
            rest, _ = _decompose(_matrix(problem, np.delete(columns, place), last), last)
            without[place] = _nats(rest) / math.log(size)
    whole = min(data.rows, len(columns))
    scores[used] = (_nats(spectrum) / math.log(whole) if whole > 1 else 0) - without
    return scores


def _matrix(problem: Problem, columns: Ints, task: Task) -> Floats:
    """(features, rows), gaps at the mean, scaled as asked, and small enough to square."""
    scale = problem.tuning.svd_scale
    largest = problem.data.summary.magnitude[columns].max()

    def scaled(block: Block) -> Floats:
        if scale == "zscore":
            values = block.centred
            return ratio(values, np.linalg.norm(values, axis=1, keepdims=True))
        values = block.values / largest
        mean = np.nanmean(values, axis=1, keepdims=True)
        values = np.where(np.isnan(values), mean, values)
        return np.asarray(values - mean if scale == "centre" else values)

    matrix = np.empty((len(columns), problem.data.rows))

    def fill(span: slice) -> None:
        matrix[span] = scaled(block_of(problem.data, columns[span]))

    task.map(fill, spans(len(columns), problem.data.rows))
    return matrix


def _decompose(matrix: Floats, task: Task) -> tuple[Floats, Callable[[slice], Floats]]:
    """λ as (components,), and a function from a span of features to their (span, components) w.

    Both come from the smaller of the two Gram matrices.
    """
    wide = matrix.shape[0] > matrix.shape[1]
    gram = task.wait(lambda: matrix.T @ matrix if wide else matrix @ matrix.T)
    task.report(0.3)
    values, vectors = task.wait(lambda: np.linalg.eigh(gram))
    values = np.maximum(values, 0)

    def weights(span: slice) -> Floats:
        squares = np.square(matrix[span] @ vectors) if wide else np.square(vectors[span]) * values
        return np.asarray(squares / values.sum())

    return values / values.sum(), weights


def _nats(spectrum: Floats) -> float:
    return -float(xlog2x(spectrum).sum()) * math.log(2)


def _nats_without(spectrum: Floats, inverse: Floats, weights: Floats) -> Floats:
    """(features,) of −Σ λ ln λ with each feature removed, and λ scaled to sum to 1 again.

    `inverse` is (components, nodes) of 1 / (λ + t), and `weights` (features, components) of w.
    """
    mass = np.minimum(weights.sum(axis=1), 0.75)  # heavier features are decomposed anew
    integrand = np.log1p(-np.minimum(weights @ inverse, 1 - 1e-16))
    integrand += mass[:, None] / (1 + _NODES)
    remaining = -_nats(spectrum) - mass - integrand @ (_NODES * _STEP)
    return np.asarray(np.log1p(-mass) - remaining / (1 - mass))
