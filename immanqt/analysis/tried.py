"""Everything that was tried counts: what a table was before features were chosen or cut."""

from collections.abc import Sequence

import numpy as np

from immanqt.analysis.history import remade
from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.binning.schemes import Scheme, parse_scheme
from immanqt.core.classes import Classes, labelled_part
from immanqt.core.dataset import Chain, Dataset, Fitted, Origin
from immanqt.core.evidence.findings import ALPHA, evidence, p_of, q_values
from immanqt.core.steps.intervals import Intervals
from immanqt.core.steps.selection import Kept
from immanqt.core.task import Task


def unselected(data: Dataset, *, uncut: bool = False) -> Dataset:
    """The same rows with the features that selections dropped; if `uncut`, also as they were
    before any cuts that followed the classes."""

    def undone(step: Fitted) -> bool:
        return isinstance(step, Kept) or (
            uncut and isinstance(step, Intervals) and bool(step.scheme)
        )

    def settled(old: Dataset) -> bool:
        return not any(undone(step) for origin in old.origins() for step in origin.chain)

    def chain_for(origin: Origin, _parents: Sequence[Dataset], _table: Dataset) -> Chain:
        return tuple(step for step in origin.chain if not undone(step))

    if settled(data):
        return data
    return remade(data, data.keys, chain_for, settled).in_order(data.keys)


def supervised_cuts(data: Dataset) -> Scheme | None:
    """The scheme of the cuts in its history that followed the classes, if any did."""
    steps = (step for origin in data.origins() for step in origin.chain)
    return next(
        (parse_scheme(s.scheme) for s in steps if isinstance(s, Intervals) and s.scheme), None
    )


def before_cuts(data: Dataset, features: Ints) -> tuple[Dataset, Ints]:
    """These features as they were before such cuts, which would make noise look like evidence."""
    if not supervised_cuts(data):
        return data, features
    whole = unselected(data, uncut=True)
    return whole, np.array([whole.column(name) for name in data.names_of(features)], np.intp)


def dropped_before(data: Dataset) -> int:
    """How many features the selections in its history have dropped."""
    selections = [o for o in data.origins() if any(isinstance(step, Kept) for step in o.chain)]
    tried = {name for o in selections for old in o.parents for name in old.names_of(old.features)}
    return len(tried.difference(data.names)) if tried else 0


def evidence_of(data: Dataset, features: Ints, classes: Classes, task: Task) -> Floats:
    """EV, which no earlier step has flattered."""
    data, features = before_cuts(data, features)
    data, classes = labelled_part(data, classes)
    return evidence(data, features, classes, task)


def are_findings(bits: Floats, data: Dataset) -> Mask:
    """Which of a dataset's features have q ≤ 0.05, among all that were ever tried."""
    return q_values(p_of(bits), dropped_before(data)) <= ALPHA
