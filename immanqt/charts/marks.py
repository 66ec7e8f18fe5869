"""The things on a chart that the user can point at."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from immanqt.core.arrays import Array, Floats

Names: TypeAlias = Sequence[str] | Array
Numbers: TypeAlias = Sequence[float] | Array


@dataclass(frozen=True, eq=False)
class Marks:
    """Boxes, by their centres and sizes in points on the sheet. A dot has no size."""

    x: Floats
    y: Floats
    name: Callable[[int], str]
    keys: Numbers | None = None
    width: Floats | float = 0.0
    height: Floats | float = 0.0


@dataclass(frozen=True)
class Hit:
    """The mark under the pointer. One that stands for no feature has no key."""

    name: str
    key: int | None
