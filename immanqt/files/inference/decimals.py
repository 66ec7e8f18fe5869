"""Columns that lost decimal marks: a spreadsheet that expects commas reads 7.121 as 7121.

It leaves 6.51 alone, which is no group of thousands. So such a column has two clusters: whole
numbers, and fractions about a thousand times smaller. The true values cannot be told, since 7121
may also have been 7121.
"""

from dataclasses import replace

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.dataset import Dataset, Role
from immanqt.core.editing import with_role
from immanqt.core.messages import Flag, Message, listed, warning
from immanqt.core.task import Task, spans

_PROBED_ROWS = 300
_PROBED_COLUMNS = 200
_CLEAR_GAP = 0.95
_LEAST_SHARE = 0.4  # of the columns with both kinds of number; a gene that is on or off looks alike


def with_damage_marked(data: Dataset, drop: bool, task: Task) -> tuple[Dataset, list[Message]]:
    """The dataset with its damaged features named or, with `drop`, made labels."""
    columns = _damaged(data, task)
    if not columns:
        return data, []
    names = tuple(data.names_of(columns))
    if drop:
        notice = Message(
            "Set aside, as they lost decimal marks ({count:,}): {names}.",
            count=len(names),
            names=listed(names),
        )
        return with_role(data, np.array(columns), Role.LABEL), [notice]
    data = replace(data, damaged=names)
    return data, damage_warnings(data)


def damage_warnings(data: Dataset) -> list[Message]:
    """Of the damaged columns that are still features or the target, whatever was done since."""
    damaged = dict.fromkeys(name for old in data.ancestry() for name in old.damaged)
    used = (Role.FEATURE, Role.TARGET)
    names = [n for n in damaged if n in data.positions and data.roles[data.positions[n]] in used]
    notice = warning(
        "Columns that seem to have lost decimal marks, as when a spreadsheet reads 7.121 as 7121 "
        "({count:,}): {names}. Export the file again, or choose {option}.",
        count=len(names),
        names=listed(names),
        option=Flag("drop_damaged"),
    )
    return [notice] if names else []


def _damaged(data: Dataset, task: Task) -> list[int]:
    """Clear cases must be common in the table. If they are, the less clear ones count too."""
    numeric = np.flatnonzero(~data.nominal & np.isin(data.roles, (Role.FEATURE, Role.TARGET)))
    probe = data.values[:, :: max(1, data.rows // _PROBED_ROWS)]
    large = numeric[data.summary.magnitude[numeric] >= 100]
    mixed = []
    for span in spans(len(large), probe.shape[1]):
        task.check()
        sizes = np.abs(probe[large[span]])
        fractions = (np.floor(sizes) < sizes).sum(axis=1)
        wholes = ((np.floor(sizes) == sizes) & (sizes >= 100)).sum(axis=1)
        mixed += large[span][(fractions > 0) & (wholes > 1)].tolist()
    sample = mixed[:: max(1, len(mixed) // _PROBED_COLUMNS)]
    clear = sum(_gap(probe[at]) >= _CLEAR_GAP for at in sample)
    if not clear or clear < _LEAST_SHARE * len(sample):
        return []
    return [at for at in mixed if _gap(data.values[at]) > 0]


def _gap(values: Floats) -> float:
    """The share of values in two clusters some 1,000 times apart, or 0 if there are none."""
    sizes = np.abs(values[np.abs(values) > 0])
    whole = sizes == np.floor(sizes)
    small = np.median(sizes[~whole])
    large = sizes[whole & (sizes > 30 * small)]
    # A last zero would have been dropped from the fraction, and rounding would make many.
    if len(large) < 2 or (large % 10 > 0).mean() < 0.7 or np.median(large) < 100 * small:
        return 0.0
    return float(1 - ((sizes > 10 * small) & (sizes < 100 * small)).mean())
