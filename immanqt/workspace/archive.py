"""Records as a zip file of JSON and arrays, without pickle: a project, or a saved model."""

import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO, Any, Generic, TypeVar

import numpy as np

import immanqt
from immanqt.core.messages import InputError, Message
from immanqt.core.task import Task
from immanqt.files.atomic import replacing
from immanqt.files.source import opened
from immanqt.workspace.migrations import migrated
from immanqt.workspace.schema import Decoder, Encoder, Member

T = TypeVar("T")
Opener = Callable[[str], IO[bytes]]

VERSION = 3  # of the records, and so of a project
INDEX = "project.json"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError, AssertionError),
)


@dataclass(frozen=True)
class Kind(Generic[T]):
    """A kind of file, which holds one `root` record. `damaged` is what to say of a bad one."""

    format: str
    version: int
    root: type[T]
    damaged: str


class _Newer(Exception):
    """The file's format is a later one."""


class Members:
    """Names the arrays and copies of some records. One that it has met before keeps its name."""

    def __init__(self) -> None:
        self.used: dict[str, Member] = {}
        self._names: dict[int, str] = {}
        self._numbers = count()

    def index(self, kind: Kind[T], root: T, **more: object) -> bytes:
        """The content of project.json. Afterwards `used` holds the members that it names."""
        self._names = {id(member): name for name, member in self.used.items()}
        before, self.used = self.used, {}
        encoder = Encoder(self._name_of)
        content = {"format": kind.format, "version": kind.version, "schema": VERSION, **more}
        content |= {
            "program": immanqt.__version__,
            "state": encoder.record(root),
            "records": encoder.records,
        }
        del before  # only now, so that no new member could take an old one's identity
        return json.dumps(content, allow_nan=False).encode()

    def _name_of(self, member: Member) -> str:
        if id(member) not in self._names:
            pattern = "files/{}" if isinstance(member, bytes) else "arrays/{}.npy"
            self._names[id(member)] = pattern.format(next(self._numbers))
        self.used[self._names[id(member)]] = member
        return self._names[id(member)]


def save_archive(kind: Kind[T], root: T, path: Path, task: Task) -> None:
    with replacing(path) as stream:
        write_archive(kind, root, stream, task)


def write_archive(kind: Kind[T], root: T, stream: IO[bytes], task: Task) -> None:
    members = Members()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(INDEX, members.index(kind, root))
        for (name, member), _ in task.each(list(members.used.items())):
            with archive.open(name, "w", force_zip64=True) as inner:
                write_member(member, inner)


def write_member(member: Member, stream: IO[bytes]) -> None:
    if isinstance(member, bytes):
        stream.write(member)
    else:
        np.lib.format.write_array(stream, member, allow_pickle=False)


@contextmanager
def opened_archive(kind: Kind[Any], path: Path) -> Iterator[zipfile.ZipFile]:
    with opened(path) as stream, refusing_damage(kind, path), zipfile.ZipFile(stream) as archive:
        if sum(part.file_size for part in archive.infolist()) > 500 * path.stat().st_size:
            raise ValueError
        yield archive


@contextmanager
def refusing_damage(kind: Kind[Any], path: Path) -> Iterator[None]:
    try:
        yield
    except _Newer:
        raise InputError(
            "{name} was saved by a newer immanqt. Upgrade to open it.", name=path.name
        ) from None
    except _DAMAGE:
        raise InputError(kind.damaged, name=path.name) from None


def read_root(kind: Kind[T], names: Sequence[str], open_member: Opener, task: Task) -> T:
    with open_member(INDEX) as stream:
        index = json.load(stream)
    if index["format"] != kind.format:
        raise ValueError
    schema = index.get("schema", index["version"])
    if index["version"] > kind.version or schema > VERSION:
        raise _Newer
    members: dict[str, Member] = {}
    for name, _ in task.part(0, 0.8, Message("Opening")).each(names):
        if name.startswith(("arrays/", "files/")) and not name.endswith("/"):
            with open_member(name) as stream:
                array = name.endswith(".npy")
                members[name] = (
                    np.lib.format.read_array(stream, allow_pickle=False) if array else stream.read()
                )
    index, finish = migrated(index, members, schema)
    root: T = Decoder(index["records"], members, finish).record(index["state"], kind.root)
    return root
