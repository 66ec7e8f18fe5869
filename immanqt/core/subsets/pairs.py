"""Information in pairs of binned features, many pairs at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, ratio, xlog2x
from immanqt.core.binning.codes import Codes
from immanqt.core.classes import Classes
from immanqt.core.counts import Counts, denoised, tally
from immanqt.core.messages import InputError
from immanqt.core.task import Task, spans

_MOST_CELLS = 4_000_000  # of one pair's table


@dataclass(frozen=True, eq=False)
class Pairs:
    """Methods take equally long arrays of features X and Z, or one Z for all."""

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

    def with_class(self, x: Ints) -> Floats:
        """I(X;C) and SU(X,C), as the ranking scores them."""

        def scores(span: slice) -> Floats:
            joint = tally(self.states[x[span]], self.size, self.classes.codes, self.classes.count)
            counts = Counts(joint[:, :-1] if self.gaps else joint)
            symmetric = ratio(2 * counts.gain, counts.entropy + counts.class_entropy)
            return np.array([counts.gain, symmetric] * (counts.present / self.states.shape[1]))

        return self._batched(scores, len(x), self.classes.count)

    def shared(self, x: Ints, z: Ints) -> Floats:
        """I(X;Z) and SU(X,Z), a gap being a state."""

        def scores(span: slice) -> Floats:
            counts = Counts(tally(self.states[x[span]], self.size, self._given(z, span), self.size))
            return np.array(
                [counts.gain, ratio(2 * counts.gain, counts.entropy + counts.class_entropy)]
            )

        return self._batched(scores, len(x), self.size)

    def conditional(self, x: Ints, z: Ints) -> Floats:
        """I(X;C given Z). A gap in Z is a state. Rows with a gap in X add nothing, so that gaps
        alone cannot get X picked."""
        count, rows = self.classes.count, self.states.shape[1]
        kind = np.min_scalar_type(self.size * count)
        offsets = (self.classes.codes * self.size).astype(kind)

        def scores(span: slice) -> Floats:
            joint = tally(
                self.states[x[span]], self.size, self._given(z, span) + offsets, count * self.size
            )
            czx = joint.reshape(count, self.size, self.size, -1)[:, :, : self.size - self.gaps]
            zx, cz = czx.sum(axis=0), czx.sum(axis=2)
            bits = xlog2x(czx).sum(axis=(0, 1, 2)) + xlog2x(cz.sum(axis=0)).sum(axis=0)
            return denoised(
                (bits - xlog2x(zx).sum(axis=(0, 1)) - xlog2x(cz).sum(axis=(0, 1))) / rows
            )

        return self._batched(scores, len(x), count * self.size)

    def _given(self, z: Ints, span: slice) -> Array:
        return self.states[z if len(z) == 1 else z[span]]

    def _batched(self, scores: Callable[[slice], Floats], pairs: int, groups: int) -> Floats:
        cells = max(self.states.shape[1] // 2, groups * self.size)
        return np.concatenate(self.task.map(scores, spans(pairs, cells)), axis=-1)
