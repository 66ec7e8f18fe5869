"""Whether a cross-validated score is better than chance."""

from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.evidence.findings import ALPHA


class Verdict(NamedTuple):
    score: float
    chance: float
    margin: float  # over chance, that luck seldom gives; with scrambles, half of it will do
    scrambled: Floats | None

    @property
    def runs(self) -> int:
        return 0 if self.scrambled is None else len(self.scrambled)

    @property
    def mean(self) -> float:
        return (
            float(np.mean(self.scrambled)) if self.scrambled is not None and self.runs else np.nan
        )

    @property
    def p(self) -> float:
        """The share of scrambles that score as well, counting the true target among them."""
        if self.scrambled is None or not self.runs:
            return np.nan
        return (1 + int(np.sum(~(self.scrambled < self.score - 1e-12)))) / (1 + self.runs)

    @property
    def beats_chance(self) -> bool:
        """Scrambles of a wide choice score far under chance, so a small p is not enough."""
        floor = float(np.fmax(self.chance, self.mean))  # batches can raise what scrambles score
        if self.scrambled is not None and (1 + self.runs) * ALPHA < 1:
            return self.score > floor + self.margin
        return self.score > self.chance + self.margin / 2 and not self.p > ALPHA
