"""Write tables and datasets, without ever leaving half a file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from immanqt.core.dataset import Dataset, Role
from immanqt.core.messages import InputError, listed
from immanqt.core.table import Table
from immanqt.core.task import SILENT, Task
from immanqt.files.atomic import PathLike, explained, replacing, replacing_all
from immanqt.files.formats.delimited import write_csv
from immanqt.files.formats.format import About, Writer
from immanqt.files.formats.registry import DATASET_EXTENSIONS, TABLE_EXTENSIONS, WRITERS

__all__ = [
    "DATASET_EXTENSIONS",
    "TABLE_EXTENSIONS",
    "About",
    "check_extension",
    "check_folder",
    "check_writable",
    "replacing",
    "write_csv",
    "write_dataset",
    "write_datasets",
    "write_table",
]


def check_writable(
    path: PathLike, columns: int = 0, rows: int = 0, kind: Literal["table", "dataset"] = "table"
) -> None:
    """Refuse, before any work, a file that could not be written. `rows` excludes the header."""
    file = Path(path)
    check_extension(file, DATASET_EXTENSIONS if kind == "dataset" else TABLE_EXTENSIONS)
    if check_size := _writer(file).check_size:
        check_size(columns, rows)


def check_extension(file: Path, known: Sequence[str]) -> None:
    if file.suffix.lower() not in known:
        raise InputError(
            "The name {name} must end in one of {known}.",
            name=file.name or str(file),
            known=listed(known),
        )


def check_folder(file: Path) -> None:
    with explained(file):
        file.parent.stat()


def write_table(table: Table, path: PathLike, about: About = (), task: Task = SILENT) -> None:
    """Write in the format of the extension. `about` goes on a workbook's last sheet."""
    check_writable(path, len(table.columns), len(table))
    write = _writer(Path(path)).table
    assert write
    with replacing(path) as stream:
        write(table, about, stream, task)


def holds_sheets(path: Path) -> bool:
    writer = WRITERS.get(path.suffix.lower())
    return bool(writer and writer.tables)


def write_tables(tables: Mapping[str, Table], path: Path, about: About, task: Task) -> None:
    """A sheet for each, in a format that `holds_sheets`."""
    for table in tables.values():
        check_writable(path, len(table.columns), len(table))
    write = _writer(path).tables
    assert write
    with replacing(path) as stream:
        write(tables, about, stream, task)


def write_dataset(dataset: Dataset, path: PathLike, about: About = (), task: Task = SILENT) -> None:
    """Write every column that is not ignored, in the format of the extension."""
    write_datasets({Path(path): {dataset.name: dataset}}, about, task)


def write_datasets(
    files: Mapping[Path, Mapping[str, Dataset]], about: About = (), task: Task = SILENT
) -> None:
    """Write all the files or none. A workbook has a sheet for each name; other files hold one."""
    for path, sheets in files.items():
        for dataset in sheets.values():
            columns = int(np.count_nonzero(dataset.roles != Role.IGNORED))
            check_writable(path, columns, dataset.rows, "dataset")
        if not sheets or (len(sheets) > 1 and not _writer(path).sheets):
            raise ValueError(f"{path} cannot hold {len(sheets)} datasets")
    with replacing_all(list(files)) as drafts:
        for draft, part in task.each(drafts):
            writer, sheets = _writer(draft.path), files[draft.path]
            with draft.stream() as stream:
                if writer.sheets and len(sheets) > 1:
                    writer.sheets(sheets, about, stream, part)
                else:
                    writer.dataset(next(iter(sheets.values())), about, stream, part)
        task.check()


def _writer(file: Path) -> Writer:
    return WRITERS[file.suffix.lower()]
