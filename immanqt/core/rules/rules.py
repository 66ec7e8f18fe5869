"""A set of if-then rules, and how they vote."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.binning.schemes import Scheme
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset
from immanqt.core.rules.conditions import Conditions
from immanqt.core.rules.covering import Covering, packed
from immanqt.core.stored import stored
from immanqt.core.task import Task, spans


@stored("rules", "conditions starts conclusions counts sizes rest")
@dataclass(frozen=True, eq=False)
class Rules:
    """The `conditions` are listed rule after rule, and `starts` has the first of each.

    `counts` is rules × classes of the training rows that a rule holds for. `sizes` has the rows of
    each class, and `rest` those that no rule holds for.
    """

    conditions: Conditions
    starts: Ints
    conclusions: Ints
    counts: Ints
    sizes: Ints
    rest: Ints

    @staticmethod
    def of(
        data: Dataset,
        columns: Ints,
        classes: Classes,
        scheme: Scheme,
        task: Task,
        certain: Mask | None = None,
    ) -> "Rules":
        """Rules with no exception for the `certain` rows; without those, rules pruned for noise."""
        every = Conditions.of(data, columns, scheme, classes.codes, task)
        parts = spans(len(every), data.rows) or [slice(0)]
        held = np.vstack([packed(every.take(span).held(data, columns)) for span in parts])
        covering, found = Covering(held, certain is not None, task), []
        for code in range(classes.count):
            own = classes.codes == code
            wanted = own if certain is None else own & certain
            found += [(code, rule) for rule in covering.rules(packed(wanted), packed(~own))]
        merged = [_merged(every, rule) for _code, rule in found]
        feature, low, high = np.reshape([c for rule in merged for c in rule], (-1, 3)).T
        rules = Rules(
            Conditions(feature.astype(np.intp), low, high, every.left),
            np.cumsum([0, *map(len, merged)])[:-1],
            np.array([code for code, _rule in found], np.intp),
            np.zeros((0, classes.count), np.intp),
            classes.sizes,
            classes.sizes,
        )
        return rules._counted(data, columns, classes)

    def _counted(self, data: Dataset, columns: Ints, classes: Classes) -> "Rules":
        counts, covered = np.zeros((len(self), classes.count), np.intp), np.zeros(data.rows, bool)
        for at in range(len(self)):
            rows = self.rows_of(at, data, columns)
            counts[at], covered[rows] = np.bincount(classes.codes[rows], None, classes.count), True
        rest = np.bincount(classes.codes[~covered], None, classes.count)
        return replace(self, counts=counts, rest=rest)

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.starts, append=len(self.conditions))

    @property
    def support(self) -> Ints:
        """The rows that each rule holds for, and is right about."""
        return self.counts[np.arange(len(self)), self.conclusions]

    def of_rule(self, at: int) -> Conditions:
        return self.conditions.take(slice(self.starts[at], self.starts[at] + self.lengths[at]))

    def rows_of(self, at: int, data: Dataset, columns: Ints) -> Ints:
        return np.flatnonzero(self.of_rule(at).held(data, columns).all(axis=0))

    def narrowed(self) -> tuple["Rules", Ints]:
        """The same rules on just the features that they name, and the places of those."""
        used, feature = np.unique(self.conditions.feature, return_inverse=True)
        return replace(self, conditions=replace(self.conditions, feature=feature)), used

    def probabilities(self, data: Dataset, columns: Ints) -> Floats:
        """Rows × classes. The rules that hold vote, each by its odds of being right.

        Where none holds, the uncovered training rows vote with the rules that hold in part.
        """
        prior = self.sizes / self.sizes.sum()
        shares = (self.counts + prior) / (self.counts.sum(axis=1, keepdims=True) + 1)
        votes = shares / (1 - shares.max(axis=1, keepdims=True) + 1e-9)
        met = np.zeros((data.rows, len(self)), np.float32)
        for at in range(len(self)):
            met[:, at] = self.of_rule(at).held(data, columns).mean(axis=0)
        whole, partial = (met == 1) @ votes, (met**2 * np.sqrt(self.support)) @ shares
        partial /= partial.sum(axis=1, keepdims=True) + 1e-9
        fallback = self.rest + prior + np.sqrt(self.sizes.sum()) * partial
        totals = np.where(whole.any(axis=1, keepdims=True), whole, fallback)
        return np.asarray(totals / totals.sum(axis=1, keepdims=True))


def _merged(every: Conditions, rule: list[int]) -> list[tuple[float, float, float]]:
    """One interval for each feature that the rule names."""
    bounds: dict[int, tuple[float, float]] = {}
    for at in rule:
        low, high = bounds.get(feature := int(every.feature[at]), (-np.inf, np.inf))
        bounds[feature] = max(low, every.low[at]), min(high, every.high[at])
    return [(feature, low, high) for feature, (low, high) in bounds.items()]
