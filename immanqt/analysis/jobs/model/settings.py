"""The settings of a model, and how they follow from an earlier result."""

from dataclasses import dataclass
from typing import Any

from immanqt.analysis.jobs.rank.result import Ranking
from immanqt.analysis.jobs.select.result import Selection
from immanqt.analysis.jobs.validate.result import Validation
from immanqt.analysis.result import Result
from immanqt.analysis.ways import WAY, WaySettings, way_of
from immanqt.core.measures.evidence import EV
from immanqt.core.messages import N_
from immanqt.core.settings import option
from immanqt.core.stored import stored

LEARNERS = {
    "linear": N_("Least squares"),
    "ridge": N_("Ridge regression"),
    "logistic": N_("Logistic regression"),
    "bayes": N_("Naive Bayes"),
    "neighbours": N_("5 nearest neighbours"),
    "rules": N_("If-then rules"),
}


@stored("model.settings")
@dataclass(frozen=True, kw_only=True)
class ModelSettings(WaySettings):
    feature: tuple[str, ...] = option((), "use this feature, and choose none", "NAME")
    k: int | None = option(
        None, "how many features (default: as the data allow, and 20 at most)", "N", least=1
    )
    learner: str = option(
        "auto",
        "auto is least squares or ridge for an activity, and logistic for classes",
        choices=("auto", *LEARNERS),
    )
    positive: str = option("", "of two classes, the one that sensitivity is of", "CLASS")
    scramble: int = option(100, "Y-scrambling runs", "N", least=0, most=10_000)

    @property
    def takes_all(self) -> bool:
        """Rules choose among the features by themselves."""
        return self.learner == "rules" and not (self.feature or self.method or self.by or self.k)

    @property
    def subset_method(self) -> str | None:
        """With neither a method nor a ranking, the evidence chooses."""
        return self.method or (None if self.by else "evidence")


def features_for(result: Result | None, selected: list[str]) -> dict[str, Any]:
    """The settings for a model of the `selected` features, or else of all that a result has.

    A selection that is the top of the result can be made again in each fold.
    """
    way = result and features_of(result)
    if result and way and selected and set(selected) == set(result.first(len(selected))):
        whole = way_of(result) or way
        return {**way, **{name: whole[name] for name in WAY}, "k": len(selected)}
    if selected or (
        result and not way and result.job != "model" and "feature" in result.table.columns
    ):
        return {"feature": selected or (result.features if result else [])}
    return way or {}


def features_of(result: Result) -> dict[str, Any] | None:
    """The settings that model the features of a result, choosing them again in each fold.

    A whole ranking by EV says no more than the default does.
    """
    if isinstance(result, Validation):
        way, count = result.settings.way(), result.suggested
        way["by"] = way["by"] or ("" if way["method"] else EV.key)
    elif (way := way_of(result) or {}) and isinstance(result, Selection):
        count = len(result.features)
    elif isinstance(result, Ranking) and not result.settings.combinations:
        own = result.settings
        count = len(result.features) if own.best or own.cutoff or own.keep_levels else None
        if count is None and way["by"] == EV.key:
            way = WaySettings().way()
    else:
        return None
    return {**way, "k": count or None, "feature": ()}
