"""Information in pairs of binned features, many pairs at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, ratio, xlog2x
from immanqt.core.classes import Classes
from immanqt.core.counts import Codes, Counts, denoised, entropy, tally
from immanqt.core.messages import InputError
from immanqt.core.subsets.sweep import LEAST_ROWS_A_GROUP, MOST_STATES, by_row, sweep
from immanqt.core.task import Task, spans

_MOST_CELLS = 4_000_000  # of one pair's table


@dataclass(frozen=True, eq=False)
class Pairs:
    """Methods take (pairs,) arrays of features X and Z, or one Z for all. Information is in bits.

    SU(A,B) = 2 · I(A;B) / (H(A) + H(B)), and 0 if both are constant. Every row must have a class.
    """

    states: Array  # features × rows
    size: int  # counting the gap's state, if there are gaps
    gaps: bool
    classes: Classes
    task: Task

    @staticmethod
    def of(codes: Codes, classes: Classes, task: Task) -> "Pairs":
        gaps = bool(codes.states.max(initial=0) == codes.size)
        if (codes.size + gaps) ** 2 * classes.count > _MOST_CELLS:
            raise InputError(
                "A feature has {count:,} states, too many to count in pairs. Use fewer bins.",
                count=codes.size,
            )
        return Pairs(
            codes.states, codes.size + gaps, gaps, classes, replace(task, on_progress=None)
        )

    def can_sweep(self, groups: int) -> bool:
        return self.size <= MOST_STATES and self.states.shape[1] >= LEAST_ROWS_A_GROUP * groups

    def sweeps(self, x: Ints, z: Ints, groups: int) -> bool:
        """Whether it is quicker to count all the features than only these."""
        return len(z) == 1 and 4 * len(x) > len(self.states) and self.can_sweep(groups)

    @cached_property
    def _by_row(self) -> Array:
        return by_row(self.states)

    def with_class(self, x: Ints) -> Floats:
        """(2, features) of I(X;C) and SU(X,C) on the present values, times the share present."""

        def scores(span: slice) -> Floats:
            joint = tally(self.states[x[span]], self.size, self.classes.codes, self.classes.count)
            counts = Counts(joint[:, :-1] if self.gaps else joint)
            symmetric = ratio(2 * counts.gain, counts.entropy + counts.class_entropy)
            share = counts.present / self.states.shape[1]
            return np.array([counts.gain * share, symmetric * share])

        return self._batched(scores, len(x), self.classes.count)

    def shared(self, x: Ints, z: Ints) -> Floats:
        """(2, pairs) of I(X;Z) and SU(X,Z), a gap being a state."""
        rows, apart = self.states.shape[1], self._entropies[x] + self._entropies[z]
        sums = self._given(x, z, 1, lambda joint: np.einsum("zxf->f", xlog2x(joint)))
        gain = denoised(apart - np.log2(rows) + sums / rows)
        return np.array([gain, ratio(2 * gain, apart)])

    @cached_property
    def _entropies(self) -> Floats:
        def scores(span: slice) -> Floats:
            return entropy(tally(self.states[span], self.size)[0])

        return self._batched(scores, len(self.states), 1)

    def conditional(self, x: Ints, z: Ints) -> Floats:
        """(pairs,) of I(X;C given Z) = H(X,Z) + H(C,Z) − H(X,Z,C) − H(Z).

        It is taken on the rows that have X, times their share, so that gaps alone cannot get X
        picked. A gap in Z is a state.
        """
        count, rows = self.classes.count, self.states.shape[1]

        def scores(joint: Ints) -> Floats:
            czx = joint.reshape(count, self.size, self.size, -1)[:, :, : self.size - self.gaps]
            zx = czx.sum(axis=0, dtype=joint.dtype)
            cz = (czx[..., :1] if len(z) == 1 and not self.gaps else czx).sum(axis=2)  # all alike
            bits = xlog2x(czx).sum(axis=(0, 1, 2)) + xlog2x(cz.sum(axis=0)).sum(axis=0)
            bits -= xlog2x(zx).sum(axis=(0, 1)) + xlog2x(cz).sum(axis=(0, 1))
            return denoised(bits / rows)

        return self._given(x, z, count, scores)

    def _given(self, x: Ints, z: Ints, classes: int, scores: Callable[[Ints], Floats]) -> Floats:
        """Scores of the counts of X within the states of Z, and within the classes unless 1."""
        count = classes * self.size

        def groups(span: slice) -> Array:
            given = self.states[z if len(z) == 1 else z[span]]
            return given if classes == 1 else given + self._class_offsets

        if self.sweeps(x, z, count):
            joint = sweep(self._by_row, self.size, groups(slice(1))[0], count, self.task)
            parts = spans(len(self.states), count * self.size)
            return np.hstack(self.task.map(lambda span: scores(joint[:, :, span]), parts))[..., x]

        def tallied(span: slice) -> Floats:
            return scores(tally(self.states[x[span]], self.size, groups(span), count))

        return self._batched(tallied, len(x), count)

    @cached_property
    def _class_offsets(self) -> Array:
        kind = np.min_scalar_type(self.size * self.classes.count)
        return (self.classes.codes * self.size).astype(kind)

    def _batched(self, scores: Callable[[slice], Floats], pairs: int, groups: int) -> Floats:
        cells = max(self.states.shape[1] // 2, groups * self.size)
        return np.hstack(self.task.map(scores, spans(pairs, cells)))
