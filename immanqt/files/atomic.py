"""Replace files whole, and several together or not at all.

New content goes to a draft that the system deletes if the process dies. Once all the drafts are
complete, each gets a hidden name beside its file, and is renamed over it.
"""

import errno
import os
import shutil
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from immanqt.core.messages import InputError

PathLike = str | os.PathLike[str]


class Draft:
    """The new content of the file at `path`."""

    def __init__(self, path: PathLike) -> None:
        self.path, self.file = Path(path), Path(os.path.realpath(path))
        self.prefix = f".{zlib.crc32(os.fsencode(os.path.normcase(self.file.name))):08x}."
        self.scratch, self.new, self.old = (
            self.file.parent / f"{self.prefix}{os.urandom(4).hex()}.part" for _ in range(3)
        )
        with explained(self.path):
            if self.file.exists() and not self.file.is_file():
                raise InputError("{path} is a folder or a device, not a file.", path=str(path))
            if self.file.exists() and not os.access(self.file, os.W_OK):
                raise PermissionError
            self.descriptor = _open_temporary(self.scratch)

    @contextmanager
    def stream(self) -> Iterator[BinaryIO]:
        """Where to write the content, which is on the disk when the block ends."""
        with explained(self.path):
            with os.fdopen(self.descriptor, "wb", closefd=False) as stream:
                yield stream
            os.fsync(self.descriptor)

    def give_name(self) -> None:
        """Make the content appear as `new`, with the old file's permissions."""
        try:
            if sys.platform == "linux":  # only with a `src_dir_fd` does `link` follow this link
                os.link(f"/proc/self/fd/{self.descriptor}", self.new, src_dir_fd=self.descriptor)
            else:
                os.link(self.scratch, self.new)
        except OSError:  # the system or the disk cannot link to it
            with explained(self.path), self.new.open("xb") as copy:
                os.lseek(self.descriptor, 0, os.SEEK_SET)
                while block := os.read(self.descriptor, 2**20):
                    copy.write(block)
                copy.flush()
                os.fsync(copy.fileno())
        with suppress(OSError):  # there may be no old file
            shutil.copymode(self.file, self.new)


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of the file, if the block ends without an error."""
    with replacing_all([path]) as (draft,), draft.stream() as stream:
        yield stream


@contextmanager
def replacing_all(paths: Sequence[PathLike]) -> Iterator[list[Draft]]:
    """A draft for each file. If the block ends without an error, all replace theirs or none."""
    drafts: list[Draft] = []
    with ExitStack() as cleanup:
        with ExitStack() as descriptors:
            for draft in map(Draft, paths):
                descriptors.callback(os.close, draft.descriptor)
                cleanup.callback(_remove, draft.new)
                if any(draft.file == other.file for other in drafts):
                    raise InputError(
                        "Two outputs are named {name}. Choose another name.", name=draft.path.name
                    )
                drafts.append(draft)
            yield drafts
            for draft in drafts:
                draft.give_name()
        _swap(drafts)
    for draft in drafts:
        _sync_folder(draft.file.parent)
        with suppress(OSError):  # the old file, and whatever a killed write of this file left
            for leftover in list(draft.file.parent.glob(f"{draft.prefix}*.part")):
                _remove(leftover)


def _open_temporary(scratch: Path) -> int:
    """A file that goes with its descriptor. Only on Windows is it seen meanwhile, as `scratch`.

    `tempfile` will not do: its files cannot be linked to on Linux, and on Windows it tries
    billions of names in a folder that it may not write to.
    """
    create = os.O_RDWR | os.O_CREAT | os.O_EXCL
    if sys.platform == "win32":
        return os.open(scratch, create | os.O_BINARY | os.O_TEMPORARY)
    if sys.platform == "linux":
        with suppress(OSError):  # not on every file system
            return os.open(scratch.parent, os.O_RDWR | os.O_TMPFILE, 0o666)
    descriptor = os.open(scratch, create, 0o666)
    scratch.unlink()
    return descriptor


def _swap(drafts: list[Draft]) -> None:
    """Rename the drafts over their files, and undo the renames if one fails.

    Of several files, all the old ones step aside first, so that not even a kill mixes old and new.
    """
    moves = [(d.path, d.file, d.old) for d in drafts if len(drafts) > 1 and d.file.is_file()]
    moves += [(d.path, d.new, d.file) for d in drafts]
    with ExitStack() as undo:
        for path, source, destination in moves:
            with explained(path):
                source.replace(destination)
            undo.callback(_move_back, destination, source)
        undo.pop_all()


def _move_back(source: Path, destination: Path) -> None:
    with suppress(OSError):
        source.replace(destination)


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def explained(file: Path) -> Iterator[None]:
    """What the system refuses in writing this file becomes a sentence."""
    try:
        yield
    except OSError as error:
        raise _refusal(error, str(file)) from None


def _refusal(error: OSError, path: str) -> InputError:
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
