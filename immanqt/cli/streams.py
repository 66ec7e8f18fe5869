"""The standard streams, which may be absent, in another encoding, or closed by their reader."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from immanqt.core.messages import InputError

_ERROR_ICON = 0x10


def set_up() -> None:
    """Both streams exist and write UTF-8. A Windows program without a console has neither."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def writing(stream: TextIO) -> Iterator[TextIO]:
    """A reader that stops early (`| head`) is no error."""
    try:
        yield stream
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            raise InputError(
                "The output cannot be written: {cause}.", cause=str(error.strerror)
            ) from None


def tell(text: object) -> None:
    """A line on standard error. If that fails, there is nowhere to say so."""
    with suppress(InputError), writing(sys.stderr) as stream:
        print(text, file=stream)


def complain(text: object, program: str = "immanqt") -> None:
    """Say why the program stops: in a box, where Windows gave it no console."""
    if sys.platform == "win32" and sys.__stderr__ is None:
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, str(text), program, _ERROR_ICON)
    else:
        tell(f"{program}: {text}")
