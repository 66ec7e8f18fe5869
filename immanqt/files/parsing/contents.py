"""What a format finds in a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from immanqt.core.dataset import Role
from immanqt.core.messages import Message
from immanqt.files.parsing.grid import Grid
from immanqt.files.parsing.raw import Column, Kind

DeclaredRoles = Mapping[str, tuple[Role, Kind]]


@dataclass(frozen=True)
class Contents:
    """A file's cells, and whatever its format declares about them. The rest is inferred."""

    grid: Grid
    sep: str | None = None  # None unless the file is text
    columns: list[Column] | None = None  # if declared, the grid holds data only
    header_line: int | None = None
    roles: DeclaredRoles = field(default_factory=dict)  # by name, for some of the grid's columns
    no_target: bool = False  # not even a column that is named like one
    annotations: int | None = None  # features are in rows, after this many columns about them
    label_rows: int = 0  # how many of those rows describe the samples
    samples: Sequence[Column] = ()  # more labels for the samples
    markers: tuple[str, ...] = ()  # the format's own marks of a gap
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    notices: Sequence[Message] = ()
