"""Copies of the files that settings name, so that a result can be repeated as it was."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from immanqt.core.messages import InputError, Message, warning
from immanqt.core.settings import Settings
from immanqt.files.source import opened

S = TypeVar("S", bound=Settings)


class FileCopy(str):
    """A file's path, with the `content` that it had when it was first read."""

    content: bytes

    @staticmethod
    def of(path: str, content: bytes) -> "FileCopy":
        copy = FileCopy(path)
        copy.content = content
        return copy


def with_copies(settings: S) -> tuple[S, list[Message]]:
    """The settings with a copy of each file that can be read, and notices of outdated copies."""
    copies: dict[str, Any] = {}
    notices = []
    for name, path in settings.files().items():
        try:
            with opened(Path(path)) as stream:
                content = stream.read()
        except InputError:  # reading it in earnest will say why
            continue
        if not isinstance(path, FileCopy):
            copies[name] = FileCopy.of(path, content)
        elif path.content != content:
            notices.append(
                warning(
                    "{name} has changed since. The project's own copy was used; choose the file "
                    "again to use the new one.",
                    name=Path(path).name,
                )
            )
    return replace(settings, **copies) if copies else settings, notices


@contextmanager
def readable(path: str) -> Iterator[Path]:
    """A file with the copy's content, or else the file itself."""
    if not isinstance(path, FileCopy):
        yield Path(path)
        return
    with tempfile.TemporaryDirectory(prefix="immanqt-") as folder:
        file = Path(folder, PureWindowsPath(path).name)  # which splits at either kind of slash
        file.write_bytes(path.content)
        yield file
