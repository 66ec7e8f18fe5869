"""Go down a ranking, and drop each feature that is too like one already kept."""

import numpy as np

from immanqt.core.arrays import Floats, Ints
from immanqt.core.correlation import pearson
from immanqt.core.dataset import Dataset
from immanqt.core.ranking import at_least, best_first, slack
from immanqt.core.subsets.nearest import Nearest
from immanqt.core.subsets.pairs import Pairs
from immanqt.core.subsets.picks import Picks
from immanqt.core.task import BLOCK_CELLS, Task, spans


def fcbf(pairs: Pairs, count: int | None, threshold: float, task: Task) -> Picks:
    """Yu and Liu's filter: by falling SU(X,C), a kept Z drops each later X if SU(X,Z) ≥ SU(X,C).

    Features under the `threshold` of SU(X,C) take no part. One with SU(X,C) = 0 stays only if it
    is the very first. It stops at `count` picks, if given.
    Redundancy is a pick's greatest SU with the picks before it.
    """
    total = len(pairs.states)
    relevance = pairs.with_class(np.arange(total))[1]
    order = best_first(relevance)
    waiting = order = order[at_least(relevance[order], threshold)]
    likeness, replacers = np.zeros(total), np.full(total, -1)
    chosen: list[int] = []
    while waiting.size and len(chosen) != count:
        task.report(1 - len(waiting) / total)
        chosen.append(waiting[0])
        if (waiting := waiting[1:]).size:
            shared = pairs.shared(waiting, np.array(chosen[-1:]))[1]
            drop = shared >= relevance[waiting] - slack(shared)
            likeness[waiting] = np.where(drop, shared, np.maximum(likeness[waiting], shared))
            replacers[waiting[drop]] = chosen[-1]
            waiting = waiting[~drop]
    return _picks(np.array(chosen, np.intp), order, relevance, likeness, replacers)


def uncorrelated(
    data: Dataset,
    columns: Ints,
    scores: Floats,
    limit: float,
    spearman: bool,
    count: int | None,
    task: Task,
) -> Picks:
    """Keep each feature unless |r| with one already kept exceeds `limit`, up to `count` of them.

    `columns` and `scores` are (features,), best first, and the picks are places in them. A feature
    is dropped for the kept one that it is most correlated with. Nominal features have no
    correlation, and constant ones 0, so both stay.
    """
    likeness, replacers = np.zeros(len(columns)), np.full(len(columns), -1)
    numeric = np.flatnonzero(~data.nominal[columns])
    kept = Nearest(data, columns, spearman)
    stays = data.nominal[columns].copy()
    for span in spans(len(numeric), 1, min(256, 16 * BLOCK_CELLS // data.rows)):
        task.report((span.start / len(numeric)) ** 2)  # each is compared with all before it
        places = numeric[span]
        block = kept.block(places)
        replacers[places], likeness[places] = kept.to(block, task.part(0, 0))
        within = np.triu(np.abs(pearson(block, block)), 1)
        stays[places] = likeness[places] <= limit + 1e-12
        for at in np.flatnonzero((within > limit + 1e-12).any(axis=1)).tolist():
            if stays[places[at]]:
                stays[places[within[at] > limit + 1e-12]] = False
        within[~stays[places]] = 0
        closer = within.max(axis=0) > likeness[places]
        likeness[places[closer]] = within.max(axis=0)[closer]
        replacers[places[closer]] = places[within.argmax(axis=0)[closer]]
        kept.add(places[stays[places]], block, stays[places])
        if count and stays[: places[-1] + 1].sum() >= count:
            break
    chosen = np.flatnonzero(stays)[:count]
    replacers[stays] = -1
    seen = np.arange(chosen[-1] if len(chosen) == count else len(columns))
    return _picks(chosen, seen, scores, likeness, replacers)


def _picks(
    chosen: Ints, order: Ints, relevance: Floats, likeness: Floats, replacers: Ints
) -> Picks:
    dropped = order[replacers[order] >= 0]
    return Picks(
        chosen,
        relevance[chosen],
        likeness[chosen],
        None,
        dropped,
        replacers[dropped],
        likeness[dropped],
    )
