"""The boundary region: rows that some features do not tell from a row of another class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from immanqt.analysis.row_ids import row_ids
from immanqt.core.arrays import Ints
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset
from immanqt.core.roughsets.relation import Relation
from immanqt.core.stored import stored
from immanqt.core.table import Table, texts

_MOST_RIVALS = 10
_MOST_PAIRS = 9_000_000


@stored("reduct.clashes", "rows counts rivals")
@dataclass(frozen=True, eq=False)
class Clashes:
    """For the first of the `rows`, how many rivals each has, and some of them, padded with −1."""

    rows: Ints
    counts: Ints
    rivals: Ints

    @staticmethod
    def of(relation: Relation, features: Sequence[int], rows: Ints) -> "Clashes":
        rows = np.sort(rows)
        first = rows[: _MOST_PAIRS // max(len(rows), 1)]
        counts, rivals = np.zeros(len(first), np.intp), np.full((len(first), _MOST_RIVALS), -1)
        for at, row in enumerate(first):
            relation.task.check()
            found = relation.rivals_of(row, features, rows)
            counts[at], rivals[at, : len(found)] = len(found), found[:_MOST_RIVALS]
        return Clashes(rows, counts, rivals)

    def rival_ids(self, ids: Sequence[str]) -> list[list[str]]:
        some = [[ids[row] for row in own if row >= 0] for own in self.rivals.tolist()]
        return some + [[]] * (len(self.rows) - len(some))

    def table(self, data: Dataset, classes: Classes) -> Table:
        ids, counts = row_ids(data, []), np.full(len(self.rows), np.nan)
        counts[: len(self.counts)] = self.counts
        return Table(
            {
                "id": texts(ids).take(self.rows),
                "class": texts(classes.names).take(classes.codes[self.rows]),
                "clashes": self.counts if len(self.counts) == len(counts) else counts,
                "clashes_with": texts(map(", ".join, self.rival_ids(ids))),
            }
        )
