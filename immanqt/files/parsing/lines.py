"""The lines of a text, kept as one run of bytes so that a parser can take many at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from immanqt.core.arrays import Ints
from immanqt.core.task import spans

_NEWLINE = ord("\n")
_SCANNED_BYTES = 2**20


@dataclass(frozen=True, eq=False)
class Lines(Sequence[str]):
    """`data` is UTF-8. Line i starts at `starts[i]`, and its line end stands before the next."""

    data: bytes
    starts: Ints

    @staticmethod
    def of(data: bytes) -> "Lines":
        """Every line of `data` must have its end."""
        return Lines(data, np.append(0, _places(data, _NEWLINE) + 1))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> "Lines": ...
    def __getitem__(self, index: int | slice) -> "str | Lines":
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return Lines(self.data, self.starts[chosen.start :][: len(chosen) + 1])
        return self.data[self.starts[chosen] : self.starts[chosen + 1] - 1].decode()

    def __iter__(self) -> Iterator[str]:
        usual = int(self.starts[-1] - self.starts[0]) // max(len(self), 1)
        for span in spans(len(self), usual, 2**16):
            yield from self[span].content().decode().split("\n")[:-1]

    def content(self) -> bytes:
        return self.data[self.starts[0] : self.starts[-1]]

    def holds(self, text: str) -> bool:
        return self.data.find(text.encode(), self.starts[0], self.starts[-1]) >= 0

    def equal_to(self, text: str) -> list[int]:
        as_long = np.flatnonzero(np.diff(self.starts) == len(text.encode()) + 1)
        alike = np.intersect1d(as_long, self.starting_with(text[:1]), assume_unique=True)
        return [row for row in alike.tolist() if self[row] == text]

    def starting_with(self, characters: str) -> Ints:
        """The lines that may start with one of these, going by their first byte."""
        wanted = np.zeros(256, bool)
        wanted[[character.encode()[0] for character in characters]] = True
        firsts = np.frombuffer(self.data, np.uint8)[self.starts[:-1]]
        return np.flatnonzero(wanted[firsts])

    def pairs_up(self, character: str) -> bool:
        """Whether every line has an even number of this ASCII character."""
        before = np.searchsorted(_places(self.data, ord(character)), self.starts)
        return not (np.diff(before) % 2).any()


def _places(data: bytes, byte: int) -> Ints:
    codes = np.frombuffer(data, np.uint8)
    parts = spans(len(codes), 1, _SCANNED_BYTES)
    found = [span.start + np.flatnonzero(codes[span] == byte) for span in parts]
    return np.concatenate([np.zeros(0, np.intp), *found])
