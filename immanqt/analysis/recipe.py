"""Settings that make a dataset: how its parents are joined, and which steps follow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from immanqt.core.dataset import Dataset, Role
from immanqt.core.joining import join_rows, with_source_column
from immanqt.core.missing import missing_steps
from immanqt.core.settings import Settings, fields_of, option
from immanqt.core.steps.normalising import NORMALISATIONS, Normalise
from immanqt.core.steps.step import Step
from immanqt.core.stored import stored


@dataclass(frozen=True, kw_only=True)
class Recipe(Settings):
    def joined(self, parents: Sequence[Dataset]) -> Dataset:
        return parents[0]

    def steps(self) -> list[Step]:
        """All but the choice of rows, which new rows and folds never repeat."""
        return []

    @property
    def side_by_side(self) -> bool:
        """Whether the parents are joined by columns."""
        return False

    @property
    def only_roles(self) -> bool:
        """Whether the dataset is still its parent, but for the roles and kinds of columns."""
        return False


@stored("data.settings")
@dataclass(frozen=True, kw_only=True)
class DataSettings(Recipe):
    """How any job treats the target and missing values."""

    classes: str = option(
        "", 'cut a numeric target into classes: 3, q2, ">=6" or raw (default: q3)', "RULE"
    )
    normalize: str = option(
        "auto",
        "put the rows on one scale (auto: counts, for a table of sequencing counts)",
        choices=("auto", "none", *NORMALISATIONS),
    )
    missing: str = option(
        "keep", "keep, mean, median, mode, a number, drop-rows or drop-features", "RULE"
    )
    max_missing: float = option(
        50.0, "set aside features with more missing than this", "PERCENT", least=0, most=100
    )
    groups: str = option(
        "auto",
        "with several files: each is a class, or their rows are pooled by the target",
        choices=("auto", "datasets", "target"),
    )

    normalises_counts: ClassVar[bool] = True  # unasked

    def joined(self, parents: Sequence[Dataset]) -> Dataset:
        if len(parents) == 1:
            return parents[0]
        role = Role.TARGET if self.groups == "datasets" else Role.LABEL
        return with_source_column(join_rows(parents)[0], parents, role)

    def steps(self) -> list[Step]:
        scaling = [Normalise(self.normalize)] if self.normalize in NORMALISATIONS else []
        return [*scaling, *missing_steps(self.missing, self.max_missing)]

    def uses_target(self, datasets: Sequence[Dataset]) -> bool:
        """Whether a job with these settings would learn anything from the target."""
        return True

    def training_sets(self, datasets: Sequence[Dataset]) -> Sequence[Dataset]:
        """Those of a job's datasets that it learns from."""
        return datasets

    def common(self) -> "DataSettings":
        """Without the settings of any one job."""
        return DataSettings(**{f.name: getattr(self, f.name) for f in fields_of(DataSettings)})

    def with_all_rows(self) -> Self:
        return replace(self, missing="keep") if self.missing == "drop-rows" else self
