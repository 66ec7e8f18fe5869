"""A state saved whole: a zip file of JSON and arrays, without pickle."""

import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO

import numpy as np

import immanqt
from immanqt.analysis.info import summary
from immanqt.core.messages import InputError, Message
from immanqt.core.task import SILENT, Task
from immanqt.files.atomic import replacing
from immanqt.files.source import opened
from immanqt.workspace.migrations import migrated
from immanqt.workspace.schema import Decoder, Encoder, Member
from immanqt.workspace.state import State

EXTENSION = ".immanqt"
FORMAT, VERSION = "immanqt project", 3
INDEX = "project.json"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError, AssertionError),
)


class _Newer(Exception):
    """The project's format is a later one."""


class Members:
    """Names the arrays and copies of a state. One that it has met before keeps its name."""

    def __init__(self) -> None:
        self.used: dict[str, Member] = {}
        self._names: dict[int, str] = {}
        self._numbers = count()

    def index(self, state: State, **more: object) -> bytes:
        """The content of project.json. Afterwards `used` holds the members that it names."""
        self._names = {id(member): name for name, member in self.used.items()}
        before, self.used = self.used, {}
        encoder = Encoder(self._name_of)
        content = {"format": FORMAT, "version": VERSION, "program": immanqt.__version__, **more}
        content |= {
            "state": encoder.record(state.with_copies_of_runs()),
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


def is_project(path: Path) -> bool:
    return path.suffix.lower() == EXTENSION


def save_project(state: State, path: Path, task: Task = SILENT) -> None:
    state.refuse_inputs(path)
    members = Members()
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(INDEX, members.index(state))
        for (name, member), _ in task.each(list(members.used.items())):
            with archive.open(name, "w", force_zip64=True) as inner:
                write_member(member, inner)


def write_member(member: Member, stream: IO[bytes]) -> None:
    if isinstance(member, bytes):
        stream.write(member)
    else:
        np.lib.format.write_array(stream, member, allow_pickle=False)


def load_project(path: Path, task: Task = SILENT) -> State:
    with opened(path) as stream, refusing_damage(path), zipfile.ZipFile(stream) as archive:
        if sum(part.file_size for part in archive.infolist()) > 500 * path.stat().st_size:
            raise ValueError
        return read_state(archive.namelist(), archive.open, task)


@contextmanager
def refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except _Newer:
        raise InputError(
            "{name} was saved by a newer immanqt. Upgrade to open it.", name=path.name
        ) from None
    except _DAMAGE:
        raise InputError(
            "{name} is damaged, or is not an immanqt project.", name=path.name
        ) from None


def read_state(names: Sequence[str], open_member: Callable[[str], IO[bytes]], task: Task) -> State:
    with open_member(INDEX) as stream:
        index = json.load(stream)
    if index["format"] != FORMAT:
        raise ValueError
    if index["version"] > VERSION:
        raise _Newer
    members: dict[str, Member] = {}
    for name, _ in task.part(0, 0.8, Message("Opening")).each(names):
        if name.startswith(("arrays/", "files/")) and not name.endswith("/"):
            with open_member(name) as stream:
                array = name.endswith(".npy")
                members[name] = (
                    np.lib.format.read_array(stream, allow_pickle=False) if array else stream.read()
                )
    index, finish = migrated(index, members)
    state: State = Decoder(index["records"], members, finish).record(index["state"], State)
    for data in state.datasets:  # what does not fit together fails now, and not on screen
        summary(data, with_target=True)
    for result in state.results.values():
        result.tabulated().headline()
    return state
