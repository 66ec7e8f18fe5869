"""What a search for a reduct can be told."""

from collections.abc import Mapping
from dataclasses import dataclass

from immanqt.analysis.recipe import DataSettings
from immanqt.core.binning.automatic import scheme_for
from immanqt.core.binning.schemes import Scheme
from immanqt.core.dataset import Dataset
from immanqt.core.roughsets.heuristics import HEURISTICS
from immanqt.core.settings import option
from immanqt.core.stored import stored


@stored("reduct.settings")
@dataclass(frozen=True, kw_only=True)
class ReductSettings(DataSettings):
    """From Python, `costs` and `cost` also take a dict from names to costs."""

    method: str = option(
        "shortest",
        "an exact search, or RSReduct with one of its heuristics",
        choices=("shortest", *HEURISTICS),
    )
    bins: str = option(
        "", "the binning (default: mdl, or raw if every feature has few values)", "SCHEME"
    )
    tolerance: float | None = option(
        None,
        "tell numbers apart when they differ by more than this share of the range, not by bins",
        "E",
        least=0,
        most=1,
    )
    prune: bool = option(True, "keep RSReduct's spare features, as published")
    costs: str = option("", "a table with the columns feature and cost", "FILE", file=True)
    cost: tuple[str, ...] = option((), "one feature's cost; the others cost 1", "NAME=X")
    cost_formula: str = option(
        "tan", "C after Tan and Schlimmer, or after Nunez", choices=("tan", "nunez")
    )
    w: float = option(0.5, "the weight of cost in Nunez's formula", "W", least=0, most=1)
    n: int = option(10, "H uses the N best features by R", "N", least=1)
    p: int = option(3, "H uses subsets of P features", "P", least=1)
    budget: float = option(10.0, "the time for the searches", "SECONDS", least=0)
    shuffles: int = option(5, "shuffles of the labels; 0 skips that check", "N", least=0, most=1000)
    seed: int = option(0, "the seed of the shuffles", "N", least=0)
    feature: tuple[str, ...] = option((), "judge these features in place of searching", "NAME")
    quality: float = option(
        1.0, "a set suffices at this share of the quality of all features", "Q", least=0.01, most=1
    )
    all: bool = option(False, "list every reduct, the shortest first")
    rules: bool = option(True, "make no rules, and do not list the boundary region")
    compare: bool = option(False, "set the four methods side by side")

    def __post_init__(self) -> None:
        for name in ("cost", "costs"):
            if isinstance(given := getattr(self, name), Mapping):
                object.__setattr__(self, name, None)
                others = [self.cost] if isinstance(self.cost, str) else self.cost or ()
                items = [f"{feature}={cost}" for feature, cost in given.items()]
                object.__setattr__(self, "cost", (*items, *others))
        super().__post_init__()

    def scheme(self, data: Dataset) -> Scheme:
        return scheme_for(data, self.bins)

    @property
    def exact(self) -> bool:
        """Whether the exact search is to run."""
        return self.method == "shortest" and not self.feature
