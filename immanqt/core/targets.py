"""A target and its shuffles side by side, so that one pass over a feature scores them all."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, unbuffered
from immanqt.core.block import Block
from immanqt.core.classes import Classes
from immanqt.core.correlation import ranked
from immanqt.core.counts import Codes, Counts, count, tally
from immanqt.core.messages import InputError
from immanqt.core.task import spans

_MOST_PACKED = 250  # states × classes, past which a tally for each target is quicker


@dataclass(frozen=True, eq=False)
class Targets:
    """`codes` and `numbers` are (targets, rows), and otherwise as in `classes`, which names them.

    Every row has a class.
    """

    classes: Classes
    codes: Array
    numbers: Floats | None

    @staticmethod
    def of(each: Sequence[Classes]) -> "Targets":
        numbers = None if each[0].numbers is None else np.array([one.numbers for one in each])
        codes = np.array([one.codes for one in each], np.min_scalar_type(each[0].count))
        return Targets(each[0], codes, numbers)

    @staticmethod
    def shuffled(classes: Classes, orders: Ints) -> "Targets":
        """`orders` is (targets, rows): the row whose class each row takes."""
        codes = classes.codes.astype(np.min_scalar_type(classes.count)).take(orders)
        return Targets(classes, codes, None if classes.numbers is None else classes.numbers[orders])

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def members(self) -> Floats:
        """(classes, targets, rows): 1 where the row is of the class."""
        return np.equal.outer(np.arange(self.classes.count), self.codes).astype(float)

    @cached_property
    def sizes(self) -> Ints:
        """(classes, targets). They differ where subjects of different sizes were shuffled."""
        return np.asarray(tally(self.codes, self.classes.count)[0])

    @cached_property
    def outcomes(self) -> Block:
        """The uncut targets, or 0 and 1 for two classes in alphabetical order."""
        if self.numbers is not None:
            return Block.of(self.numbers)
        if self.classes.count != 2:
            raise InputError(
                "CORR and SPEARMAN need a numeric target or two classes, but there are {count}.",
                count=self.classes.count,
            )
        return Block.of(np.asarray(self.codes == self.classes.later, float))

    @cached_property
    def ranked_outcomes(self) -> Block:
        return self.outcomes if self.numbers is None else ranked(self.outcomes)

    def count(self, codes: Codes) -> Counts:
        """`joint` is (classes, states, features, targets)."""
        classes, features = self.classes.count, len(codes.states)
        if len(self) == 1 or codes.size * classes > _MOST_PACKED:
            each = [count(codes, groups, classes).joint for groups in self.codes]
            return Counts(np.stack(each, axis=-1), codes.asked)
        marks = _packed(codes.states, range(codes.size))
        totals = np.bitwise_count(marks).sum(axis=1, dtype=np.intp).reshape(-1, features, 1)
        joint = np.empty((classes, codes.size, features, len(self)), np.intp)
        both = _in_common(marks, self._packed_members)
        joint[1:] = np.moveaxis(both.reshape(codes.size, features, classes - 1, -1), 2, 0)
        np.subtract(totals, joint[1] if classes == 2 else joint[1:].sum(axis=0), out=joint[0])
        counts = Counts(joint, codes.asked)
        vars(counts)["states"] = totals  # alike for every target
        return counts

    @cached_property
    def _packed_members(self) -> Array:
        return _packed(self.codes, range(1, self.classes.count))


def _packed(states: Array, wanted: range) -> Array:
    """(wanted × features, words): a bit for each row that is in the state."""
    features, rows = states.shape
    words = np.zeros((len(wanted), features, -(-rows // 64) * 8), np.uint8)
    for state, out in zip(wanted, words, strict=True):
        out[:, : -(-rows // 8)] = np.packbits(states == state, axis=1)
    return words.view(np.uint64).reshape(len(wanted) * features, -1)


def _in_common(one: Array, other: Array) -> Array:
    """(one, other): how many bits each pair shares. The longest axis is the inner loop."""
    if len(one) > len(other):
        return _in_common(other, one).T
    words = one.shape[1]
    common = np.zeros((len(one), len(other)), np.min_scalar_type(64 * words))
    if words > len(other):
        for span in spans(len(other), words, 50_000):
            for bits, out in zip(one, common, strict=True):
                np.bitwise_count(other[span] & bits).sum(axis=1, out=out[span])
        return common
    with unbuffered(len(other)):
        for bits, others in zip(one.T, np.ascontiguousarray(other.T), strict=True):
            common += np.bitwise_count(bits[:, None] & others)
    return common
