"""Write tables and datasets, without ever leaving half a file."""

import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, Literal, TextIO

import numpy as np

from immanqt.core.arrays import Array
from immanqt.core.dataset import Dataset, Role
from immanqt.core.messages import InputError, listed
from immanqt.core.table import Table, number_text
from immanqt.core.task import SILENT, Task, spans
from immanqt.files.about import role_rows
from immanqt.files.arff import arff_lines
from immanqt.files.atomic import PathLike, explained, replacing_all
from immanqt.files.atomic import replacing as replacing
from immanqt.files.cells import guarded
from immanqt.files.delimited import quoted
from immanqt.files.limits import EXCEL_COLUMNS, EXCEL_ROWS, WRITTEN_CELLS
from immanqt.files.workbooks import LONE_SHEET, sheet_titles, write_workbook

TABLE_EXTENSIONS = (".csv", ".tsv", ".xlsx")
DATASET_EXTENSIONS = (*TABLE_EXTENSIONS, ".arff")

About = Sequence[tuple[str, str]]


def check_writable(
    path: PathLike, columns: int = 0, rows: int = 0, kind: Literal["table", "dataset"] = "table"
) -> None:
    """Refuse, before any work, a file that could not be written. `rows` excludes the header."""
    file = Path(path)
    check_extension(file, DATASET_EXTENSIONS if kind == "dataset" else TABLE_EXTENSIONS)
    if file.suffix.lower() == ".xlsx" and (columns > EXCEL_COLUMNS or rows >= EXCEL_ROWS):
        raise InputError(
            "A table of {rows:,} rows and {columns:,} columns exceeds Excel's {most_rows:,} rows "
            "and {most_columns:,} columns; save it as CSV.",
            rows=rows + 1,
            columns=columns,
            most_rows=EXCEL_ROWS,
            most_columns=EXCEL_COLUMNS,
        )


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


def write_csv(table: Table, stream: TextIO, sep: str = ",", task: Task = SILENT) -> None:
    """One header row, then the rows at full precision. No text can act as a formula."""
    special = re.compile(f'[{re.escape(sep)}"\r\n]')

    @lru_cache(maxsize=200_000)  # categories repeat
    def field(text: str) -> str:
        text = guarded(text)
        return quoted(re.sub("\r\n?", "\n", text)) if special.search(text) else text

    def fields(column: Array) -> list[str]:
        cells = column.tolist()
        if column.dtype.kind == "f":
            return [number_text(cell) if cell == cell else "" for cell in cells]
        return list(map(str if column.dtype.kind in "iub" else field, cells))

    stream.write(sep.join(map(field, table.columns)) + "\n")
    for rows in _blocks(table, fields, task):
        stream.write("\n".join(map(sep.join, rows)) + "\n")


def write_table(table: Table, path: PathLike, about: About = (), task: Task = SILENT) -> None:
    """Write CSV, TSV or xlsx, by the extension. `about` goes on a workbook's second sheet."""
    check_writable(path, len(table.columns), len(table))
    extension = Path(path).suffix.lower()
    with replacing(path) as stream:
        if extension == ".xlsx":
            write_workbook({LONE_SHEET: _sheet_rows(table, task)}, about, stream)
        else:
            _write_text(table, stream, extension, task)


def write_dataset(dataset: Dataset, path: PathLike, about: About = (), task: Task = SILENT) -> None:
    """Write every column that is not ignored, as CSV, TSV, xlsx or ARFF."""
    write_datasets({Path(path): {dataset.name: dataset}}, about, task)


def write_datasets(
    files: Mapping[Path, Mapping[str, Dataset]], about: About = (), task: Task = SILENT
) -> None:
    """Write all the files or none. A workbook has a sheet for each name; other files hold one."""
    for path, sheets in files.items():
        for dataset in sheets.values():
            columns = int(np.count_nonzero(dataset.roles != Role.IGNORED))
            check_writable(path, columns, dataset.rows, "dataset")
        if not sheets or (len(sheets) > 1 and path.suffix.lower() != ".xlsx"):
            raise ValueError(f"{path} cannot hold {len(sheets)} datasets")
    with replacing_all(list(files)) as drafts:
        for draft, part in task.each(drafts):
            with draft.stream() as stream:
                _write_sheets(files[draft.path], about, stream, draft.path.suffix.lower(), part)
        task.check()


def _write_sheets(
    sheets: Mapping[str, Dataset], about: About, stream: BinaryIO, extension: str, task: Task
) -> None:
    first = next(iter(sheets.values()))
    if extension == ".xlsx":
        titled = dict(zip(sheet_titles(list(sheets)), sheets.values(), strict=True))
        parts = task.each(list(titled.items()))
        rows = {title: _sheet_rows(data.to_table(), part) for (title, data), part in parts}
        write_workbook(rows, [*about, *role_rows(titled)], stream)
    elif extension == ".arff":
        for line in arff_lines(first, about, task):
            stream.write(f"{line}\n".encode(errors="replace"))
    else:
        _write_text(first.to_table(), stream, extension, task)


def _write_text(table: Table, stream: BinaryIO, extension: str, task: Task) -> None:
    # Without the BOM, Excel reads UTF-8 as Windows-1252.
    encoding = "utf-8" if _is_ascii(table) else "utf-8-sig"
    with io.TextIOWrapper(stream, encoding, "replace", newline="") as text:
        write_csv(table, text, "\t" if extension == ".tsv" else ",", task)


def _sheet_rows(table: Table, task: Task) -> Iterator[Sequence[Any]]:
    return chain([list(table.columns)], chain.from_iterable(_blocks(table, _values, task)))


def _blocks(
    table: Table, spell: Callable[[Array], list[Any]], task: Task
) -> Iterator[list[Sequence[Any]]]:
    """The rows, a few at a time. `spell` gives a column's cells, with "" for a blank."""
    columns = list(table.columns.values())
    # A row of nothing would be skipped when the file is read.
    gaps = ["" if column.dtype == object else "NA" for column in columns]
    for span in spans(len(table), len(columns), max(WRITTEN_CELLS, 8 * len(columns))):
        task.report(span.start / len(table))
        rows = zip(*[spell(column[span]) for column in columns], strict=True)
        yield [row if row.count("") < len(row) else gaps for row in rows]


def _values(column: Array) -> list[Any]:
    return [cell if cell == cell else "" for cell in column.tolist()]


def _is_ascii(table: Table) -> bool:
    texts = [column.tolist() for column in table.columns.values() if column.dtype == object]
    return all("".join(cells).isascii() for cells in [list(table.columns), *texts])
