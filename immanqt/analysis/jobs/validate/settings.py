"""The settings of a validation, and how they follow from those of a ranking or a selection."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from immanqt.analysis.jobs.rank.result import Ranking
from immanqt.analysis.jobs.rank.settings import RankSettings, spelt_weights
from immanqt.analysis.jobs.select.result import Selection
from immanqt.analysis.jobs.select.settings import METHODS, MethodSettings, SelectSettings
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import Result
from immanqt.core.binning.schemes import DEFAULT_SCHEME, words
from immanqt.core.dataset import Dataset
from immanqt.core.measures.evidence import EV
from immanqt.core.settings import fields_of, option, option_of
from immanqt.core.stored import stored

# What says how features are chosen, apart from how many.
_WAY = (
    *("method", "by", "bins", "combine", "prefilter", "hide_constant", "threshold"),
    *("max_correlation", "correlation", "svd_scale", "smoothing"),
)


@stored("validate.settings")
@dataclass(frozen=True, kw_only=True)
class ValidateSettings(MethodSettings):
    method: str | None = option(None, "a subset method, in place of --by", choices=tuple(METHODS))
    combine: str = option_of(RankSettings, "combine")
    prefilter: str = option_of(RankSettings, "prefilter")
    hide_constant: bool = option_of(RankSettings, "hide_constant")
    max_features: int = option(100, "the curve goes up to this many features", "N", least=1)
    k: int | None = option(
        None, "stability is that of the top N (default: 20, or half)", "N", least=1
    )
    folds: int = option(5, "the number of folds", "N", least=2, most=1000)
    repeats: int | None = option(
        None, "repeats (default: 5, or 1 past 1,000 rows)", "N", least=1, most=1000
    )
    seed: int = option(0, "the seed of the folds", "N", least=0)
    balance: bool = option(True, "let the learners weigh classes by their sizes")
    bounded: bool = option(True, "let a predicted activity leave the training range")
    baseline: str = option(
        "source",
        "what random and all features are taken from: the table before any selection, or after",
        choices=("source", "selected"),
    )
    last_is_test: bool = option(False, "the last file is an external test set")

    def training_sets(self, datasets: Sequence[Dataset]) -> Sequence[Dataset]:
        return datasets[:-1] if self.last_is_test else datasets

    def selector(self, count: int) -> RankSettings | SelectSettings:
        """The settings that choose this many features in the way that is validated."""
        kind = SelectSettings if self.method else RankSettings
        values: dict[str, Any] = vars(self) | {"k": count, "best": count}
        if not self.method:
            values["measures"] = [word.partition(":")[0] for word in words(self.by)] or EV.key
            values |= {"bins": self.bins or None, "evidence": False}  # which only comments
        return kind(**{f.name: values[f.name] for f in fields_of(kind) if f.name in values})

    def way(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _WAY}

    def applied_over(self, current: RankSettings | SelectSettings, count: int) -> DataSettings:
        """A tab's settings with this many features. All else stays, if it chooses in this way."""
        chosen = self.selector(count)
        own = {name: getattr(chosen, name) for name in _WAY if hasattr(chosen, name)}
        if isinstance(current, SelectSettings):
            return replace(current, k=count, **own)
        assert isinstance(chosen, RankSettings)
        wanted = chosen.ordering(has_target=True)
        criteria = current.criteria(has_target=True)
        own |= {"by": current.by, "bins": current.bins}
        if wanted != current.ordering(has_target=True):
            own["by"] = spelt_weights(wanted)
        if new := [criterion for criterion in wanted if criterion not in criteria]:
            own["measures"] = ",".join(dict.fromkeys(c.measure.key for c in (*criteria, *new)))
            own["bins"] = dict.fromkeys(
                [*current.schemes, *filter(None, (c.scheme for c in new))]
            ).keys()
        return replace(current, best=count, worst=None, cutoff="", keep_levels="", **own)


def way_of(result: Result) -> dict[str, Any] | None:
    """The settings that validate a ranking's or a selection's way of choosing."""
    if not isinstance(result, Ranking | Selection):
        return None
    values = {name: getattr(result.settings, name, None) for name in _WAY}
    if isinstance(result, Ranking):
        first, *others = result.weights
        named = first.scheme and not others and str(first.scheme) != DEFAULT_SCHEME
        values["by"] = spelt_weights(result.weights) if others else first.measure.key
        values["bins"] = str(first.scheme) if named else ""
        if screen := result.settings.screen():
            values["prefilter"] = f"{screen[0]}={result.settings.prefilter.partition('=')[2]}"
    return ValidateSettings(**values).way()  # type: ignore[arg-type]
