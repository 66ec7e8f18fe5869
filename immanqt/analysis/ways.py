"""A way of choosing features that is tried in folds, and how it follows from an earlier result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from immanqt.analysis.jobs.rank.result import Ranking
from immanqt.analysis.jobs.rank.settings import RankSettings, spelt_weights
from immanqt.analysis.jobs.select.result import Selection
from immanqt.analysis.jobs.select.settings import METHODS, MethodSettings, SelectSettings
from immanqt.analysis.result import Result
from immanqt.core.binning.schemes import DEFAULT_SCHEME, words
from immanqt.core.dataset import Dataset
from immanqt.core.measures.evidence import EV
from immanqt.core.settings import fields_of, option, option_of

# What says how features are chosen, apart from how many.
WAY = (
    *("method", "by", "bins", "combine", "prefilter", "hide_constant", "threshold"),
    *("max_correlation", "max_vif", "correlation", "svd_scale", "smoothing"),
)


@dataclass(frozen=True, kw_only=True)
class WaySettings(MethodSettings):
    method: str | None = option(None, "a subset method, in place of --by", choices=tuple(METHODS))
    combine: str = option_of(RankSettings, "combine")
    prefilter: str = option_of(RankSettings, "prefilter")
    hide_constant: bool = option_of(RankSettings, "hide_constant")
    folds: int = option(5, "the number of folds", "N", least=2, most=1000)
    seed: int = option(0, "the seed of the folds", "N", least=0)
    last_is_test: bool = option(False, "the last file is an external test set")

    def training_sets(self, datasets: Sequence[Dataset]) -> Sequence[Dataset]:
        return datasets[:-1] if self.last_is_test else datasets

    def selector(self, count: int | None) -> RankSettings | SelectSettings:
        """The settings that choose this many features in the way that is validated."""
        kind = SelectSettings if self.method else RankSettings
        values: dict[str, Any] = vars(self) | {"k": count, "best": count}
        if not self.method:
            values["measures"] = [word.partition(":")[0] for word in words(self.by)] or EV.key
            values |= {"bins": self.bins or None, "evidence": False}  # which only comments
        return kind(**{f.name: values[f.name] for f in fields_of(kind) if f.name in values})

    def way(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in WAY}


def way_of(result: Result) -> dict[str, Any] | None:
    """The settings that repeat a ranking's or a selection's way of choosing."""
    if not isinstance(result, Ranking | Selection):
        return None
    values = {name: getattr(result.settings, name, None) for name in WAY}
    if isinstance(result, Ranking):
        first, *others = result.weights
        named = first.scheme and not others and str(first.scheme) != DEFAULT_SCHEME
        values["by"] = spelt_weights(result.weights) if others else first.measure.key
        values["bins"] = str(first.scheme) if named else ""
        if screen := result.settings.screen():
            values["prefilter"] = f"{screen[0]}={result.settings.prefilter.partition('=')[2]}"
    return WaySettings(**values).way()  # type: ignore[arg-type]
