"""A file as the formats see it: as bytes, as lines, or as a grid of delimited cells."""

import codecs
from pathlib import Path

from immanqt.core.messages import InputError
from immanqt.core.task import Task
from immanqt.files.options import ReadOptions
from immanqt.files.parsing.lines import Lines
from immanqt.files.parsing.records import TextGrid, text_grid
from immanqt.files.parsing.separator import find_separator
from immanqt.files.source import decode_lines, load

_PREVIEW_BYTES = 2**22


class InputFile:
    """Each view is made once, when a format first asks for it.

    With `start_only`, a large file is read only as far as a preview needs: its lines may stop
    anywhere.
    """

    def __init__(
        self, path: Path, options: ReadOptions, task: Task, *, start_only: bool = False
    ) -> None:
        self.path, self.options, self.start_only = path, options, start_only
        self._task = task
        self._blocks = load(path, task.part(0, 0.5), _PREVIEW_BYTES if start_only else None)
        self._cut = start_only and sum(map(len, self._blocks)) >= _PREVIEW_BYTES
        self.first_bytes = self._blocks[0][:512] if self._blocks else b""
        # Not `cached_property`, which in Python 3.11 makes a preview wait for another file's read.
        self._lines: Lines | None = None
        self._delimited: tuple[TextGrid, str] | None = None

    @property
    def task(self) -> Task:
        """The part of the work that is left."""
        return self._task.part(0.5 if self._lines is None else 0.8, 1)

    def content(self) -> bytes:
        """All the bytes, even for a preview. Asking for `lines` uses them up."""
        return b"".join(load(self.path, self._task) if self._cut else self._blocks)

    def lines(self) -> Lines:
        if self._lines is None:
            if self._cut and self.first_bytes.startswith(codecs.BOM_UTF16_LE):
                self._blocks[-1] += b"\0"  # the other half of its last line end
            self._lines = decode_lines(self._blocks, self._task.part(0.5, 0.8), self.options.codec)
        return self._lines

    def first_line(self) -> str:
        """The first that is not blank."""
        if first := next((line for line in self.lines() if line.strip()), ""):
            return first
        raise InputError("The file is empty.")

    def delimited(self) -> tuple[TextGrid, str]:
        """The lines as cells, and the separator that was given or found."""
        if self._delimited is None:
            lines = self.lines()
            sep = self.options.separator or find_separator(lines)
            self._delimited = text_grid(lines, sep, self.task, lenient=self.start_only), sep
        return self._delimited
