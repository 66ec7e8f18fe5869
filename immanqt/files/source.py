"""From a path to bytes, and from bytes to lines."""

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

from immanqt.core.messages import InputError
from immanqt.core.task import Task
from immanqt.files.limits import check_bytes

_BLOCK = 2**21


def load(path: Path, task: Task, most: int | None = None) -> bytes:
    """The file's content, unpacked if gzipped. With `most`, stop after about that many bytes."""
    try:
        if path.is_dir():
            raise InputError("{path} is a folder, not a file.", path=str(path))
        size = path.stat().st_size
        check_bytes(size, size)
        content = io.BytesIO()
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            while (most is None or content.tell() < most) and (block := stream.read(_BLOCK)):
                content.write(block)
                check_bytes(content.tell(), size)
                task.report(min(1, file.tell() / size) if size else 0)
        return content.getvalue()
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError("The archive {path} is damaged or cut short.", path=path.name) from None
    except FileNotFoundError:
        raise InputError("The file {path} does not exist.", path=str(path)) from None
    except PermissionError:
        raise InputError(
            "{path} is locked by another program, or you may not read it.", path=str(path)
        ) from None
    except OSError as error:
        raise InputError(
            "{path} cannot be read: {cause}.", path=str(path), cause=error.strerror or str(error)
        ) from None


def decode_lines(content: bytes, task: Task) -> list[str]:
    """The lines of a text, without their ends."""
    lines: list[str] = []
    for block in _blocks(content, task):
        text = _decoded(block)
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        lines += text.removesuffix("\n").split("\n")
    if lines:
        lines[0] = lines[0].lstrip("\ufeff")
        lines[-1] = lines[-1].rstrip("\x1a")  # the end-of-file mark of DOS programs
    return lines


def _blocks(content: bytes, task: Task) -> Iterator[bytes]:
    """Runs of whole lines, each quick to decode. UTF-16 cannot be cut at a byte, and is one."""
    size = len(content) if b"\0" in content[:_BLOCK] else _BLOCK
    start = 0
    while start < len(content):
        task.report(start / len(content))
        end = content.find(b"\n", start + size) + 1 or len(content)
        yield content[start:end]
        start = end


def _decoded(block: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(
        block,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=1e9,  # SMILES and descriptor names look like noise, and are not
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        raise InputError(
            "The file is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252."
        )
    return str(match)
