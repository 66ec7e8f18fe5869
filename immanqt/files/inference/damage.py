"""Signs that a table will mislead: outliers, a leaked target, dates for names."""

import numpy as np

from immanqt.core.arrays import Floats, Ints, first_rows, numbered
from immanqt.core.classes import MOST_DISCRETE_VALUES
from immanqt.core.copies import equal_rows
from immanqt.core.dataset import Dataset, Role
from immanqt.core.messages import Message, listed
from immanqt.core.task import Task, spans
from immanqt.files.parsing.cells import DATE

_FEWEST_ROWS = 8  # with fewer, these patterns arise by chance


def damage_notices(dataset: Dataset, task: Task) -> list[Message]:
    notices = []
    if dates := [name for name in dataset.names if "-" in name and DATE.fullmatch(name)]:
        notices.append(
            Message(
                "These names look like dates, as a spreadsheet makes of SEPT2 or MARCH1: {names}.",
                names=listed(dates),
            )
        )
    if squeezed := _squeezed_by_outlier(dataset, task):
        notices.append(
            Message(
                "An outlier leaves nearly all rows in one equal-width bin in {names} "
                "(features: {count:,}); equal-frequency bins such as q10 avoid that.",
                names=listed(dataset.names_of(squeezed)),
                count=len(squeezed),
            )
        )
    if copies := _target_copies(dataset, task):
        notices.append(
            Message(
                "The target is repeated by {names}, which will top any supervised ranking.",
                names=listed(dataset.names_of(copies)),
            )
        )
    return notices


def _squeezed_by_outlier(dataset: Dataset, task: Task) -> list[int]:
    """The features of many values, all but one or 1% of them in an end bin out of ten."""
    summary = dataset.summary
    present = dataset.rows - summary.missing
    features = dataset.features
    features = features[~(dataset.nominal | summary.constant | (present < 12))[features]]

    def mostly_in_an_end_bin(columns: Ints, rows: int) -> Ints:
        block, low, high = (
            dataset.values[columns, :rows],
            summary.low[columns],
            summary.high[columns],
        )
        above = np.count_nonzero(block > (0.9 * low + 0.1 * high)[:, None], axis=1)
        below = np.count_nonzero(block < (0.1 * low + 0.9 * high)[:, None], axis=1)
        return columns.compress(np.minimum(above, below) <= np.maximum(1, present[columns] // 100))

    found = []
    for span in spans(len(features), dataset.rows):
        task.report(span.start / len(features))
        columns = features[span]
        # The first rows clear most features at a fraction of the cost.
        columns = mostly_in_an_end_bin(
            mostly_in_an_end_bin(columns, 16 + dataset.rows // 20), dataset.rows
        )
        ordered = np.sort(dataset.values[columns], axis=1)
        distinct = 1 + np.count_nonzero(ordered[:, 1:] > ordered[:, :-1], axis=1)
        found += columns[distinct > 10].tolist()
    return found


def _target_copies(dataset: Dataset, task: Task) -> list[int]:
    """The features that equal the target, or spell its classes in another way."""
    if dataset.target is None or dataset.summary.constant[dataset.target]:
        return []
    target = dataset.values[dataset.target]
    rows = np.flatnonzero(~np.isnan(target))
    if len(np.unique(target[rows])) > MOST_DISCRETE_VALUES:  # repeats would pass for its classes
        column = dataset.holder(Role.SUBJECT)
        groups = equal_rows(dataset) if column is None else dataset.values[column]
        rows = rows if groups is None else rows[np.sort(first_rows(numbered(groups[rows])))]
    _, firsts, classes = np.unique(target[rows], return_index=True, return_inverse=True)
    discrete = len(rows) >= _FEWEST_ROWS and 2 * len(firsts) <= len(rows)

    def agreeing(columns: Ints, some: slice) -> Ints:
        cells = dataset.values[np.ix_(columns, rows[some])]
        expected: Floats = target[rows[some]]
        if discrete:
            expected = dataset.values[np.ix_(columns, rows[firsts[classes[some]]])]
        return columns.compress((cells == expected).all(axis=1))

    features = dataset.features[~dataset.summary.constant[dataset.features]]
    likely = agreeing(features, slice(None, None, max(1, len(rows) // 8)))
    found = []
    for span in spans(len(likely), len(rows)):
        task.check()
        for column in agreeing(likely[span], slice(None)).tolist():
            if len(np.unique(dataset.values[column, rows[firsts]])) == len(firsts):
                found.append(column)
    return found
