"""The part of a chart that is on show."""

from dataclasses import dataclass
from typing import TypeAlias

Span: TypeAlias = tuple[float, float]

WHOLE: Span = (0.0, 1.0)
_NARROWEST = 1e-5


@dataclass(frozen=True)
class View:
    """A share of each axis, and for a chart that scrolls its first row."""

    x: Span = WHOLE
    y: Span = WHOLE
    first: float = 0


def zoomed(span: Span, factor: float, anchor: float) -> Span:
    """Magnify a span, keeping still the point at the share `anchor` of it."""
    size = span[1] - span[0]
    new = min(max(size / factor, _NARROWEST), 1.0)
    return _placed(span[0] + anchor * (size - new), new)


def shifted(span: Span, share: float) -> Span:
    """Move a span by a share of its own size."""
    size = span[1] - span[0]
    return _placed(span[0] + share * size, size)


def _placed(start: float, size: float) -> Span:
    start = min(max(start, 0.0), 1.0 - size)
    return start, start + size
