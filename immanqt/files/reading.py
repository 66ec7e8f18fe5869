"""Read a table from a file, or show how it would be read."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from immanqt.core.dataset import Dataset, Origin
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.task import SILENT, Task
from immanqt.files.building import build
from immanqt.files.formats import Found, find
from immanqt.files.labels import with_labels
from immanqt.files.options import DEFAULTS, AmbiguousFile, ReadOptions
from immanqt.files.raw import Raw
from immanqt.files.tables import layout_of, raw_table

WORKBOOK_EXTENSIONS = (".xlsx", ".xlsm", ".xls", ".ods")
TEXT_EXTENSIONS = (".csv", ".tsv", ".txt", ".tab", ".dat", ".arff", ".gct", ".gz")
READ_EXTENSIONS = TEXT_EXTENSIONS + WORKBOOK_EXTENSIONS  # for dialogs: the content decides
LABEL_EXTENSIONS = (*READ_EXTENSIONS, ".cls")
PREVIEW_ROWS = 30
PREVIEW_COLUMNS = 60


def read(
    path: str | os.PathLike[str], options: ReadOptions = DEFAULTS, task: Task = SILENT
) -> Dataset:
    """The table in a file. Whatever is wrong with the file is an `InputError`."""
    file = Path(path).absolute()
    task = task.part(0, 1, Message("Reading {name}", name=file.name))
    name = Path(file.stem if file.suffix.lower() == ".gz" else file.name).stem
    try:
        found = find(file, options, task.part(0, 0.25))
        raw, names = raw_table(found, options, task.part(0.25, 0.85))
        return finish(raw, names, name, options, str(file), task.part(0.85, 1))
    except MemoryError:
        raise InputError("There is not enough memory to read {name}.", name=file.name) from None


def finish(
    raw: Raw, names: set[str], name: str, options: ReadOptions, path: str, task: Task
) -> Dataset:
    """Join the labels and build the dataset. `names` are those that could be ignored."""
    if options.labels:
        raw, more = with_labels(raw, Path(options.labels), options, task.part(0, 0))
        names = names | more
    if absent := [text for text in options.ignore if text not in names]:
        raw = raw.noting(Message("Not found, so not ignored: {names}.", names=listed(absent)))
    return build(raw, name, options, Origin(options, path), task)


@dataclass(frozen=True)
class Preview:
    """The top left of a table as it lies in the file, and the options in effect.

    If the layout cannot be settled, `problem` says why and `rows` start at the file's first line.
    """

    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()  # each as long as the header
    lines: tuple[int, ...] = ()  # each row's line in the file
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    sep: str | None = None  # None in a workbook
    decimal: str | None = None  # None if the first rows do not tell
    header_row: int | None = None  # None if there is no header line
    features_in_rows: bool = False
    problem: Message | None = None


def preview(path: str | os.PathLike[str], options: ReadOptions = DEFAULTS) -> Preview:
    """A quick look at a file. Only one that cannot be opened at all is an `InputError`."""
    problem = None
    try:
        found = find(Path(path), options, SILENT, start_only=True)
    except AmbiguousFile as error:
        problem = error.message
        found = find(Path(path), replace(options, sheet=None), SILENT, start_only=True)
    shown = Preview(
        sheets=found.sheets,
        sheet=found.sheet,
        sep=found.sep,
        decimal=options.decimal,
        features_in_rows=options.features_in_rows or bool(found.annotations),
        problem=problem,
    )
    try:
        layout = layout_of(found, options)
    except InputError as error:
        return _with_cells(replace(shown, problem=error.message), [], found)
    shown = replace(shown, decimal=layout.decimal, header_row=layout.header_line)
    return _with_cells(shown, layout.header, replace(found, grid=layout.body))


def _with_cells(shown: Preview, header: list[str], found: Found) -> Preview:
    grid = found.grid
    rows = [grid.row(index)[:PREVIEW_COLUMNS] for index in range(min(len(grid), PREVIEW_ROWS))]
    header = header[:PREVIEW_COLUMNS]
    width = max(map(len, [header, *rows]))
    if not any(header):
        header = [f"X{at + 1}" for at in range(width)]
    first, *rest = (tuple(row + [""] * (width - len(row))) for row in [header, *rows])
    return replace(shown, header=first, rows=tuple(rest), lines=tuple(grid.lines[: len(rows)]))
