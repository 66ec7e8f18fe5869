"""Datasets, settings and results as JSON and arrays, and back. Nothing else can be built."""

import math
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from immanqt.analysis.job import DataSettings
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.jobs.compare.result import Comparison, Profile
from immanqt.analysis.jobs.discretize.result import Discretization
from immanqt.analysis.jobs.rank.part import Part
from immanqt.analysis.jobs.rank.result import Ranking
from immanqt.analysis.jobs.reduct.chance import Chance
from immanqt.analysis.jobs.reduct.result import Reduct
from immanqt.analysis.jobs.select.result import Selection
from immanqt.analysis.jobs.validate.result import Validation
from immanqt.analysis.prepare import PrepareSettings
from immanqt.analysis.targets import TargetChoice
from immanqt.core.arrays import Array
from immanqt.core.binning.cuts import CutTable
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset, Origin
from immanqt.core.messages import Flag, Message
from immanqt.core.subsets.picks import Picks
from immanqt.files.options import ReadOptions

# These classes' names and fields are the project format. A field may be added with a default;
# any other change needs a new format version and a migration.
_CLASSES: tuple[type, ...] = (
    *(Dataset, Origin, Classes, ReadOptions, TargetChoice, DataSettings, PrepareSettings),
    *(job.settings for job in JOBS.values()),
    *(Ranking, Part, Comparison, Profile, Discretization, CutTable),
    *(Reduct, Chance, Selection, Picks, Validation),
)
TYPES = {kind.__name__: kind for kind in _CLASSES}


class Encoder:
    """Each record and array is listed once, however often it is used, and before its users."""

    def __init__(self) -> None:
        self.records: list[dict[str, Any]] = []
        self.arrays: list[Array] = []
        self.objects: list[Any] = []  # what the records were made from
        self._seen: dict[int, dict[str, int]] = {}

    def encode(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not math.isfinite(value):
            return {"number": str(value)}
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, tuple | list):
            return [item if isinstance(item, str) else self.encode(item) for item in value]
        if isinstance(value, Mapping):
            return {"pairs": self.encode(list(value.items()))}
        if isinstance(value, Message):
            return {"message": value.template, "values": self.encode(value.values)}
        if isinstance(value, Flag):
            return str(value)
        if id(value) not in self._seen:
            self._seen[id(value)] = self._listed(value)
        return self._seen[id(value)]

    def _listed(self, value: Any) -> dict[str, int]:
        if isinstance(value, np.ndarray):
            self.arrays.append(value)
            return {"array": len(self.arrays) - 1}
        content = {field.name: self.encode(getattr(value, field.name)) for field in fields(value)}
        self.records.append({"type": TYPES[type(value).__name__].__name__, "fields": content})
        self.objects.append(value)
        return {"record": len(self.records) - 1}


class Decoder:
    """`adjust` may replace each object as soon as it is built."""

    def __init__(
        self, records: list[Any], arrays: list[Array], adjust: Callable[[Any], Any]
    ) -> None:
        self._arrays = arrays
        self._objects: list[Any] = []
        for record in records:
            content = {name: self.decode(value) for name, value in record["fields"].items()}
            self._objects.append(adjust(TYPES[record["type"]](**content)))

    def decode(self, value: Any) -> Any:
        match value:
            case list():
                return tuple(item if isinstance(item, str) else self.decode(item) for item in value)
            case {"record": number}:
                return self._objects[number]
            case {"array": number}:
                return self._arrays[number]
            case {"pairs": pairs}:
                return dict(self.decode(pairs))
            case {"number": text}:
                return float(text)
            case {"message": template, "values": values}:
                message = Message(template, **dict(self.decode(values)))
                str(message)  # a damaged one fails now, and not when it is shown
                return message
        return value
