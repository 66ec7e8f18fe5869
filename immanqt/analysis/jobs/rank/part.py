"""The scores of one table, and their arrangement into a ranking."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntFlag, auto
from functools import cached_property

import numpy as np

from immanqt.analysis.jobs.rank.settings import Cutoff, RankSettings
from immanqt.analysis.tried import are_findings, dropped_before
from immanqt.core import ranking
from immanqt.core.arrays import Array, Floats, Ints, Mask
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset
from immanqt.core.measures.measure import Better
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import N_, _
from immanqt.core.ranking import LEVELS
from immanqt.core.stored import stored
from immanqt.core.table import texts


class Note(IntFlag):
    EMPTY = auto()
    SPARSE = auto()
    UNSHARED = auto()
    SCREENED = auto()
    CONSTANT = auto()
    NEAR_CONSTANT = auto()
    NOMINAL = auto()
    UNCUT = auto()
    TELLING_GAPS = auto()
    NO_EVIDENCE = auto()


_NOTE_TEXTS = {
    Note.EMPTY: N_("set aside: no values"),
    Note.SPARSE: N_("set aside: too many missing values"),
    Note.UNSHARED: N_("set aside: not in every dataset"),
    Note.SCREENED: N_("did not pass the pre-filter"),
    Note.CONSTANT: N_("constant"),
    Note.NEAR_CONSTANT: N_("near-constant"),
    Note.NOMINAL: N_("nominal: some measures do not apply"),
    Note.UNCUT: N_("MDL accepted no cut"),
    Note.TELLING_GAPS: N_("its gaps follow the class"),
    Note.NO_EVIDENCE: N_("no evidence"),
}


def note_texts(notes: Array) -> Array:
    known = texts("" for _ in range(int(notes.max(initial=0)) + 1))
    for flags in np.flatnonzero(np.bincount(notes)).tolist():
        known[flags] = "; ".join(_(text) for note, text in _NOTE_TEXTS.items() if note & flags)
    return np.asarray(known[notes])


@stored("rank.part", "label data classes scores notes chance p evidence higher difference")
@dataclass(frozen=True, eq=False)
class Part:
    """Scores and `Note` flags for every feature of `data`: a dataset, or one combination."""

    label: str
    data: Dataset
    classes: Classes | None
    scores: dict[str, Floats]
    notes: Array
    chance: dict[str, float] = field(default_factory=dict)  # a merit, by criterion
    p: dict[str, Floats] = field(default_factory=dict)
    evidence: Floats | None = None  # EV, where it was asked for or the levels need it
    higher: Ints | None = None  # with EV: the class of the highest mean, or −1
    difference: Floats | None = None

    @cached_property
    def _dropped(self) -> int:
        return dropped_before(self.data)

    def others_tried(self, settings: RankSettings) -> int:
        """How many features chance counts beside its own: those that were dropped earlier."""
        return self._dropped if settings.evidence else 0

    @cached_property
    def supported(self) -> Mask | None:
        """Which features have evidence, where that is known."""
        return None if self.evidence is None else are_findings(self.evidence, self.data)


@dataclass(frozen=True, eq=False)
class Order:
    """A part in ranking order. All arrays follow that order."""

    features: Ints  # places among the part's features
    values: Floats  # the score that ranks, or the combined one
    ranks: Ints
    levels: Ints
    faint: Mask  # features with no evidence
    shown: Ints  # places in this order that the output keeps
    cutoff: float | None
    better: Better


def locate(orders: Sequence[Order], row: int) -> tuple[int, int]:
    """The part that a table row belongs to, and that part's first row."""
    starts = np.cumsum([0, *(len(order.shown) for order in orders[:-1])])
    section = int(np.searchsorted(starts, row, "right")) - 1
    return section, int(starts[section])


def arrange(part: Part, weights: dict[Criterion, float], settings: RankSettings) -> Order:
    hidden = Note.CONSTANT | Note.NEAR_CONSTANT if settings.hide_constant else 0
    features = np.flatnonzero(part.notes & int(hidden) == 0)
    first = next(iter(weights))
    values, better = part.scores[str(first)][features], first.measure.better
    if len(weights) > 1:
        merits = [c.measure.better.merit(part.scores[str(c)][features]) for c in weights]
        values = ranking.combine(merits, list(weights.values()), settings.combine)
        better = Better.LOW if settings.combine == "rank" else Better.HIGH
    order = ranking.best_first(better.merit(values))
    features, values = features[order], values[order]
    levels = ranking.levels(better.merit(values), settings.level_rule)

    ranks, faint = np.arange(1, len(features) + 1), np.zeros(len(features), bool)
    if settings.evidence:
        ranks = ranking.shared_ranks(better.merit(values))
        faint = _without_evidence(part, weights)[features] & (levels >= 0)
        levels[faint] = LEVELS.index("low")
    kept = np.ones(len(features), bool)
    cutoff = None
    if settings.cutoff:
        asked = Cutoff.parse(settings.cutoff)
        if len(weights) == 1:
            cutoff = asked.value(first, part.data.rows, part.classes)
        else:
            top = np.sum(levels >= 0) if settings.combine == "rank" else 1
            cutoff = float(asked.number * top / 100) if asked.percent else asked.number
        kept &= better.passes(values, cutoff)
    if chosen := settings.kept_levels():
        kept &= np.isin(levels, chosen)
    shown = np.flatnonzero(kept)
    if settings.best is not None or settings.worst is not None:
        shown = shown[levels[shown] >= 0]
        place = np.arange(len(shown))
        shown = shown[(place < (settings.best or 0)) | (place[::-1] < (settings.worst or 0))]
    return Order(features, values, ranks, levels, faint, shown, cutoff, better)


def judged_by_evidence(weights: dict[Criterion, float]) -> bool:
    return any(c.measure.supervised or c.measure.flatters_noise for c in weights)


def _without_evidence(part: Part, weights: dict[Criterion, float]) -> Mask:
    """Without classes, the features that a measure flatters are those that hardly vary."""
    if part.supported is not None and judged_by_evidence(weights):
        return ~part.supported
    flattered = any(c.measure.flatters_noise for c in weights)
    return (part.notes & int(Note.CONSTANT | Note.NEAR_CONSTANT) > 0) & flattered
