"""What a format is. One record drives reading, writing and the file dialogs."""

from collections.abc import Callable, Mapping, Sequence
from typing import BinaryIO, NamedTuple

from immanqt.core.dataset import Dataset
from immanqt.core.messages import Message
from immanqt.core.table import Table
from immanqt.core.task import Task
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile

About = Sequence[tuple[str, str]]  # settings and notices, for formats that have a place for them


class Labels(NamedTuple):
    columns: Mapping[str, Sequence[str]]
    notices: Sequence[Message] = ()


class Writer(NamedTuple):
    """How files of one extension are written: a dataset, and perhaps a result or several sheets.

    `check_size` takes the numbers of columns and rows, and refuses a table that would not fit.
    """

    extension: str
    dataset: Callable[[Dataset, About, BinaryIO, Task], None]
    table: Callable[[Table, About, BinaryIO, Task], None] | None = None
    sheets: Callable[[Mapping[str, Dataset], About, BinaryIO, Task], None] | None = None
    tables: Callable[[Mapping[str, Table], About, BinaryIO, Task], None] | None = None
    check_size: Callable[[int, int], None] | None = None


class Format(NamedTuple):
    """A reader gives None for a file of another format, and an `InputError` for a broken one.

    `extensions` are for dialogs: the content decides. `read_labels` is for a format that holds
    labels alone; any table can serve as a labels file without it.
    """

    extensions: tuple[str, ...] = ()
    read: Callable[[InputFile], Contents | None] | None = None
    read_labels: Callable[[InputFile], Labels | None] | None = None
    writers: tuple[Writer, ...] = ()
