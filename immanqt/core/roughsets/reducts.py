"""The core, and reducts that take no search: in a given order, or greedily."""

from collections.abc import Sequence

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.ranking import at_least, first_best
from immanqt.core.roughsets.relation import Boundary, Relation
from immanqt.core.task import BLOCK_CELLS, spans

_GREEDY_PAIRS = 2048


def core(relation: Relation) -> list[int]:
    """The features that every reduct holds: those without which the rest do not suffice.

    They are found by halving, and come in rising order. There may be none, as when every feature
    has a copy.
    """

    def needed(others: Boundary, features: range) -> list[int]:
        if relation.suffices(others):
            return []
        if len(features) == 1:
            return list(features)
        early, late = features[: len(features) // 2], features[len(features) // 2 :]
        return needed(others.refined(late), early) + needed(others.refined(early), late)

    return needed(relation.start, range(relation.width))


def pruned(relation: Relation, features: Sequence[int]) -> list[int]:
    """A sufficient set after dropping, last first, each feature that can go.

    Halving gives the same answer as trying them one by one, in far fewer steps.
    """

    def kept(others: Boundary, features: Sequence[int]) -> list[int]:
        if relation.suffices(others):
            return []
        if len(features) == 1:
            return list(features)
        early, late = features[: len(features) // 2], features[len(features) // 2 :]
        staying = kept(others.refined(early), late)
        return kept(others.refined(staying), early) + staying

    return kept(relation.start, features)


def in_order(relation: Relation, order: Sequence[int]) -> list[int]:
    """The first features of this order, as many as it takes to suffice."""
    boundary, count = relation.start, 0
    while not relation.suffices(boundary):
        boundary = boundary.refined([order[count]])
        count += 1
    return list(order[:count])


def greedy(
    relation: Relation,
    costs: Floats | None = None,
    gains: Floats | None = None,
    first: Sequence[int] = (),
) -> list[int]:
    """A reduct: from `first`, add the feature that parts the most rivals for its cost, then prune.

    `costs` and `gains` are (features,). Pairs of rivals are sampled where there are many. Ties go
    to the higher gain, then to the earlier column. It is empty if no row can be decided.
    """
    chosen, boundary = list(first), relation.start.refined(first)
    while not relation.suffices(boundary):
        rows, rivals = boundary.pairs(relation.decidable, _GREEDY_PAIRS)
        parted = np.zeros(relation.width)
        for span in spans(len(rows), relation.width, 8 * BLOCK_CELLS):
            relation.task.check()
            apart = relation.apart(rows[span], rivals[span])
            parted += apart.view(np.uint8).sum(axis=0, dtype=np.uint16)
        if costs is not None:
            useful = parted > 0
            parted[useful] *= costs[useful].min() / costs[useful]
        best = at_least(parted, parted.max())
        chosen.append(first_best(np.where(best, 0.0 if gains is None else gains, -1.0)))
        boundary = boundary.refined(chosen[-1:])
    return pruned(relation, chosen)
