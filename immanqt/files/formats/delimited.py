"""Delimited text: any text that no other format knows. It is written as CSV or TSV."""

import io
import re
from functools import lru_cache
from typing import BinaryIO, TextIO

from immanqt.core.arrays import Array
from immanqt.core.dataset import Dataset
from immanqt.core.table import Table, number_text
from immanqt.core.task import SILENT, Task
from immanqt.files.formats.format import About, Format, Writer
from immanqt.files.parsing.cells import escape_formula
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.records import quoted
from immanqt.files.rows import row_blocks


def read(file: InputFile) -> Contents:
    return Contents(*file.delimited())


def write_csv(table: Table, stream: TextIO, sep: str = ",", task: Task = SILENT) -> None:
    """One header row, then the rows at full precision. No text can act as a formula."""
    special = re.compile(f'[{re.escape(sep)}"\r\n]')

    @lru_cache(maxsize=200_000)  # categories repeat
    def field(text: str) -> str:
        text = escape_formula(text)
        return quoted(re.sub("\r\n?", "\n", text)) if special.search(text) else text

    def fields(column: Array) -> list[str]:
        cells = column.tolist()
        if column.dtype.kind == "f":
            return [number_text(cell) if cell == cell else "" for cell in cells]
        return list(map(str if column.dtype.kind in "iub" else field, cells))

    stream.write(sep.join(map(field, table.columns)) + "\n")
    for rows in row_blocks(table, fields, task):
        stream.write("\n".join(map(sep.join, rows)) + "\n")


def _writer(extension: str, sep: str) -> Writer:
    def write_table(table: Table, about: About, stream: BinaryIO, task: Task) -> None:
        # Without the BOM, Excel reads UTF-8 as Windows-1252.
        encoding = "utf-8" if _is_ascii(table) else "utf-8-sig"
        with io.TextIOWrapper(stream, encoding, "replace", newline="") as text:
            write_csv(table, text, sep, task)

    def write_dataset(dataset: Dataset, about: About, stream: BinaryIO, task: Task) -> None:
        write_table(dataset.to_table(), about, stream, task)

    return Writer(extension, write_dataset, write_table)


def _is_ascii(table: Table) -> bool:
    texts = [column.tolist() for column in table.columns.values() if column.dtype == object]
    return all("".join(cells).isascii() for cells in [list(table.columns), *texts])


FORMAT = Format(
    (".csv", ".tsv", ".txt", ".dat", ".gz"),
    read,
    writers=(_writer(".csv", ","), _writer(".tsv", "\t")),
)
