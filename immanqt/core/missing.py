"""What is done about missing values. By default no value is invented."""

from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Array, Mask
from immanqt.core.block import Block, map_blocks
from immanqt.core.classes import parse_number
from immanqt.core.dataset import Chain, Dataset
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.steps.filling import Fill, enough_values
from immanqt.core.steps.selection import DropIncomplete
from immanqt.core.steps.step import Step, apply_chain, fit_chain
from immanqt.core.task import SILENT, Task

MISSING_RULES = ("keep", "mean", "median", "mode", "drop-rows", "drop-features")
_MANY_GAPS = 0.25  # of a row's cells


class Treated(NamedTuple):
    """A dataset after the `chain` that treats it, and which of its features are `usable`."""

    data: Dataset
    usable: Mask
    notices: tuple[Message, ...]
    chain: Chain


def missing_steps(rule: str, max_percent: float) -> list[Step]:
    """What a rule does to columns. A rule may also spell the number to fill with."""
    if rule in ("keep", "drop-rows"):
        return []
    if rule == "drop-features":
        return [DropIncomplete()]
    try:
        return [Fill(rule if rule in MISSING_RULES else parse_number(rule), max_percent)]
    except InputError:
        raise InputError(
            "Missing values are treated by {rules} or a number, not “{rule}”.",
            rules=", ".join(MISSING_RULES),
            rule=rule,
        ) from None


def treat_missing(
    data: Dataset, rule: str, max_percent: float, training: Mask | None = None, task: Task = SILENT
) -> Treated:
    """Set sparse features aside, then apply the rule, and say what was done.

    What is filled in and which features go is learnt from the `training` rows alone, if given.
    """
    seen = data if training is None else data.take_rows(training)
    features, usable = data.features, enough_values(seen, max_percent)
    chain = fit_chain(missing_steps(rule, max_percent), seen, task)
    if rule == "drop-features":
        whole = seen.summary.missing[features] == 0
        notice = Message("Features dropped for missing values: {count:,}.", count=int(sum(~whole)))
        return Treated(apply_chain(chain, data), usable[whole], (notice,), chain)
    notices = []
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
    elif chain:
        notices.append(Message("Missing cells filled: {count:,}.", count=int(row_gaps.sum())))
    return Treated(apply_chain(chain, data), usable, tuple(notices), chain)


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
