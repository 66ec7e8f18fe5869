"""A column of text as its distinct texts and a code for each cell."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from immanqt.core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Coded(Sequence[str]):
    """`texts` are in order of appearance."""

    codes: Ints
    texts: list[str]

    @staticmethod
    def of(cells: Sequence[str]) -> "Coded":
        if isinstance(cells, Coded):
            return cells
        places = {text: place for place, text in enumerate(dict.fromkeys(cells))}
        return Coded(np.fromiter(map(places.__getitem__, cells), np.intp, len(cells)), [*places])

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self.texts[code] for code in self.codes[index].tolist()]
        return self.texts[self.codes[index]]

    def __iter__(self) -> Iterator[str]:
        return map(self.texts.__getitem__, self.codes.tolist())

    def counts(self) -> Counter[str]:
        return Counter(dict(zip(self.texts, np.bincount(self.codes).tolist(), strict=True)))

    def mapped(self, values: Mapping[str, float]) -> Floats:
        """Each cell's value, or NaN if its text has none."""
        return np.array([values.get(text, math.nan) for text in self.texts], float)[self.codes]

    def as_typed(self) -> tuple[Floats, tuple[str, ...]]:
        """The values and categories of a text column in which only "" is missing."""
        values = self.codes.astype(float)
        if "" not in self.texts:
            return values, tuple(self.texts)
        gap = self.texts.index("")
        values[self.codes == gap] = math.nan
        return values - (self.codes > gap), tuple(filter(None, self.texts))
