"""Go down a ranking, and drop each feature that is too like one already kept."""

from functools import partial

import numpy as np

from immanqt.core.arrays import Floats, Ints
from immanqt.core.block import Block, block_of
from immanqt.core.correlation import pearson, ranked
from immanqt.core.dataset import Dataset
from immanqt.core.ranking import at_least, best_first, slack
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
    kept: list[tuple[Ints, Block]] = []
    stays = data.nominal[columns].copy()
    for span, part in task.each(spans(len(numeric), 1, min(256, 16 * BLOCK_CELLS // data.rows))):
        places = numeric[span]
        block = block_of(data, columns[places])
        block = ranked(block) if spearman else block
        within = np.abs(pearson(block, block))
        for others, (nearest, size) in zip(
            (others for others, _ in kept),
            part.map(partial(_nearest, block), [b for _, b in kept]),
            strict=True,
        ):
            closer = size > likeness[places]
            likeness[places[closer]], replacers[places[closer]] = (
                size[closer],
                others[nearest[closer]],
            )
        for at, place in enumerate(places.tolist()):
            if likeness[place] <= limit + 1e-12:
                stays[place] = True
                later = at + 1 + np.flatnonzero(within[at, at + 1 :] > likeness[places[at + 1 :]])
                likeness[places[later]], replacers[places[later]] = within[at, later], place
        if (new := np.flatnonzero(stays[places])).size:
            kept.append((places[new], block.take(new)))
        if count and stays[: places[-1] + 1].sum() >= count:
            break
    chosen = np.flatnonzero(stays)[:count]
    replacers[stays] = -1
    seen = np.arange(chosen[-1] if len(chosen) == count else len(columns))
    return _picks(chosen, seen, scores, likeness, replacers)


def _nearest(block: Block, kept: Block) -> tuple[Ints, Floats]:
    size = np.abs(pearson(block, kept))
    return size.argmax(axis=1), size.max(axis=1)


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
