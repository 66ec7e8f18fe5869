"""What is done about missing values. By default no value is invented."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, Mask
from immanqt.core.block import Block, map_blocks
from immanqt.core.classes import parse_number
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.task import SILENT, Task

MISSING_RULES = ("keep", "mean", "median", "mode", "drop-rows", "drop-features")
_MANY_GAPS = 0.25  # of a row's cells


class Treated(NamedTuple):
    """A dataset after treatment: which of its features are `usable`, and what was done."""

    data: Dataset
    usable: Mask
    notices: tuple[Message, ...]


def treat_missing(
    data: Dataset, rule: str, max_percent: float, training: Mask | None = None, task: Task = SILENT
) -> Treated:
    """Set sparse features aside, then apply the rule, or fill with the number that it spells.

    What is filled in and which features go is learnt from the `training` rows alone, if given.
    """
    seen = data if training is None else data.take_rows(training)
    features, gaps = data.features, seen.summary.missing[data.features]
    usable = (gaps * 100 <= max_percent * seen.rows) & (gaps < seen.rows)
    notices = []
    if rule == "drop-features":
        if gaps.any():
            data = data.take_columns(np.delete(np.arange(len(data.names)), features[gaps > 0]))
        notice = Message(
            "Features dropped for missing values: {count:,}.", count=int(np.sum(gaps > 0))
        )
        return Treated(data, usable[gaps == 0], (notice,))
    if not usable.all():
        notices.append(
            Message(
                "Features set aside, empty or over {percent:g}% missing: {count:,} ({names}).",
                percent=max_percent,
                count=int(np.sum(~usable)),
                names=listed(data.names_of(features[~usable][:6])),
            )
        )
    holed = features[usable & (data.summary.missing[features] > 0)]
    row_gaps = np.zeros(data.rows, np.intp)
    for _, part in map_blocks(_gaps_by_row, data, holed, task):
        row_gaps += part
    notices += _row_notices(data, row_gaps > _MANY_GAPS * usable.sum())
    if rule == "drop-rows":
        rows = np.flatnonzero(row_gaps == 0)
        if not rows.size:
            raise InputError("Every row has a missing value, so dropping them would leave none.")
        notices.append(
            Message("Rows dropped for missing values: {count:,}.", count=data.rows - len(rows))
        )
        data = data.take_rows(rows)
    elif rule != "keep":
        data = _filled(data, seen, holed, rule, task)
        notices.append(Message("Missing cells filled: {count:,}.", count=int(row_gaps.sum())))
    return Treated(data, usable, tuple(notices))


def _gaps_by_row(block: Block) -> Array:
    return np.asarray(
        np.isnan(block.values).sum(axis=0, dtype=np.min_scalar_type(len(block.values)))
    )


def _row_notices(data: Dataset, sparse: Mask) -> list[Message]:
    if not sparse.any():
        return []
    names = data.row_names()
    return [
        Message(
            "Rows with over a quarter of their values missing: {count:,} ({names}).",
            count=int(sparse.sum()),
            names=listed(names[row] for row in np.flatnonzero(sparse)[:6]),
        )
    ]


def _filled(data: Dataset, seen: Dataset, holed: Ints, rule: str, task: Task) -> Dataset:
    try:
        number = None if rule in MISSING_RULES else parse_number(rule)
    except InputError:
        raise InputError(
            "Missing values are treated by {rules} or a number, not “{rule}”.",
            rules=", ".join(MISSING_RULES),
            rule=rule,
        ) from None

    def filler(block: Block) -> Floats:
        if block.nominal or rule == "mode":
            return _mode(block)
        if number is not None:
            return np.full(len(block.values), number)
        return block.mean() if rule == "mean" else block.median()

    values = data.values.copy()
    for places, fill in map_blocks(filler, seen, holed, task):
        part = values[holed[places]]
        values[holed[places]] = np.where(np.isnan(part), fill[:, None], part)
    return replace(data, values=values)


def _mode(block: Block) -> Floats:
    """The most frequent value; the least of them on a tie."""
    place = np.arange(block.rows)
    starts = np.column_stack([np.ones(len(block.values), bool), block.boundaries])
    run = place - np.maximum.accumulate(starts * place, axis=1)
    run[np.isnan(block.sorted)] = -1
    return np.asarray(block.sorted[np.arange(len(run)), run.argmax(axis=1)])
