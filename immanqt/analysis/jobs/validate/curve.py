"""A learner's score against the number of features, fold by fold."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from immanqt.core.arrays import Floats, ratio
from immanqt.core.stored import stored


@stored("validate.curve", "features learner scores")
@dataclass(frozen=True, eq=False)
class Curve:
    """A learner's scores: folds × sizes × (gained, possible).

    `features` is "chosen", "random", "all" (which has one size), or "test" for the chosen ones
    on the external test set (which has one fold).
    """

    features: str
    learner: str
    scores: Floats

    @cached_property
    def mean(self) -> Floats:
        return ratio(*self.scores.sum(axis=0).T)

    @cached_property
    def spread(self) -> Floats:
        each = ratio(self.scores[..., 0], self.scores[..., 1])
        return np.asarray(each.std(axis=0, ddof=min(len(each) - 1, 1)))

    def best_size(self, folds: int) -> int:
        """The place of the fewest features that score within one standard error of the best."""
        error = self.spread[self.mean.argmax()] / np.sqrt(folds)
        return int(np.argmax(self.mean >= self.mean.max() - error))

    def at_unseen_size(self, folds: int) -> "Curve":
        """Each fold's score at the size that the other folds of its repeat suggest."""
        scores = []
        for repeat in np.split(self.scores, len(self.scores) // folds):
            for fold, own in enumerate(repeat):
                others = replace(self, scores=np.delete(repeat, fold, axis=0))
                scores.append(own[[others.best_size(folds)]])
        return replace(self, scores=np.array(scores))
