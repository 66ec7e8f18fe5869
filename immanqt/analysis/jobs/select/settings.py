"""The subset methods and their settings."""

from collections.abc import Sequence
from dataclasses import dataclass

from immanqt.analysis.recipe import DataSettings
from immanqt.core.binning.schemes import DEFAULT_SCHEME, Scheme, parse_scheme
from immanqt.core.dataset import Dataset
from immanqt.core.measures.evidence import EV
from immanqt.core.measures.measure import Tuning
from immanqt.core.measures.registry import MEASURES, Criterion, parse_criterion
from immanqt.core.messages import N_
from immanqt.core.settings import option
from immanqt.core.stored import stored

DEFAULT_COUNT = 10
_FEW_BINS = "q3"  # pairs of features spread the rows over many cells
METHODS = {  # the name, and the rule
    "evidence": (
        N_("Evidence"),
        N_("Add the feature of greatest EV · (1 − r²), r being its correlation with those chosen."),
    ),
    "linear": (
        N_("Linear fit"),
        N_("Add and swap features to the least residual of a linear fit, within a limit on VIF."),
    ),
    "mrmr": ("mRMR", N_("Add the feature of greatest I(X;C) − mean I(X;Z) over those chosen.")),
    "jmi": ("JMI", N_("Add the feature of greatest Σ I(X,Z;C) over those chosen.")),
    "cmim": (
        "CMIM",
        N_("Add the feature whose least I(X;C given Z) over those chosen is greatest."),
    ),
    "fcbf": ("FCBF", N_("Go down by SU with the class; a kept Z drops X if SU(X,Z) ≥ SU(X,C).")),
    "reduct": (
        N_("Reduct"),
        N_("Add the feature that parts the most rows of unlike classes, then drop any spare one."),
    ),
    "uncorrelated": (
        N_("Correlation filter"),
        N_("Go down a ranking; drop a feature that is too correlated with one already kept."),
    ),
}


@dataclass(frozen=True, kw_only=True)
class MethodSettings(Tuning, DataSettings):
    """What choosing features and validating that choice have in common."""

    bins: str = option("", "the binning scheme (default: q3, but 10 for a ranking)", "SCHEME")
    by: str = option("", "the ranking to go down (default: EV with a target, else SE)", "CRITERION")
    max_correlation: float = option(0.9, "the correlation filter's limit", "R", least=0, most=1)
    correlation: str = option("pearson", "its kind of correlation", choices=("pearson", "spearman"))

    max_vif: float = option(
        10.0, "the linear search's limit on collinearity", "VIF", least=1, most=1e6
    )
    threshold: float | None = option(
        None,
        "FCBF's least SU (default: what has evidence, but 0 if the bins are given)",
        "SU",
        least=0,
        most=1,
    )


@stored("select.settings")
@dataclass(frozen=True, kw_only=True)
class SelectSettings(MethodSettings):
    method: str = option("evidence", "the method", choices=tuple(METHODS))
    k: int | None = option(
        None,
        "how many features (default: while the evidence lasts; 10; all that a filter keeps)",
        "N",
        least=1,
    )

    @property
    def scheme(self) -> Scheme:
        usual = {"uncorrelated": DEFAULT_SCHEME, "reduct": "mdl"}.get(self.method, _FEW_BINS)
        return parse_scheme(self.bins.strip() or usual)

    @property
    def screens(self) -> bool:
        """Whether FCBF's threshold is the evidence. With its bins named, it is as published."""
        return self.method == "fcbf" and self.threshold is None and not self.bins.strip()

    def uses_target(self, datasets: Sequence[Dataset]) -> bool:
        return self.criterion(datasets).needs_classes

    def criterion(self, datasets: Sequence[Dataset]) -> Criterion:
        """What relevance means for this method."""
        if self.method in ("evidence", "linear"):
            return Criterion(EV)
        if self.method != "uncorrelated":
            return Criterion(MEASURES["SU" if self.method == "fcbf" else "IG"], self.scheme)
        has_target = all(data.target is not None for data in datasets)
        return parse_criterion(self.by or ("EV" if has_target else "SE"), self.scheme)
