"""The settings of a validation."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.analysis.jobs.select.settings import METHODS, MethodSettings, SelectSettings
from immanqt.core.binning.schemes import words
from immanqt.core.dataset import Dataset
from immanqt.core.settings import fields_of, option
from immanqt.core.stored import stored


@stored("validate.settings")
@dataclass(frozen=True, kw_only=True)
class ValidateSettings(MethodSettings):
    method: str | None = option(None, "a subset method, in place of --by", choices=tuple(METHODS))
    max_features: int = option(100, "the curve goes up to this many features", "N", least=1)
    k: int | None = option(
        None, "stability is that of the top N (default: 20, or half)", "N", least=1
    )
    folds: int = option(5, "the number of folds", "N", least=2, most=1000)
    repeats: int | None = option(
        None, "repeats (default: 5, or 1 past 1,000 rows)", "N", least=1, most=1000
    )
    seed: int = option(0, "the seed of the folds", "N", least=0)
    last_is_test: bool = option(False, "the last file is an external test set")

    def training_sets(self, datasets: Sequence[Dataset]) -> Sequence[Dataset]:
        return datasets[:-1] if self.last_is_test else datasets

    def selector(self, count: int) -> RankSettings | SelectSettings:
        """The settings that choose this many features in the way that is validated."""
        kind = SelectSettings if self.method else RankSettings
        values: dict[str, Any] = asdict(self) | {"k": count, "best": count}
        if not self.method:
            values["measures"] = (
                [word.partition(":")[0] for word in words(self.by)] if self.by else "IG"
            )
        return kind(
            **{field.name: values[field.name] for field in fields_of(kind) if field.name in values}
        )
