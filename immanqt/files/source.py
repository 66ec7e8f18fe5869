"""From a path to bytes, and from bytes to lines."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path

from immanqt.core.messages import Flag, InputError
from immanqt.core.task import Task
from immanqt.files.limits import check_bytes
from immanqt.files.options import AmbiguousFile
from immanqt.files.parsing.lines import Lines

_BLOCK = 2**20
_LONGEST_LINE = 2**26


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    """A file to read. What the system refuses becomes a sentence."""
    try:
        if path.is_dir():
            raise InputError("{path} is a folder, not a file.", path=str(path))
        with path.open("rb") as file:
            yield file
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


def load(path: Path, task: Task, most: int | None = None) -> list[bytes]:
    """The content, unpacked if gzipped, in blocks of whole lines; about `most` bytes of it."""
    blocks, total = [], 0
    with opened(path) as file:
        size = path.stat().st_size
        check_bytes(size, size)
        stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
        try:
            while (most is None or total < most) and (block := stream.read(_BLOCK)):
                blocks.append(block + stream.readline(_LONGEST_LINE))
                total += len(blocks[-1])
                check_bytes(total, size)
                task.report(min(1, file.tell() / size) if size else 0)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise InputError(
                "The archive {path} is damaged or cut short.", path=path.name
            ) from None
    return blocks


def decode_lines(blocks: list[bytes], task: Task, encoding: str | None = None) -> Lines:
    """The lines of a text. The blocks are used up, to save memory."""
    if blocks and b"\0" in blocks[0]:  # UTF-16 cannot be cut at a byte
        blocks[:] = [b"".join(blocks)]
    for at, block in enumerate(blocks):
        task.report(at / len(blocks))
        text = _decoded(block, encoding)
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if at == len(blocks) - 1:  # DOS programs end a file with a mark
            text = text.rstrip("\x1a").removesuffix("\n") + "\n"
        blocks[at] = (text if at else text.lstrip("\ufeff")).encode()
    data = b"".join(blocks)
    blocks.clear()
    return Lines.of(data)


def _decoded(block: bytes, encoding: str | None) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(
        block,
        cp_isolation=[encoding] if encoding else ["utf_8", "utf_16", "cp1252"],
        # SMILES and descriptor names look like noise, so go by what decodes, not by how it looks.
        threshold=1e9,
        steps=1,
        chunk_size=1,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        raise AmbiguousFile(
            "The file is neither a workbook nor text in {encodings}. If it is text, give its "
            "encoding with {option}.",
            encodings=encoding or "UTF-8, UTF-16, Windows-1252",
            option=Flag("encoding"),
        )
    return str(match)
