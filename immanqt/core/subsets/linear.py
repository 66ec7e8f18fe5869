"""The subsets of least residual, found by adding, dropping and swapping features."""

import numpy as np

from immanqt.core.arrays import Floats, Ints, ratio
from immanqt.core.block import Block, map_blocks
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset
from immanqt.core.evidence.contrast import centred_within
from immanqt.core.study import batches_of
from immanqt.core.subsets.evidence import as_numbers
from immanqt.core.subsets.picks import Picks
from immanqt.core.subsets.swaps import Search
from immanqt.core.task import Task

MOST_TERMS = 20  # where no number is asked for
ROWS_PER_TERM = 5  # the least that reviewers accept
_PATIENCE = 3  # sizes that are tried past the best


def usual_most(rows: int) -> int:
    """The most features that a model of so many rows gets unasked."""
    return max(1, min(MOST_TERMS, rows // ROWS_PER_TERM))


def least_squares(
    data: Dataset, columns: Ints, classes: Classes, count: int | None, max_vif: float, task: Task
) -> Picks:
    """The best subset of `count` columns, or of the size that the extended BIC prefers.

    A beam of subsets grows one feature at a time, and the best of each size is improved by swaps.
    Classes are fitted as indicators of equal weight. Gaps lie at the mean.
    """
    search = Search(*_standardised(data, columns, classes, task.part(0, 0.1)), max_vif)
    most = min(count or usual_most(data.rows), max(1, data.rows - 2))

    def penalised(size: int) -> float:
        directions = 1 if classes.continuous else classes.count - 1
        fit = directions * data.rows * np.log(search.best[size][0] + 1e-12)
        return float(fit + size * (directions * np.log(data.rows) + 2 * np.log(len(columns))))

    beam = np.zeros((1, 0), np.intp)
    for size, _ in task.part(0.1, 1).each(range(1, most + 1)):
        if not len(beam := search.grown(beam)):
            break
        search.improve(beam[0])
        if (search.best[size][1] != beam[0]).any():
            beam = np.vstack([search.best[size][1], beam])
        if not count and size >= min(search.best, key=penalised) + _PATIENCE:
            break
    for size in range(len(search.best), 2, -1):
        smaller = search.without_weakest(search.best[size][1])
        if (smaller != search.best[size - 1][1]).any():
            search.improve(smaller)
    if not search.best:
        return Picks(np.zeros(0, np.intp), np.zeros(0), np.zeros(0))
    return _picks(search, len(search.best) if count else min(search.best, key=penalised))


def _standardised(
    data: Dataset, columns: Ints, classes: Classes, task: Task
) -> tuple[Floats, Floats]:
    """The features, and their products with the target; both within batches, if there are any."""
    x, batches = np.empty((len(columns), data.rows)), batches_of(data, classes)

    def unit(block: Block) -> Floats:
        block = (as_numbers(block, classes) if block.nominal else block).rescaled
        values = block.values
        z = block.centred if block.has_gaps else values - values.mean(axis=1, keepdims=True)
        whole = np.einsum("ij,ij->i", z, z)
        # A feature that sets one row apart would fit that row exactly, whatever its activity.
        widest = np.maximum(z.max(axis=1), -z.min(axis=1))
        varied = ~block.summary.constant & (widest**2 < whole * (1 - 1e-9 - 1 / max(data.rows, 3)))
        z = z if batches is None else centred_within(z, None, batches)[0]
        squares = whole if batches is None else np.einsum("ij,ij->i", z, z)
        z *= ratio(varied & (squares > 1e-20 * whole), np.sqrt(squares))[:, None]
        return z

    for places, part in map_blocks(unit, data, columns, task):
        x[places] = part
    y = ratio(classes.memberships(), np.sqrt(classes.sizes)).T
    if classes.continuous and classes.numbers is not None:
        y = Block.of(classes.numbers[None]).centred
    y = centred_within(y, None, batches)[0]
    return x, x @ ratio(y, np.linalg.norm(y)).T


def _picks(search: Search, size: int) -> Picks:
    """Its features by falling importance: the last is the one that would be missed least."""
    subset, order, explained = search.best[size][1], [], []
    inverse = np.linalg.inv(search.products(subset)[:, subset])
    redundancy = dict(zip(subset.tolist(), 1 - 1 / inverse.diagonal(), strict=True))
    while subset.size:
        links = search.links[subset]
        explained.append(np.vdot(links, np.linalg.solve(search.products(subset)[:, subset], links)))
        rest = search.without_weakest(subset)
        order.append(int(subset.sum() - rest.sum()))
        subset = rest
    chosen = np.array(order[::-1], np.intp)
    by_size = np.full((len(search.best),) * 2, -1)
    for count, (_, members) in search.best.items():
        by_size[count - 1, :count] = members
    return Picks(
        chosen,
        np.square(search.links[chosen]).sum(axis=1),
        np.array([max(redundancy[member], 0) for member in chosen.tolist()]),
        np.array(explained[::-1]),
        by_size=by_size,
        fits=np.array([1 - search.best[count][0] for count in sorted(search.best)]),
    )
