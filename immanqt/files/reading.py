"""Read a table from a file, or show how it would be read."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from immanqt.core.dataset import Dataset, Origin
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.task import SILENT, Task
from immanqt.files.formats.registry import LABEL_EXTENSIONS, READ_EXTENSIONS, read_contents
from immanqt.files.inference.building import build
from immanqt.files.inference.tables import layout_of, raw_table
from immanqt.files.labels import LabelsFile, labels_file, with_labels
from immanqt.files.options import DEFAULTS, AmbiguousFile, ReadOptions
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.raw import RawTable

__all__ = ["LABEL_EXTENSIONS", "READ_EXTENSIONS", "Preview", "finish", "preview", "read"]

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
        contents = read_contents(InputFile(file, options, task.part(0, 0.25)))
        labels = labels_file(options, task.part(0.25, 0.25))
        ids = list(labels.ids.values()) if labels else []
        raw, names = raw_table(contents, options, task.part(0.25, 0.85), ids)
        return finish(raw, names, labels, name, options, str(file), task.part(0.85, 1))
    except MemoryError:
        raise InputError("There is not enough memory to read {name}.", name=file.name) from None


def finish(
    raw: RawTable,
    names: set[str],
    labels: LabelsFile | None,
    name: str,
    options: ReadOptions,
    path: str,
    task: Task,
) -> Dataset:
    """Join the labels and build the dataset. `names` are those that could be ignored."""
    if labels:
        raw = with_labels(raw, labels, options, task.part(0, 0))
        names = names | labels.all_names
    if absent := [text for text in options.ignore if text not in names]:
        raw = raw.with_notices(Message("Not found, so not ignored: {names}.", names=listed(absent)))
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
        contents = read_contents(InputFile(Path(path), options, SILENT, start_only=True))
    except AmbiguousFile as error:
        problem = error.message
        any_sheet = replace(options, sheet=None)
        contents = read_contents(InputFile(Path(path), any_sheet, SILENT, start_only=True))
    shown = Preview(
        sheets=contents.sheets,
        sheet=contents.sheet,
        sep=contents.sep,
        decimal=options.decimal,
        features_in_rows=options.features_in_rows or bool(contents.annotations),
        problem=problem,
    )
    try:
        layout = layout_of(contents, options)
    except InputError as error:
        return _with_cells(replace(shown, problem=error.message), [], contents)
    shown = replace(
        shown,
        decimal=layout.decimal,
        header_row=layout.header_line,
        features_in_rows=layout.in_rows,
    )
    return _with_cells(shown, layout.header, replace(contents, grid=layout.body))


def _with_cells(shown: Preview, header: list[str], contents: Contents) -> Preview:
    grid = contents.grid
    rows = [grid.row(index)[:PREVIEW_COLUMNS] for index in range(min(len(grid), PREVIEW_ROWS))]
    header = header[:PREVIEW_COLUMNS]
    width = max(map(len, [header, *rows]))
    if not any(header):
        header = [f"X{at + 1}" for at in range(width)]
    first, *rest = (tuple(row + [""] * (width - len(row))) for row in [header, *rows])
    return replace(shown, header=first, rows=tuple(rest), lines=tuple(grid.lines[: len(rows)]))
