"""Results go to standard output; notices and progress go to standard error."""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TextIO

from immanqt.core.arrays import Array
from immanqt.core.messages import InputError, Message
from immanqt.core.table import Table, cell_text, reading_format
from immanqt.core.task import Task
from immanqt.files.formats.delimited import write_csv

_ERASE_LINE = "\r\x1b[K"


@contextmanager
def _output() -> Iterator[TextIO]:
    """Standard output as UTF-8, where a reader that stops early (`| head`) is no error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        yield sys.stdout
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise InputError(
                "The output cannot be written: {cause}.", cause=str(error.strerror)
            ) from None


def print_table(table: Table) -> None:
    """Aligned on a terminal; otherwise CSV with full precision."""
    with _output() as stream:
        if not stream.isatty():
            write_csv(table, stream)
            return
        for cells in zip(*(_aligned(*item) for item in table.columns.items()), strict=True):
            print("  ".join(cells).rstrip(), file=stream)


def _aligned(name: str, column: Array) -> list[str]:
    spec = reading_format(name, column)
    cells = [name, *(cell_text(cell, spec) for cell in column.tolist())]
    width = max(map(len, cells))
    return [cell.ljust(width) if column.dtype == object else cell.rjust(width) for cell in cells]


def print_lines(lines: Iterable[object]) -> None:
    with _output() as stream:
        print(*lines, sep="\n", file=stream)


def print_json(value: Any) -> None:
    print_lines([json.dumps(value, ensure_ascii=False, allow_nan=False)])


def print_notices(notices: Iterable[Message], source: str = "") -> None:
    for notice in notices:
        print(f"{source}: {notice}" if source else notice, file=sys.stderr)


@contextmanager
def progress() -> Iterator[Task]:
    """A task whose progress shows on a terminal."""
    task = Task(notify=lambda notice: print_notices([notice]))
    if not sys.stderr.isatty():
        yield task
        return
    try:
        yield replace(task, on_progress=lambda share, label: _show(f"{label or ''} {share:.0%}"))
    finally:
        _show("")


def _show(text: str) -> None:
    print(_ERASE_LINE + text, end="", file=sys.stderr, flush=True)
