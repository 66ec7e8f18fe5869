"""Features as learners see them: z-scores, and an indicator for each category."""

from dataclasses import dataclass

import numpy as np

from immanqt.core.arrays import Floats, Ints, Mask, ratio
from immanqt.core.dataset import Dataset
from immanqt.core.stored import stored
from immanqt.core.task import BLOCK_CELLS, SILENT, spans

_FARTHEST = 20  # standard deviations: one wild test value must not decide a whole curve


@dataclass(frozen=True, eq=False)
class Inputs:
    """`values` and `known` are model columns × rows, with 0 for a gap.

    `feature` is each model column's place among the features, and `nominal` marks indicators.
    """

    values: Floats
    known: Mask
    feature: Ints
    nominal: Mask

    def take(self, rows: Ints | Mask) -> "Inputs":
        return Inputs(self.values[:, rows], self.known[:, rows], self.feature, self.nominal)

    @property
    def free(self) -> Mask:
        """The columns that an equation needs: those that vary, less each first category."""
        varied = (self.values != self.values[:, :1]).any(axis=1)
        places = np.flatnonzero(varied & self.nominal)
        varied[places[np.diff(self.feature[places], prepend=-1) > 0]] = False
        return np.asarray(varied)

    def first(self, features: int) -> "Inputs":
        part = slice(int(np.searchsorted(self.feature, features)))
        return Inputs(self.values[part], self.known[part], self.feature[part], self.nominal[part])


@stored("learner.scaling", "columns exponent mean spread")
@dataclass(frozen=True, eq=False)
class Scaling:
    """Each numeric column's mean and spread in the training rows, in units of 2^`exponent`.

    That unit keeps squares from overflowing. A constant has the spread 0, and scales to 0.
    """

    columns: Ints
    exponent: Ints
    mean: Floats
    spread: Floats

    @staticmethod
    def fit(data: Dataset, columns: Ints) -> "Scaling":
        exponent = np.frexp(np.nan_to_num(data.summary.magnitude[columns]))[1].astype(np.intp)
        mean, spread = np.empty((2, len(columns)))
        count = data.rows - data.summary.missing[columns]
        for span in spans(len(columns), data.rows, BLOCK_CELLS):
            values = _shifted(data.values[columns[span]], exponent[span])
            gaps = np.flatnonzero(np.isnan(values))
            values.flat[gaps] = 0
            mean[span] = ratio(np.einsum("ij->i", values), count[span])
            values -= mean[span, None]
            values.flat[gaps] = 0
            spread[span] = np.sqrt(ratio(np.einsum("ij,ij->i", values, values), count[span]))
        return Scaling(columns, exponent, mean, np.where(spread < 1e-12 * np.abs(mean), 0, spread))

    def in_own_units(self) -> tuple[Floats, Floats]:
        """The means and the spreads."""
        return np.ldexp(self.mean, self.exponent), np.ldexp(self.spread, self.exponent)

    def apply(self, data: Dataset, farthest: float = _FARTHEST) -> Inputs:
        """`data` has the columns and categories of the training rows."""
        nominal = data.nominal[self.columns]
        widths = np.ones(len(nominal), np.intp)
        widths[nominal] = [len(data.categories[c]) for c in self.columns[nominal].tolist()]
        feature = np.arange(len(widths)).repeat(widths)
        category = np.arange(len(feature)) - (widths.cumsum() - widths)[feature]
        values, coded = np.empty((len(feature), data.rows)), nominal[feature]
        known = np.empty(values.shape, bool)

        def fill(span: slice) -> None:
            own, part, marked = feature[span], values[span], coded[span]
            data.values.take(self.columns[own], axis=0, out=part, mode="wrap")
            np.equal(part, part, out=known[span])
            indicators = part[marked] == category[span][marked, None]
            if not marked.all():
                with np.errstate(over="ignore", invalid="ignore"):
                    _shifted(part, self.exponent[own])
                    part -= self.mean[own, None]
                    part *= ratio(1.0, self.spread[own])[:, None]
                part[np.isnan(part)] = 0
                np.clip(part, -farthest, farthest, out=part)
            part[marked] = indicators

        SILENT.map(fill, spans(*values.shape))
        return Inputs(values, known, feature, coded)


def _shifted(values: Floats, exponents: Ints) -> Floats:
    """Each row over its power of two, in place. numpy is quick only with 32-bit exponents."""
    return np.ldexp(values, -exponents.astype(np.int32)[:, None], out=values)
