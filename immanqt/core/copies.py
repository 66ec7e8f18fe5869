"""Rows that repeat one another, exactly or nearly."""

from weakref import WeakKeyDictionary

import numpy as np

from immanqt.core.arrays import Array, Ints, first_rows, numbered
from immanqt.core.block import Block, block_of
from immanqt.core.dataset import Dataset
from immanqt.core.evidence.scores import normal_scores
from immanqt.core.messages import Message, listed, warning
from immanqt.core.task import spans

_WIDE, _MOST_COMPARED = 200, 3000  # features, and rows, for near copies to be sought
_known_copies: WeakKeyDictionary[Dataset, Ints | None] = WeakKeyDictionary()  # each fold asks again


def row_prints(data: Dataset, columns: Ints) -> Array:
    """A number for each row. Rows share it if they are equal in these columns."""
    prints = np.zeros(data.rows, np.uint64)
    factors = np.random.default_rng(0).integers(0, 2**63, len(columns), np.uint64) * 2 + 1
    for span in spans(len(columns), data.rows):
        bits = np.fmin(data.values[columns[span]] + 0.0, np.inf).view(np.uint64)
        bits ^= bits >> 32
        bits *= factors[span, None]
        prints += (bits ^ bits >> 29).sum(axis=0, dtype=np.uint64)
    return prints


def equal_rows(data: Dataset) -> Ints | None:
    """Each row's group of rows with the same features, unless all rows differ."""
    features = data.features
    for columns in (features[:: max(len(features) // 8, 1)], features):  # a few clear most tables
        distinct, groups = np.unique(row_prints(data, columns), return_inverse=True)
        if len(distinct) == data.rows:
            return None
    return np.asarray(groups, np.intp)


def without_repeated_rows(data: Dataset) -> tuple[Dataset, list[Message]]:
    """The first of the rows that have the same features and target. Copies that disagree stay."""
    if (groups := equal_rows(data)) is None:
        return data, [Message("Rows dropped as copies: {count:,}.", count=0)]
    target = np.zeros(data.rows) if data.target is None else data.values[data.target]
    kept = np.sort(first_rows(numbered(np.column_stack([groups, np.fmin(target, np.inf)]))))
    notices = [Message("Rows dropped as copies: {count:,}.", count=data.rows - len(kept))]
    if (torn := np.flatnonzero(np.bincount(groups[kept]) > 1)).size:
        names = np.array(data.row_names())
        notices.append(
            warning(
                "Copies that disagree on the target were kept ({count:,}): {names}.",
                count=len(torn),
                names=listed(
                    " / ".join(names[kept[groups[kept] == each]][:4]) for each in torn[:6]
                ),
            )
        )
    return data.take_rows(kept), notices


def exact_copies(data: Dataset) -> Ints | None:
    """`equal_rows`, unless there are so few features that rows could be equal by chance.

    Features are seldom independent, so it takes twice the information that would do if they
    were. Where most rows have a copy, that much is enough.
    """
    if data not in _known_copies:
        groups = equal_rows(data)
        if groups is not None:
            mostly = np.mean(np.bincount(groups)[groups] > 1) > 0.5
            groups = groups if tells_rows_apart(data, groups, 1 if mostly else 2) else None
        _known_copies[data] = groups
    return _known_copies[data]


def tells_rows_apart(data: Dataset, groups: Ints, times: int) -> bool:
    """Whether the features hold so many times the bits at which one pair of rows would match."""
    rows = first_rows(groups)
    pairs = len(rows) * (len(rows) - 1) / 2
    if pairs < 10:
        return False
    needed = times * np.log2(pairs)
    for span in spans(len(data.features), data.rows):
        values = np.fmin(data.values[data.features[span]][:, rows], np.finfo(float).max)
        runs = Block.of(values).runs()
        matches = np.bincount(runs.feature, runs.length * (runs.length - 1) / 2)
        needed += np.log2(np.maximum(matches, 1) / pairs).sum()
        if needed < 0:
            return True
    return False


def near_copies(data: Dataset) -> Ints | None:
    """Each row's group, where most rows of a wide table are in tight little groups.

    Two rows are near if their squared distance, in normal scores, is under a third of the usual.
    Groups that stand out so clearly are replicates, and not classes or chemical series.
    """
    varied = data.features[~(data.nominal | data.summary.constant)[data.features]]
    if len(varied) < _WIDE or not 10 <= data.rows <= _MOST_COMPARED:
        return None
    z = normal_scores(block_of(data, varied[:: len(varied) // _WIDE]))[0]
    z -= z.mean(axis=0)  # a deeper or brighter sample is no further away
    products = z.T @ z
    distances = products.diagonal()[:, None] + products.diagonal() - 2 * products
    step = max(data.rows // 200, 1)
    near = distances < np.median(distances[::step, ::step]) / 3
    groups = near.argmax(axis=1)
    sizes = np.bincount(groups)[groups]
    tight = (near.sum(axis=1) == sizes) & (sizes > 1) & (sizes <= data.rows / 5)
    return numbered(groups) if tight.mean() > 0.75 else None
