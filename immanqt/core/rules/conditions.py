"""The conditions that rules are made of."""

from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.binning.schemes import Scheme
from immanqt.core.dataset import Dataset
from immanqt.core.roughsets.relation import even_sample
from immanqt.core.steps.intervals import find_cuts
from immanqt.core.stored import stored
from immanqt.core.task import Task

_MOST_OF_A_FEATURE = 100  # cuts, or categories


@stored("rules.conditions", "feature low high left")
@dataclass(frozen=True, eq=False)
class Conditions:
    """Each holds where `low` < x ≤ `high`, or if closed on the `left`, where `low` ≤ x < `high`.

    `feature` is a place among some columns. A category is the interval about its code, and a gap
    meets no condition.
    """

    feature: Ints
    low: Floats
    high: Floats
    left: bool

    @staticmethod
    def of(data: Dataset, columns: Ints, scheme: Scheme, groups: Ints, task: Task) -> "Conditions":
        """Both sides of every cut, and every category."""
        nominal = data.nominal[columns]
        numeric = np.flatnonzero(~nominal)
        cuts = find_cuts(data, columns[numeric], scheme, groups, task)
        for long in np.flatnonzero(cuts.intervals > _MOST_OF_A_FEATURE + 1):
            unused = np.ones(cuts.points.shape[1], bool)
            unused[even_sample(cuts.intervals[long] - 1, _MOST_OF_A_FEATURE)] = False
            cuts.points[long, unused] = np.inf
        row, place = np.nonzero(cuts.points != np.inf)
        points, far = cuts.points[row, place], np.full(len(row), np.inf)
        parts = [(numeric[row], -far, points), (numeric[row], points, far)]
        for at in np.flatnonzero(nominal):
            counts = np.bincount(data.codes(columns[at]) + 1)[1:]
            codes = np.sort(np.argsort(-counts, kind="stable")[:_MOST_OF_A_FEATURE])
            parts.append((np.full(len(codes), at), codes - 0.5, codes + 0.5))
        feature, low, high = map(np.concatenate, zip(*parts, strict=True))
        whole = Conditions(feature, low, high, scheme.closed == "left")
        return whole.take(np.argsort(feature, kind="stable"))

    def __len__(self) -> int:
        return len(self.feature)

    def take(self, which: Ints | slice) -> "Conditions":
        return Conditions(self.feature[which], self.low[which], self.high[which], self.left)

    def held(self, data: Dataset, columns: Ints) -> Mask:
        """Conditions × rows."""
        x, low, high = data.values[columns[self.feature]], self.low[:, None], self.high[:, None]
        return np.asarray((x >= low) & (x < high) if self.left else (x > low) & (x <= high))

    def spelt(self, data: Dataset, columns: Ints) -> list[str]:
        """In the features' own units."""
        under, over = ("<", "≥") if self.left else ("≤", ">")
        words = []
        for column, low, high in zip(columns[self.feature], self.low, self.high, strict=True):
            name = data.names[column]
            if categories := data.categories.get(int(column)):
                category = categories[round(low + 0.5)]
                words.append(f"{name} {'' if category[:1] in '<>' else '= '}{category}")
            elif low == -np.inf:
                words.append(f"{name} {under} {high:.10g}")
            elif high == np.inf:
                words.append(f"{name} {over} {low:.10g}")
            else:
                words.append(f"{low:.10g} {'≤' if self.left else '<'} {name} {under} {high:.10g}")
        return words
