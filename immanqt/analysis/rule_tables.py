"""Rules as people read them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from immanqt.analysis.row_ids import row_ids
from immanqt.core.arrays import Ints
from immanqt.core.dataset import Dataset, unique_names
from immanqt.core.messages import N_, _
from immanqt.core.rules.rules import Rules
from immanqt.core.table import Table, texts

RULES = N_("Rules")


@dataclass(frozen=True, eq=False)
class RuleBook:
    """The rules are of these `columns` of the training rows."""

    rules: Rules
    data: Dataset
    columns: Ints
    classes: tuple[str, ...]

    @cached_property
    def _order(self) -> Ints:
        return np.lexsort([-self.rules.support, self.rules.conclusions])

    @cached_property
    def _conditions(self) -> list[list[str]]:
        return [self.rules.of_rule(at).spelt(self.data, self.columns) for at in self._order]

    @cached_property
    def table(self) -> Table:
        rules, order = self.rules, self._order
        support, conclusions = rules.support[order], rules.conclusions[order]
        return Table(
            {
                "if": texts(map(_(" and ").join, self._conditions)),
                "then": texts(self.classes).take(conclusions),
                "support": support,
                "accuracy": support / rules.counts[order].sum(axis=1),
                "coverage": support / rules.sizes[conclusions],
            }
        )

    def rows_of(self, row: int) -> Table:
        """The rows that the rule in this row of the table holds for."""
        at = self._order[row]
        named = self.columns[self.rules.of_rule(at).feature]
        return listed_rows(self.data, self.rules.rows_of(at, self.data, self.columns), named)

    def to_json(self) -> list[dict[str, Any]]:
        pairs = zip(self.table.records(), self._conditions, strict=True)
        return [rule | {"if": conditions} for rule, conditions in pairs]


def listed_rows(data: Dataset, rows: Ints, columns: Ints) -> Table:
    """Their ids, their target and these columns."""
    shown, part = [*([] if data.target is None else [data.target]), *columns], data.take_rows(rows)
    cells = [
        texts(part.cell_texts(at)) if at in data.categories else part.values[at] for at in shown
    ]
    names = unique_names(["id", *data.names_of(np.array(shown, np.intp))])
    return Table(dict(zip(names, [texts(row_ids(data, [])).take(rows), *cells], strict=True)))
