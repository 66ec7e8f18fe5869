"""What a subset method finds."""

from dataclasses import dataclass

from immanqt.core.arrays import Floats, Ints
from immanqt.core.stored import stored


@stored("picks", "chosen relevance redundancy scores dropped replacers likeness by_size fits")
@dataclass(frozen=True, eq=False)
class Picks:
    """The `chosen` features in order, each with its relevance, redundancy and deciding score.

    Each of the `dropped` features gave way to the chosen one in `replacers`, at that `likeness`.
    A search by size has the best subset of each in `by_size`, padded with −1, and its R² in `fits`.
    """

    chosen: Ints
    relevance: Floats
    redundancy: Floats
    scores: Floats | None = None
    dropped: Ints | None = None
    replacers: Ints | None = None
    likeness: Floats | None = None
    by_size: Ints | None = None
    fits: Floats | None = None
