"""The design of a study: which rows are independent, and which may be compared."""

from dataclasses import dataclass, replace

import numpy as np

from immanqt.core.arrays import Ints, first_rows, group_sums, numbered, ratio
from immanqt.core.block import Block
from immanqt.core.classes import Classes
from immanqt.core.copies import exact_copies, row_prints
from immanqt.core.dataset import Dataset, Role
from immanqt.core.evidence.contrast import centred_within
from immanqt.core.evidence.scores import normal_scores
from immanqt.core.messages import Message, warning
from immanqt.core.summary import summarise


def subjects_of(data: Dataset) -> Ints | None:
    """Each row's subject, unless all rows are independent.

    Exact copies are one subject. They are also sought in the sources, which have more features.
    """
    history = list(data.ancestry())
    groupings = [] if (column := data.holder(Role.SUBJECT)) is None else [_groups(data, column)]
    if not any(old.independent for old in history):
        for source in [old for old in history if not (old.origin and old.origin.parents)]:
            if (copies := exact_copies(source)) is not None:
                rows = source.rows_of(data.keys)
                groupings.append(
                    numbered(np.where(rows < 0, -1 - np.arange(data.rows), copies[rows]))
                )
        joined = any(old.origin and len(old.origin.parents) > 1 for old in history)
        if joined and (copies := exact_copies(data)) is not None:
            groupings.append(copies)
    if not groupings:
        return None
    subjects = _merged(groupings)
    return subjects if subjects.max() + 1 < data.rows else None


def _groups(data: Dataset, column: int) -> Ints:
    """A row with no value is a group of its own."""
    values = data.values[column]
    groups = numbered(np.nan_to_num(values))
    return numbered(np.where(np.isnan(values), -1 - np.arange(data.rows), groups))


def _merged(groupings: list[Ints]) -> Ints:
    """Rows are together if any grouping joins them, directly or through other rows."""
    rows = len(groupings[0])
    leaders, before = np.arange(rows), np.full(rows, -1)
    while (leaders != before).any():
        before = leaders
        for groups in groupings:
            least = np.full(rows, rows)
            np.minimum.at(least, groups, leaders)
            leaders = least[groups]
    return numbered(leaders)


def batches_of(data: Dataset, classes: Classes) -> Ints | None:
    """Each row's batch, unless there is none, or no batch holds two classes to compare."""
    if (column := data.holder(Role.BATCH)) is None:
        return None
    batches = numbered(np.fmin(data.values[column], np.inf))
    target = classes.numbers if classes.continuous else classes.codes
    assert target is not None
    varies = target != target[first_rows(batches)][batches]
    return batches if varies.any() and batches.any() else None


@dataclass(frozen=True, eq=False)
class Study:
    """`units` holds each row's independent unit: a subject, or a subject in one class.

    `blocks` holds each unit's block. Units are compared only within a block: a batch, or, if
    `paired`, a subject that was measured in several classes. Each is None where it says nothing.
    """

    subjects: Ints | None
    units: Ints | None
    blocks: Ints | None
    paired: bool = False

    @staticmethod
    def of(data: Dataset, classes: Classes) -> "Study":
        """Every row must have a class."""
        subjects, batches = subjects_of(data), batches_of(data, classes)
        if subjects is None:
            return Study(None, None, batches)
        paired = _is_paired(data, classes, subjects)
        target = classes.codes
        if classes.continuous and classes.numbers is not None:
            target = numbered(classes.numbers) * paired
        units = numbered(subjects * (target.max() + 1) + target)
        if paired:
            return Study(subjects, units, subjects[first_rows(units)], paired=True)
        if batches is None:
            return Study(subjects, units, None)
        # A subject that lies in several batches is compared with others that lie in the same.
        mix = group_sums(np.sqrt(batches + np.pi)[None], units)[0] / np.bincount(units)
        return Study(subjects, units, numbered(mix.round(9)))

    def unit_classes(self, classes: Classes) -> Classes:
        if self.units is None:
            return classes
        taken = classes.take(first_rows(self.units))
        if classes.numbers is None:
            return taken
        return replace(taken, numbers=self.unit_block(Block.of(classes.numbers[None])).values[0])

    def unit_block(self, block: Block) -> Block:
        """Features × units: the mean of a number's present values, or the first category."""
        if self.units is None:
            return block
        values = block.values[:, first_rows(self.units)]
        if not block.nominal:
            scaled = block.rescaled.values
            start = np.nan_to_num(scaled[:, first_rows(self.units)])  # so that copies stay exact
            sums = group_sums(np.nan_to_num(scaled - start[:, self.units]), self.units)
            sizes = group_sums((~np.isnan(scaled)).astype(float), self.units)
            values = np.where(sizes > 0, start + ratio(sums, sizes), np.nan)
        return Block(values, summarise(values), block.nominal)

    def shuffles(self, count: int, rows: int, rng: np.random.Generator) -> Ints:
        """Count × rows: the row whose class each row takes. Units move whole, within blocks."""
        units = np.arange(rows) if self.units is None else self.units
        firsts = first_rows(units)
        orders = rng.permuted(np.tile(np.arange(len(firsts)), (count, 1)), axis=1)
        if self.blocks is not None:
            by_block = np.argsort(self.blocks[orders], axis=1, kind="stable")
            places = np.argsort(np.argsort(self.blocks, kind="stable"))
            orders = np.take_along_axis(orders, by_block, axis=1)[:, places]
        return orders if self.units is None else firsts[orders[:, units]]


def _is_paired(data: Dataset, classes: Classes, subjects: Ints) -> bool:
    """Whether most rows are in subjects whose target and features both vary within them."""
    repeated = np.bincount(subjects)[subjects] > 1
    prints = row_prints(data, data.features[:: max(len(data.features) // 200, 1)])
    copied = prints == prints[first_rows(subjects)][subjects]
    free = data.rows - subjects.max() - 1
    if repeated.mean() < 0.5 or np.sum(~copied) < free / 2:
        return False
    target = classes.memberships().T
    if classes.continuous and classes.numbers is not None:
        target = normal_scores(Block.of(classes.numbers[None]))[0]
    within = np.square(centred_within(target, None, subjects)[0]).sum() / free
    return bool(within > target.var(axis=1).sum() / 2)


def study_notices(data: Dataset, classes: Classes) -> list[Message]:
    study, notices = Study.of(data, classes), []
    if study.subjects is not None:
        count = int(study.subjects.max()) + 1
        notices.append(
            Message("Subjects: {count:,}. Rows are compared within each.", count=count)
            if study.paired
            else Message(
                "Subjects: {count:,} in {rows:,} rows. Replicates and repeated rows count once.",
                count=count,
                rows=data.rows,
            )
        )
    if (column := data.holder(Role.BATCH)) is not None and not data.summary.constant[column]:
        name = data.names[column]
        notices.append(
            warning(
                "No {name} holds more than one class, so nothing can tell its effect from that of "
                "the class. Any finding may be due to it.",
                name=name,
            )
            if batches_of(data, classes) is None
            else Message("Rows are compared within each {name}.", name=name)
        )
    return notices
