"""Turn a concentration such as IC50 (nM) into pIC50: −log₁₀ of it in mol/L."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from immanqt.core.arrays import Ints
from immanqt.core.dataset import Dataset, unique_names
from immanqt.core.messages import Flag, InputError, Message, listed, warning
from immanqt.core.steps.step import Renaming
from immanqt.core.stored import stored
from immanqt.core.task import Task

UNITS = {"M": 0, "mM": 3, "uM": 6, "µM": 6, "nM": 9, "pM": 12}
_DOSE = re.compile(
    r"((?:[IELCAG][CDI]|[CD][IEL]|IGC)[ _]?50|K[id]|MIC)(?![a-z])(.*)", re.IGNORECASE
)
_UNIT = re.compile(r"(?<![a-z])([pnuµμm]?)M(?![a-z])", re.IGNORECASE)
_WIDE = 100  # times, between the 5th and the 95th percentile


@stored("step.potency", "columns renamed power")
@dataclass(frozen=True)
class Potency(Renaming):
    power: int  # one mol/L is ten to this many units

    learnt: ClassVar[bool] = False

    def _change(self, data: Dataset, columns: Ints, places: Ints) -> Dataset:
        values = data.values.copy()
        for column in columns[~data.nominal[columns]].tolist():
            if (bad := np.flatnonzero(values[column] <= 0)).size:
                raise InputError(
                    "A concentration must be over 0, but {name} is not in these rows: {rows}.",
                    name=data.names[column],
                    rows=listed(np.take(data.row_names(), bad)),
                )
            values[column] = self.power - np.log10(values[column])
        return replace(data, values=values)


@dataclass(frozen=True)
class ToPotency:
    unit: str
    patterns: tuple[str, ...] = ("*",)

    def fit(self, data: Dataset, task: Task) -> Potency:
        if data.target is None or data.target in data.categories:
            raise InputError(
                "A potency needs a numeric target; choose it with {option}.", option=Flag("target")
            )
        name = data.names[data.target]
        if _DOSE.fullmatch(name[1:]) and name[0] == "p":
            raise InputError("{name} is a logarithm already.", name=name)
        dose = _DOSE.fullmatch(name)
        new = f"p{dose[1]}" if dose else f"p({name})"
        return Potency((name,), (unique_names([*data.names, new])[-1],), UNITS[self.unit])

    def announce(self, data: Dataset) -> Message:
        step = self.fit(data, Task())
        return Message(
            "{name}, in {unit}, became {new}.",
            name=step.columns[0],
            unit=self.unit,
            new=step.renamed[0],
        )


def unit_in(name: str) -> str | None:
    """The unit of concentration that a column's name gives."""
    found = (dose := _DOSE.fullmatch(name)) and _UNIT.search(dose[2])
    return re.sub("[µμ]", "u", found[1].lower()) + "M" if found else None


def potency_warnings(data: Dataset) -> list[Message]:
    """For a target that is a concentration, and spans orders of magnitude."""
    if data.target is None or data.target in data.categories:
        return []
    name, values = data.names[data.target], data.values[data.target]
    if not _DOSE.fullmatch(name) or not (values := values[values > 0]).size:
        return []
    low, high = np.percentile(values, [5, 95])
    notice = warning(
        "{name} spans orders of magnitude, so a few weak compounds will decide any fit. Take its "
        "negative logarithm first, by preparing the data with {option}.",
        name=name,
        option=Flag("potency"),
    )
    return [notice] if high >= _WIDE * low and data.summary.low[data.target] >= 0 else []
