"""mRMR, JMI and CMIM: add the best feature given those chosen so far.

In mRMR and CMIM, a candidate's score over only some of the chosen features bounds its true score
from above. So a candidate is brought up to date only while that bound could still win.
"""

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.ranking import first_best, slack
from immanqt.core.subsets.pairs import Pairs
from immanqt.core.subsets.picks import Picks
from immanqt.core.task import Task


class _Search:
    def __init__(self, pairs: Pairs, method: str) -> None:
        self.pairs, self.method = pairs, method
        self.relevance: Floats = pairs.with_class(np.arange(len(pairs.states)))[0]
        # Each candidate's terms over the first `seen` chosen features: their sum, or their least.
        self.terms = self.relevance.copy() if method == "cmim" else np.zeros(len(self.relevance))
        self.seen = np.zeros(len(self.relevance), np.intp)
        self.chosen = np.zeros(0, np.intp)
        self.scattered = 0  # pairs that were counted outside a sweep

    def bounds(self, x: Ints | slice) -> Floats:
        """The candidates' scores over the chosen features that each has been compared with."""
        picks = len(self.chosen)
        if not picks:
            return self.relevance[x]
        if self.method == "mrmr":
            return np.asarray(self.relevance[x] - self.terms[x] / picks)
        if self.method == "jmi":  # I(X,Z;C) = I(Z;C) + I(X;C given Z)
            return np.asarray(self.relevance[self.chosen].sum() + self.terms[x])
        return self.terms[x]

    def advance(self, x: Ints, steps: int) -> None:
        """Take up to that many more of the chosen features into account."""
        todo = np.minimum(len(self.chosen) - self.seen[x], steps)
        starts = todo.cumsum() - todo
        turn = np.arange(todo.sum()) + (self.seen[x] - starts).repeat(todo)
        pairs = x.repeat(todo), self.chosen[turn[:1] if np.ptp(turn) == 0 else turn]
        self.scattered += 0 if self.pairs.sweeps(*pairs, self.pairs.size) else len(turn)
        terms = (
            self.pairs.shared(*pairs)[0]
            if self.method == "mrmr"
            else self.pairs.conditional(*pairs)
        )
        if self.method == "cmim":
            self.terms[x] = np.minimum(self.terms[x], np.minimum.reduceat(terms, starts))
        else:
            self.terms[x] += np.add.reduceat(terms, starts)
        self.seen[x] += todo

    def catch_up(self) -> None:
        """Compare every candidate with every chosen feature, one of those at a time."""
        candidates = np.delete(np.arange(len(self.seen)), self.chosen)
        for turn in range(self.seen[candidates].min(), len(self.chosen)):
            self.advance(candidates[self.seen[candidates] == turn], 1)

    def _is_exact(self, x: Ints | int) -> Mask:
        """Whether the bound is the true score. A CMIM score cannot fall below 0."""
        at_zero = self.method == "cmim" and self.terms[x] == 0
        return np.asarray((self.seen[x] == len(self.chosen)) | at_zero)

    def best(self) -> int:
        """The next pick: the earliest of the candidates whose true score is greatest."""
        picks = len(self.chosen)
        bound = self.bounds(slice(None)).copy()
        bound[self.chosen] = -np.inf
        if self._is_exact(front := first_best(bound)):
            return front
        candidates, steps = np.flatnonzero(bound > -np.inf), 1
        bound = bound[candidates]
        leaders = max(1, min(8, 20_000 // self.pairs.states.shape[1]))
        while True:
            exact = self._is_exact(candidates)
            if exact.any():  # others stay only if they could beat the leader, or tie and precede it
                leader = first_best(np.where(exact, bound, -np.inf))
                margin = slack(bound[leader])
                kept = bound > bound[leader] + margin
                kept[: leader + 1] = bound[: leader + 1] >= bound[leader] - margin
                candidates, bound, exact = candidates[kept], bound[kept], exact[kept]
                if exact.all():
                    return int(candidates[first_best(bound)])
            inexact = np.flatnonzero(~exact)
            top = np.argpartition(-bound[inexact], min(leaders, len(inexact) - 1))[:leaders]
            self.advance(candidates[inexact[top]], picks)
            if exact.any() and len(inexact) > leaders:
                self.advance(candidates[np.delete(inexact, top)], steps)
                steps *= 2
            bound = self.bounds(candidates)


def greedy(pairs: Pairs, method: str, count: int, task: Task) -> Picks:
    """Pick `count` features, or all if there are fewer: first by I(X;C), then by the method.

    Over the picks Z so far, "mrmr" is I(X;C) − mean I(X;Z), "jmi" is Σ I(X,Z;C), and "cmim" is the
    least of I(X;C) and every I(X;C given Z). Ties go to the earlier feature. Redundancy is a pick's
    mean I(X;Z) with the picks before it, and 0 for the first.
    """
    search, scores = _Search(pairs, method), []
    eager, sweeps = method == "jmi", pairs.can_sweep(pairs.size)  # JMI has no bound
    for step, _ in task.each(range(min(count, len(pairs.states)))):
        # Where the bounds save little, a sweep of all the features costs less than a quarter does.
        eager |= sweeps and 4 * search.scattered > max(step, 8) * len(pairs.states)
        if eager:
            search.catch_up()
        pick = search.best()
        scores.append(search.bounds(np.array([pick]))[0])
        search.chosen = np.append(search.chosen, pick)
    chosen = search.chosen
    shared = search.terms[chosen] if method == "mrmr" else _shared_with_earlier(pairs, chosen)
    redundancy = shared / np.maximum(np.arange(len(chosen)), 1)
    return Picks(chosen, search.relevance[chosen], redundancy, np.array(scores))


def _shared_with_earlier(pairs: Pairs, chosen: Ints) -> Floats:
    later, earlier = np.tril_indices(len(chosen), -1)
    shared = pairs.shared(chosen[later], chosen[earlier])[0] if later.size else None
    return np.bincount(later, shared, len(chosen)).astype(float)
