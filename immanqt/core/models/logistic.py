"""Logistic regression with an L2 penalty of ½ Σ w² on z-scores, as scikit-learn's with C = 1."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.classes import Classes
from immanqt.core.models.inputs import Inputs
from immanqt.core.models.learner import Manner, softmax
from immanqt.core.stored import stored

_TOLERANCE = 1e-10  # of the fall in loss that Newton's step promises, for each row


@stored("learner.logistic", "weights intercepts")
@dataclass(frozen=True, eq=False)
class Logistic:
    """Each class has a score, and the probabilities are their softmax."""

    weights: Floats  # model columns × classes
    intercepts: Floats

    @staticmethod
    def fit(inputs: Inputs, classes: Classes, manner: Manner) -> "Logistic":
        """Newton's method. A class with no row gets no probability."""
        present = classes.sizes > 0
        members = classes.memberships()[:, present].T
        rows, count = members.shape[1], len(members)
        weights = (rows / count / classes.sizes[present]) @ members if manner.balance else 1.0
        x = np.vstack([inputs.values, np.ones(rows)])
        # Two classes have opposite scores, and it is their difference that is penalised.
        penalty = np.append(np.full(len(x) - 1, 2.0 if count == 2 else 1.0), 0)
        found = _minimised(x, members, weights * np.ones(rows), penalty)
        whole = np.zeros((len(x), classes.count))
        whole[-1] = -1e3
        whole[:, present] = (found - found.mean(axis=0)).T
        return Logistic(whole[:-1], whole[-1])

    def predict(self, inputs: Inputs) -> Floats:
        return np.asarray(inputs.values.T @ self.weights + self.intercepts)

    def probabilities(self, inputs: Inputs) -> Floats:
        return softmax(self.predict(inputs))


def _minimised(x: Floats, members: Floats, weights: Floats, penalty: Floats) -> Floats:
    """Classes × columns of coefficients. `members` is classes × rows."""

    def judged(coefficients: Floats) -> tuple[float, Floats]:
        shares = softmax((coefficients @ x).T).T
        fit = weights @ np.log(np.maximum(np.einsum("ij,ij->j", shares, members), 1e-300))
        return float((np.square(coefficients) @ penalty).sum() / 2 - fit), shares

    def curvature(direction: Floats) -> Floats:
        change = shares * (direction @ x)
        change -= shares * change.sum(axis=0)
        return np.asarray((change * weights) @ x.T + direction * penalty)

    found = np.zeros((len(members), len(x)))
    loss, shares = judged(found)
    for _ in range(100):
        slope = ((shares - members) * weights) @ x.T + found * penalty
        step = _solved(curvature, slope)
        if (promise := float(np.vdot(step, slope))) < _TOLERANCE * len(weights):
            return np.asarray(found - step)
        length = 1.0
        while (trial := judged(found - length * step))[0] > loss - 1e-4 * length * promise:
            if (length := length / 2) < 1e-9:
                return found
        found, (loss, shares) = found - length * step, trial
    return found


def _solved(apply: Callable[[Floats], Floats], target: Floats) -> Floats:
    """Roughly the x for which apply(x) is `target`, by conjugate gradients."""
    found, rest, direction = np.zeros_like(target), target.copy(), target.copy()
    size = first = float(np.vdot(rest, rest))
    for _ in range(target.size):
        if size <= 1e-3 * first:
            break
        bent = apply(direction)
        if (bend := float(np.vdot(direction, bent))) <= 0:
            break
        found += size / bend * direction
        rest -= size / bend * bent
        before, size = size, float(np.vdot(rest, rest))
        direction = rest + size / before * direction
    return found
