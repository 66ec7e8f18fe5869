"""A table's rows as they are written, with progress and cancel."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from immanqt.core.arrays import Array
from immanqt.core.table import Table
from immanqt.core.task import Task, spans
from immanqt.files.limits import WRITTEN_CELLS


def row_blocks(
    table: Table, spell: Callable[[Array], list[Any]], task: Task, gap: str = "NA"
) -> Iterator[list[Sequence[Any]]]:
    """The rows, a few at a time. `spell` gives a column's cells, with "" for a blank."""
    columns = list(table.columns.values())
    # A row of nothing would be skipped when the file is read, so its numbers are spelt as `gap`.
    gaps = ["" if column.dtype == object else gap for column in columns]
    for span in spans(len(table), len(columns), max(WRITTEN_CELLS, 8 * len(columns))):
        task.report(span.start / len(table))
        rows = zip(*[spell(column[span]) for column in columns], strict=True)
        yield [row if row.count("") < len(row) else gaps for row in rows]
