"""Results go to standard output; notices and progress go to standard error."""

import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from immanqt.cli.streams import tell, writing
from immanqt.core.arrays import Array
from immanqt.core.messages import Message
from immanqt.core.table import Table, cell_text, reading_format
from immanqt.core.task import Countdown, Task
from immanqt.files.formats.delimited import write_csv


def print_table(table: Table) -> None:
    """Aligned on a terminal; otherwise CSV with full precision."""
    with writing(sys.stdout) as stream:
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
    with writing(sys.stdout) as stream:
        print(*lines, sep="\n", file=stream)


def print_json(value: Any) -> None:
    print_lines([json.dumps(value, ensure_ascii=False, allow_nan=False)])


def print_notices(notices: Iterable[Message], source: str = "") -> None:
    for notice in notices:
        tell(f"{source}: {notice}" if source else notice)


@contextmanager
def progress() -> Iterator[Task]:
    """A task whose progress shows on a terminal."""
    task = Task(notify=lambda notice: print_notices([notice]))
    if not sys.stderr.isatty():
        yield task
        return
    countdown, line = Countdown(), _Line()

    def show(share: float, label: Message | None) -> None:
        left = countdown.left(share)
        line.show(f"{label or ''} {share:.0%}" + (f", {left}" if left else ""))

    try:
        yield replace(task, on_progress=show)
    finally:
        line.show("")


class _Line:
    """A line that is written over. Spaces clear it, since a classic console has no escape codes."""

    _text = ""

    def show(self, text: str) -> None:
        text = text[: shutil.get_terminal_size().columns - 1]
        if text != self._text:
            sys.stderr.write(f"\r{text.ljust(len(self._text))}\r")
            sys.stderr.flush()
            self._text = text
