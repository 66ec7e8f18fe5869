"""What a subset method finds."""

from dataclasses import dataclass

from immanqt.core.arrays import Floats, Ints
from immanqt.core.stored import stored


@stored("picks", "chosen relevance redundancy scores dropped replacers likeness")
@dataclass(frozen=True, eq=False)
class Picks:
    """The `chosen` features in order, each with its relevance, redundancy and deciding score.

    Each of the `dropped` features gave way to the chosen one in `replacers`, at that `likeness`.
    """

    chosen: Ints
    relevance: Floats
    redundancy: Floats
    scores: Floats | None = None
    dropped: Ints | None = None
    replacers: Ints | None = None
    likeness: Floats | None = None
