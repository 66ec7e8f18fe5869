"""All the measures by key, and criteria: a measure with its scheme."""

from collections.abc import Sequence
from dataclasses import dataclass

from immanqt.core.binning.schemes import Scheme, parse_scheme, words
from immanqt.core.measures.evidence import EV
from immanqt.core.measures.measure import CountMeasure, Measure
from immanqt.core.measures.statistical import STATISTICAL
from immanqt.core.measures.supervised import SUPERVISED
from immanqt.core.measures.unsupervised import UNSUPERVISED
from immanqt.core.messages import InputError, _

MEASURES: dict[str, Measure] = {
    measure.key: measure for measure in (*UNSUPERVISED, EV, *SUPERVISED, *STATISTICAL)
}
_BY_LOWER_KEY = {key.lower(): measure for key, measure in MEASURES.items()}


@dataclass(frozen=True)
class Criterion:
    measure: Measure
    scheme: Scheme | None = None

    def __str__(self) -> str:
        return f"{self.measure.key}@{self.scheme}" if self.scheme else self.measure.key

    @property
    def needs_classes(self) -> bool:
        return self.measure.supervised or bool(self.scheme and self.scheme.supervised)

    @property
    def axis_label(self) -> str:
        """`Information gain, IG@10 (bits)`."""
        unit = f" ({_(self.measure.unit)})" if self.measure.unit else ""
        return f"{_(self.measure.name)}, {self}{unit}"


def parse_criteria(text: str, schemes: Sequence[Scheme]) -> list[Criterion]:
    """`SE,IG@q5,DV`: a measure that names no scheme of its own gets each of `schemes`."""
    criteria: list[Criterion] = []
    for word in words(text):
        key, at, scheme = word.partition("@")
        measure = _BY_LOWER_KEY.get(key.lower())
        if measure is None:
            raise InputError(
                "“{key}” is not a measure. The measures are {keys}.",
                key=key,
                keys=", ".join(MEASURES),
            )
        if isinstance(measure, CountMeasure):
            criteria += [Criterion(measure, s) for s in ([parse_scheme(scheme)] if at else schemes)]
        elif at:
            raise InputError("{key} takes no binning scheme.", key=measure.key)
        else:
            criteria.append(Criterion(measure))
    return list(dict.fromkeys(criteria))


def parse_criterion(text: str, scheme: Scheme) -> Criterion:
    criteria = parse_criteria(text, [scheme])
    if len(criteria) != 1:
        raise InputError("“{text}” should name one criterion, such as SE@10.", text=text)
    return criteria[0]
