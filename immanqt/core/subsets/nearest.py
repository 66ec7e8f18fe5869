"""Of a growing set of features, the one that each new feature is most correlated with."""

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, Mask, ratio
from immanqt.core.block import Block, block_of
from immanqt.core.correlation import pearson, ranked
from immanqt.core.dataset import Dataset
from immanqt.core.task import BLOCK_CELLS, Task, spans

_Pairs = tuple[Ints, Ints, Floats]  # new features, kept ones, and |r|
_ROUGH = 1e-4  # many times the error of a correlation in single precision


class Nearest:
    """Features are places in `columns`.

    Those without gaps are kept as single-precision unit vectors. These only point out the pairs
    that may be the closest, whose correlation is then found in full precision.
    """

    def __init__(self, data: Dataset, columns: Ints, spearman: bool) -> None:
        self._data, self._columns, self._spearman = data, columns, spearman
        self._vectors = np.empty((len(columns), data.rows), np.float32)
        self._whole = np.zeros(0, np.intp)  # the features of the first vectors
        self._holed: Ints = np.zeros(0, np.intp)

    def block(self, places: Ints) -> Block:
        block = block_of(self._data, self._columns[places])
        return ranked(block) if self._spearman else block

    def add(self, places: Ints, block: Block, wanted: Mask) -> None:
        """The `wanted` features of the block, which are at these places."""
        holed = block.summary.missing > 0
        whole = places[~holed[wanted]]
        self._vectors[len(self._whole) :][: len(whole)] = _unit(block)[wanted & ~holed]
        self._whole = np.append(self._whole, whole)
        self._holed = np.append(self._holed, places[holed[wanted]])

    def to(self, block: Block, task: Task) -> tuple[Ints, Floats]:
        """For each feature of the block, the nearest and |r|, or −1 and 0. Ties go to the first."""
        everyone, holed = np.arange(len(block.values)), block.summary.missing > 0
        found = [(everyone, np.full(len(everyone), -1), np.zeros(len(everyone)))]
        found += self._exactly(everyone, block, self._holed, task)
        if holed.any():
            found += self._exactly(everyone[holed], block.take(everyone[holed]), self._whole, task)
        if self._whole.size and not holed.all():
            found += self._screened(everyone[~holed], _unit(block)[~holed], task)
        own, other, size = map(np.concatenate, zip(*found, strict=True))
        order = np.lexsort((other, -size.round(13), own))
        best = order[np.searchsorted(own[order], everyone)]
        return other[best], size[best]

    def _exactly(self, own: Ints, block: Block, kept: Ints, task: Task) -> list[_Pairs]:
        found = []
        for span in spans(len(kept), max(block.rows // 4, 4 * len(own))):
            task.check()
            sizes = np.abs(pearson(block, self.block(kept[span])))
            found.append((own, kept[span][sizes.argmax(axis=1)], sizes.max(axis=1)))
        return found

    def _screened(self, own: Ints, vectors: Floats, task: Task) -> list[_Pairs]:
        rough, tops = vectors.astype(np.float32), np.full(len(own), _ROUGH, np.float32)
        close: list[tuple[Ints, Ints, Array]] = []
        for span in spans(len(self._whole), len(own), 2 * BLOCK_CELLS):
            task.check()
            sizes = rough @ self._vectors[span].T
            top = np.abs(sizes, out=sizes).max(axis=1)
            np.maximum(tops, top, out=tops)
            rising = np.flatnonzero(top > tops - _ROUGH)
            hits = np.flatnonzero(sizes[rising] > tops[rising, None] - _ROUGH)
            one, other = divmod(hits, sizes.shape[1])
            close.append((rising[one], span.start + other, sizes[rising[one], other]))
        one, other, size = map(np.concatenate, zip(*close, strict=True))
        left = np.flatnonzero(size > tops[one] - _ROUGH)
        found = []
        for span in spans(len(left), vectors.shape[1]):
            task.check()
            at, places = one[left[span]], self._whole[other[left[span]]]
            exact = np.einsum("ij,ij->i", vectors[at], _unit(self.block(places)))
            found.append((own[at], places, np.minimum(np.abs(exact), 1)))
        return found


def _unit(block: Block) -> Floats:
    """Each feature centred, and of length 1; or 0 for a constant."""
    lengths = np.sqrt(np.einsum("ij,ij->i", block.centred, block.centred))
    return block.centred * ratio(1, lengths)[:, None]
