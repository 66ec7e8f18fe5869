"""Each column's role and statistics, for browsing."""

import numpy as np

from immanqt.analysis.naming import source_column
from immanqt.core.arrays import Floats, ratio
from immanqt.core.block import Block, map_blocks
from immanqt.core.dataset import Dataset, Role
from immanqt.core.messages import _
from immanqt.core.table import Table, texts
from immanqt.core.task import Task


def column_table(data: Dataset, task: Task) -> Table:
    numbers = np.empty((4, len(data.names)))
    for places, part in map_blocks(_statistics, data, np.arange(len(data.names)), task):
        numbers[:, places] = part
    distinct, mean, deviation, median = numbers
    roles = texts(
        [
            _("numeric feature"),
            _("target"),
            _("label"),
            _("ignored"),
            _("subject"),
            _("batch"),
            _("nominal feature"),
        ]
    )
    numeric = {"least": data.summary.low, "median": median, "greatest": data.summary.high}
    numeric |= {"mean": mean, "deviation": deviation}
    return Table(
        {
            "column": texts(data.names),
            "role": roles[np.where(data.nominal & (data.roles == 0), len(Role), data.roles)],
            **source_column(data, np.arange(len(data.names))),
            "missing": data.summary.missing,
            "distinct": distinct.astype(np.intp),
            **{name: np.where(data.nominal, np.nan, cells) for name, cells in numeric.items()},
            **({"description": texts(data.descriptions)} if data.descriptions else {}),
        }
    )


def _statistics(block: Block) -> Floats:
    spread = np.sqrt(ratio(np.square(block.centred).sum(axis=1), np.maximum(block.present - 1, 0)))
    half_range = block.summary.high / 2 - block.summary.low / 2
    with np.errstate(over="ignore"):
        return np.array([block.distinct, block.mean(), 2 * spread * half_range, block.median()])
