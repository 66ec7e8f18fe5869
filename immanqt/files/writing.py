"""Write tables and datasets, without ever leaving half a file."""

import csv
import errno
import io
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, Literal, TextIO

import numpy as np

from immanqt.core.dataset import Dataset, Role
from immanqt.core.messages import InputError, listed
from immanqt.core.table import Table, number_text
from immanqt.core.task import SILENT, Task, spans
from immanqt.files.arff import arff_lines
from immanqt.files.cells import guarded
from immanqt.files.limits import CHUNK_CELLS, EXCEL_COLUMNS, EXCEL_ROWS
from immanqt.files.workbooks import write_workbook

TABLE_EXTENSIONS = (".csv", ".tsv", ".xlsx")
DATASET_EXTENSIONS = (*TABLE_EXTENSIONS, ".arff")

PathLike = str | os.PathLike[str]
About = Sequence[tuple[str, str]]


def check_writable(
    path: PathLike, columns: int = 0, rows: int = 0, kind: Literal["table", "dataset"] = "table"
) -> None:
    """Refuse, before any work, a file that could not be written. `rows` excludes the header."""
    file = Path(path)
    known = DATASET_EXTENSIONS if kind == "dataset" else TABLE_EXTENSIONS
    if file.suffix.lower() not in known:
        raise InputError(
            "The name {name} must end in one of {known}.", name=file.name, known=listed(known)
        )
    if file.suffix.lower() == ".xlsx" and (columns > EXCEL_COLUMNS or rows >= EXCEL_ROWS):
        raise InputError(
            "A table of {rows:,} rows and {columns:,} columns exceeds Excel's {most_rows:,} rows "
            "and {most_columns:,} columns; save it as CSV.",
            rows=rows + 1,
            columns=columns,
            most_rows=EXCEL_ROWS,
            most_columns=EXCEL_COLUMNS,
        )


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of the file, if the block ends without an error."""
    file = Path(os.path.realpath(path))
    temporary = file.with_name(f".{os.urandom(6).hex()}.part")
    try:
        if file.exists() and not file.is_file():
            raise InputError("{path} is a folder or a device, not a file.", path=str(path))
        if file.exists() and not os.access(file, os.W_OK):
            raise PermissionError
        with temporary.open("xb") as stream:
            yield stream
        with suppress(OSError):  # there may be no old file
            shutil.copymode(file, temporary)
        temporary.replace(file)
    except OSError as error:
        raise _refusal(error, Path(path)) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def _refusal(error: OSError, file: Path) -> InputError:
    path = str(file)
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return InputError("{path} was not written: the disk is full.", path=path)
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return InputError("{path} was not written: its folder does not exist.", path=path)
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return InputError(
            "{path} was not written: it is open in another program, "
            "or you may not write to it or its folder.",
            path=path,
        )
    cause = error.strerror or str(error)
    return InputError("{path} was not written: {cause}.", path=path, cause=cause)


def write_csv(table: Table, stream: TextIO, sep: str = ",", task: Task = SILENT) -> None:
    """One header row, then the rows at full precision. No text can act as a formula."""
    writer = csv.writer(stream, delimiter=sep, lineterminator="\n")
    for row in _rows(table, task):
        writer.writerow([_text(cell) for cell in row])


def write_table(table: Table, path: PathLike, about: About = (), task: Task = SILENT) -> None:
    """Write CSV, TSV or xlsx, by the extension. `about` goes on a workbook's second sheet."""
    check_writable(path, len(table.columns), len(table))
    extension = Path(path).suffix.lower()
    with replacing(path) as stream:
        if extension == ".xlsx":
            write_workbook(_rows(table, task), about, stream)
        else:
            # Without the BOM, Excel reads UTF-8 as Windows-1252.
            encoding = "utf-8" if _is_ascii(table) else "utf-8-sig"
            with io.TextIOWrapper(stream, encoding, "replace", newline="") as text:
                write_csv(table, text, "\t" if extension == ".tsv" else ",", task)


def write_dataset(dataset: Dataset, path: PathLike, about: About = (), task: Task = SILENT) -> None:
    """Write every column that is not ignored, as CSV, TSV, xlsx or ARFF."""
    columns = int(np.count_nonzero(dataset.roles != Role.IGNORED))
    check_writable(path, columns, dataset.rows, "dataset")
    if Path(path).suffix.lower() != ".arff":
        write_table(dataset.to_table(), path, about, task)
        return
    with replacing(path) as stream:
        for line in arff_lines(dataset, about, task):
            stream.write(f"{line}\n".encode(errors="replace"))


def _rows(table: Table, task: Task) -> Iterator[Sequence[Any]]:
    """The header, then each row as Python values."""
    yield list(table.columns)
    columns = list(table.columns.values())
    for span in spans(len(table), len(columns), max(CHUNK_CELLS, 16 * len(columns))):
        parts = [column[span].tolist() for column in columns]
        task.report(span.start / len(table))
        for row in zip(*parts, strict=True):
            task.check()
            # A row of nothing would be skipped when the file is read.
            filled = any(cell == cell and cell != "" for cell in row)
            yield row if filled else ["" if isinstance(cell, str) else "NA" for cell in row]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return number_text(cell) if cell == cell else ""
    # The csv module would leave a bare carriage return unquoted.
    return guarded(str(cell)).replace("\r\n", "\n").replace("\r", "\n")


def _is_ascii(table: Table) -> bool:
    texts = [column.tolist() for column in table.columns.values() if column.dtype == object]
    return all("".join(cells).isascii() for cells in [list(table.columns), *texts])
