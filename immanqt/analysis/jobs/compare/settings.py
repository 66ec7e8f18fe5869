"""The settings of a comparison."""

from dataclasses import dataclass
from typing import ClassVar

from immanqt.analysis.recipe import DataSettings
from immanqt.core.binning.schemes import DEFAULT_SCHEME, parse_scheme
from immanqt.core.measures.measure import Tuning
from immanqt.core.measures.registry import Criterion, parse_criterion
from immanqt.core.settings import option
from immanqt.core.stored import stored


@stored("compare.settings")
@dataclass(frozen=True, kw_only=True)
class CompareSettings(Tuning, DataSettings):
    by: str = option("SE@10", "the criterion", "CRITERION")
    best: int | None = option(None, "take only the best K of each", "K", least=1)
    cutoff: str = option("", "count scores at or better than X, or X%% of the maximum", "X")
    families: str = option(
        "", "split by a table with the columns feature and family", "FILE", file=True
    )
    family: tuple[str, ...] = option(
        (), 'split by name patterns: "Chi=Chi*,Kappa*"', "NAME=PATTERNS"
    )
    sources: bool = option(False, "split a join by columns into the datasets that it came from")
    equal_rows: bool = option(True, "use all the rows, even where their number decides the score")

    normalises_counts: ClassVar[bool] = False

    @property
    def criterion(self) -> Criterion:
        return parse_criterion(self.by, parse_scheme(DEFAULT_SCHEME))
