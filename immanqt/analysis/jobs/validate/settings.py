"""The settings of a validation, and how its suggestion goes back to a ranking or a selection."""

from dataclasses import dataclass, replace

from immanqt.analysis.jobs.rank.settings import RankSettings, spelt_weights
from immanqt.analysis.jobs.select.settings import SelectSettings
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.ways import WAY, WaySettings
from immanqt.core.settings import option
from immanqt.core.stored import stored


@stored("validate.settings")
@dataclass(frozen=True, kw_only=True)
class ValidateSettings(WaySettings):
    max_features: int = option(100, "the curve goes up to this many features", "N", least=1)
    k: int | None = option(
        None, "stability is that of the top N (default: 20, or half)", "N", least=1
    )
    repeats: int | None = option(
        None, "repeats (default: 5, or 1 past 1,000 rows)", "N", least=1, most=1000
    )
    balance: bool = option(True, "let the learners weigh classes by their sizes")
    bounded: bool = option(True, "let a predicted activity leave the training range")
    baseline: str = option(
        "source",
        "what random and all features are taken from: the table before any selection, or after",
        choices=("source", "selected"),
    )

    def applied_over(self, current: RankSettings | SelectSettings, count: int) -> DataSettings:
        """A tab's settings with this many features. All else stays, if it chooses in this way."""
        chosen = self.selector(count)
        own = {name: getattr(chosen, name) for name in WAY if hasattr(chosen, name)}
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
