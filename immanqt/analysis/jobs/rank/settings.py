"""The settings of a ranking, and what their texts mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from immanqt.analysis.recipe import DataSettings
from immanqt.core.binning.schemes import DEFAULT_SCHEME, Scheme, parse_schemes, words
from immanqt.core.classes import Classes, parse_number
from immanqt.core.dataset import Dataset
from immanqt.core.measures.evidence import EV
from immanqt.core.measures.measure import Tuning
from immanqt.core.measures.registry import Criterion, parse_criteria, parse_criterion
from immanqt.core.messages import InputError
from immanqt.core.ranking import LEVELS
from immanqt.core.scoring import maximum
from immanqt.core.settings import option
from immanqt.core.stored import stored

COMBINING = ("median", "rank", "mean", "geometric")
# These settings change the order and the output, but no score.
ARRANGING = (
    *("by", "combine", "best", "worst", "cutoff"),
    *("levels", "keep_levels", "level_rule", "hide_constant", "chance"),
)


@stored("rank.settings")
@dataclass(frozen=True, kw_only=True)
class RankSettings(Tuning, DataSettings):
    measures: str = option("", "the measures (default: EV,IG,GR,SU with a target, else SE)", "LIST")
    bins: str = option(DEFAULT_SCHEME, 'binning schemes, such as "10;q5"', "SCHEMES")
    by: str = option("", "rank by IG@10, or by several with weights: SE@10:2,IG@10", "CRITERIA")
    combine: str = option("median", "how several criteria are combined", choices=COMBINING)
    best: int | None = option(None, "keep the best N", "N", least=0)
    worst: int | None = option(None, "keep the worst N", "N", least=0)
    cutoff: str = option("", "keep scores at or better than X, or X%% of the maximum", "X")
    levels: bool = option(False, "add the contribution level: high, medium or low")
    keep_levels: str = option("", "keep only these levels, such as high,medium", "LIST")
    level_rule: str = option(
        "means",
        "level bounds: the means of the upper and lower parts, or mean ± standard deviation",
        choices=("means", "deviation"),
    )
    hide_constant: bool = option(False, "leave out constant and near-constant features")
    prefilter: str = option("", "score supervised measures only where this holds", "SE@10=1.5")
    combinations: int | None = option(None, "rank once for each M of the groups", "M", least=2)
    chance: bool = option(False, "say what the best feature scores when the class is shuffled")
    p_values: bool = option(
        False, "add permutation p-values and q-values to a measure other than EV"
    )
    evidence: bool = option(
        True,
        "take scores at face value: number ties apart, and judge levels and chance "
        "without the evidence or the history",
    )
    seed: int = option(0, "the seed of the shuffles", "N", least=0)

    @property
    def schemes(self) -> list[Scheme]:
        return parse_schemes(self.bins)

    def weights(self) -> dict[Criterion, float]:
        """The criteria named in `by`."""
        weights = {}
        for word in words(self.by):
            text, colon, number = word.partition(":")
            weight = parse_number(number) if colon else 1.0
            if weight <= 0:
                raise InputError("The weight of {name} must be positive.", name=text)
            if not 1e-100 < weight < 1e100:
                raise InputError("The weight of {name} is too large or too small.", name=text)
            weights[parse_criterion(text, self.schemes[0])] = weight
        return weights

    def criteria(self, *, has_target: bool) -> list[Criterion]:
        """Every criterion that is scored, in column order."""
        default = default_measures(has_target or bool(self.combinations))
        named = parse_criteria(self.measures, self.schemes)
        first = [] if (screen := self.screen()) is None else [screen[0]]
        chosen = named or parse_criteria(default, self.schemes)
        return list(dict.fromkeys([*chosen, *self.weights(), *first]))

    def uses_target(self, datasets: Sequence[Dataset]) -> bool:
        criteria = self.criteria(has_target=all(data.target is not None for data in datasets))
        return any(criterion.needs_classes for criterion in criteria) or bool(self.combinations)

    def ordering(self, *, has_target: bool) -> dict[Criterion, float]:
        """The criteria that set the order."""
        return self.weights() or {self.criteria(has_target=has_target)[0]: 1.0}

    def needs_evidence(self, criteria: list[Criterion]) -> bool:
        """EV is found if it is asked for, or if it decides what is shown of another measure."""
        measures = [criterion.measure for criterion in criteria]
        levels = (self.levels or self.keep_levels) and any(m.supervised for m in measures)
        return EV in measures or (
            self.evidence and bool(levels or any(m.flatters_noise for m in measures))
        )

    def screen(self) -> "tuple[Criterion, Cutoff] | None":
        """The pre-filter."""
        if not self.prefilter:
            return None
        text, equals, bound = self.prefilter.partition("=")
        criterion = parse_criterion(text, self.schemes[0])
        if not equals or criterion.measure.supervised:
            raise InputError(
                "The pre-filter is an unsupervised criterion and a cut-off, such as SE@10=1.5."
            )
        return criterion, Cutoff.parse(bound)

    def kept_levels(self) -> list[int]:
        names = words(self.keep_levels.lower())
        if unknown := set(names) - set(LEVELS):
            raise InputError("“{text}” is not a level: use high, medium or low.", text=min(unknown))
        return [LEVELS.index(name) for name in names]


def spelt_weights(weights: Mapping[Criterion, float] | Mapping[str, float]) -> str:
    """As `by` has them."""
    return ",".join(str(name) if w == 1 else f"{name}:{w:g}" for name, w in weights.items())


def default_measures(has_target: bool) -> str:
    return "EV,IG,GR,SU" if has_target else "SE"


class Cutoff(NamedTuple):
    """A score, or a percentage of a criterion's theoretical maximum."""

    number: float
    percent: bool

    @staticmethod
    def parse(text: str) -> "Cutoff":
        return Cutoff(parse_number(text.strip().removesuffix("%")), text.strip().endswith("%"))

    def value(self, criterion: Criterion, rows: int, classes: Classes | None = None) -> float:
        if not self.percent:
            return self.number
        top = maximum(criterion, rows, classes)
        if top is None:
            raise InputError(
                "{name} has no theoretical maximum: give the cut-off as a value.",
                name=str(criterion),
            )
        return top * self.number / 100
