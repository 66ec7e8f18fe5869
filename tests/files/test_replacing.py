"""No failure, cancel or kill leaves half a file, a stray file, or new files beside old ones."""

import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError
from immanqt.core.task import Cancelled, Task
from immanqt.files.atomic import replacing
from immanqt.files.writing import write_datasets

DATA = Dataset("d", ("a", "b"), np.array([[1.0, 2], [3, 4]]), np.zeros(2, int))
NEW = "a,b\n1,3\n2,4\n"
OLD = {"train.csv": "old train", "test.csv": "old test"}

# Writes both files, and waits to be killed at a given call of `progress` or `os.replace`.
CHILD = """
import os, sys
from pathlib import Path
import numpy as np
from immanqt.core.dataset import Dataset
from immanqt.core.task import Task
from immanqt.files.writing import write_datasets

folder, where, calls, *names = sys.argv[1:]
left = list(range(int(calls)))

def pausing(function):
    def call(*arguments):
        if not left.pop():
            print("paused", flush=True)
            input()
        return function(*arguments)
    return call

task = Task(pausing(lambda *_: None)) if where == "progress" else Task()
if where == "rename":
    os.replace = pausing(os.replace)
data = Dataset("d", ("a", "b"), np.ones((2, 15_000)), np.zeros(2, int))
write_datasets({Path(folder, name): {"d": data} for name in names}, task=task)
"""


@pytest.fixture(params=["hard links", "no hard links"])
def folder(request, tmp_path, monkeypatch):
    """A folder with the old files, on either kind of disk."""

    def unsupported(*_, **__):
        raise OSError(errno.EPERM, "not supported")

    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", unsupported)
    for name, text in OLD.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def listing(folder):
    return {path.name: path.is_file() and path.read_text() for path in folder.iterdir()}


def write(folder, names=tuple(OLD), **how):
    write_datasets({folder / name: {"d": DATA} for name in names}, **how)


def kill_writer(folder, where, calls, names=tuple(OLD)):
    command = [sys.executable, "-c", CHILD, str(folder), where, str(calls), *names]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, **pipes) as child:
        assert child.stdout.readline() == "paused\n"
        child.kill()
        child.wait()


def test_all_the_files_are_written(folder):
    write(folder, [*OLD, "more.csv"])
    assert listing(folder) == dict.fromkeys([*OLD, "more.csv"], NEW)


@pytest.mark.parametrize("calls", [2, 5])
def test_a_kill_while_writing_leaves_no_trace(folder, calls):
    kill_writer(folder, "progress", calls)
    assert listing(folder) == OLD


def test_a_kill_at_the_rename_leaves_the_old_file_and_the_next_write_tidies(folder):
    kill_writer(folder, "rename", 1, ["test.csv"])
    assert listing(folder).items() > OLD.items()
    write(folder, ["train.csv"])
    assert len(listing(folder)) == 3  # what is left of one file is no business of another
    write(folder, ["test.csv"])
    assert listing(folder) == dict.fromkeys(OLD, NEW)


@pytest.mark.parametrize("calls", [1, 2, 3, 4])
def test_a_kill_between_renames_never_leaves_new_beside_old(folder, calls):
    kill_writer(folder, "rename", calls)
    left = listing(folder)
    assert len({left[name] == OLD[name] for name in OLD if name in left}) <= 1
    assert set(OLD.values()) <= set(left.values())
    write(folder)
    assert listing(folder) == dict.fromkeys(OLD, NEW)


def test_the_content_is_synced_before_the_rename_and_the_folder_after(folder, monkeypatch):
    events, replace = [], os.replace

    def fsync(descriptor):
        status = os.fstat(descriptor)
        events.append("folder" if stat.S_ISDIR(status.st_mode) else (status.st_ino, status.st_size))

    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr(os, "replace", lambda *paths: (events.append("rename"), replace(*paths)))
    with replacing(folder / "test.csv") as stream:
        stream.write(b"new")
    expected = [((folder / "test.csv").stat().st_ino, 3), "rename"]
    expected += [] if sys.platform == "win32" else ["folder"]
    assert events[-len(expected) :] == expected


@pytest.mark.parametrize("error", [PermissionError, KeyboardInterrupt])
@pytest.mark.parametrize("failing", range(5))
def test_a_failed_rename_undoes_the_others(folder, monkeypatch, failing, error):
    calls, replace = iter(range(99)), os.replace

    def locked(*paths):
        if next(calls) == failing:
            raise error
        replace(*paths)

    monkeypatch.setattr(os, "replace", locked)
    with pytest.raises(InputError if error is PermissionError else error):
        write(folder, ["more.csv", *OLD])
    assert listing(folder) == OLD


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file is not locked")
@pytest.mark.parametrize("names", [["test.csv"], list(OLD)])
def test_a_file_open_in_another_program(folder, names):
    with (folder / "test.csv").open(), pytest.raises(InputError, match=r"test\.csv.*another"):
        write(folder, names)
    assert listing(folder) == OLD


@pytest.mark.parametrize("beforehand", [True, False])
def test_a_folder_in_the_way(folder, beforehand):
    def make(share, _=None):
        if share > 0.6:
            (folder / "more.csv").mkdir(exist_ok=True)

    make(beforehand)
    with pytest.raises(InputError, match=r"more\.csv"):
        write(folder, ["train.csv", "more.csv", "test.csv"], task=Task(make))
    assert listing(folder) == {**OLD, "more.csv": False}


def test_a_cancel_in_the_last_file(folder):
    task = Task(lambda share, _: share >= 0.5 and task.stop.set())
    with pytest.raises(Cancelled):
        write(folder, task=task)
    assert listing(folder) == OLD


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("absent/a.csv", "does not exist"),
        ("a.doc", "must end in"),
        ("x/../test.csv", "Two outputs"),
    ],
)
def test_one_bad_name_stops_all(folder, name, message):
    with pytest.raises(InputError, match=message):
        write(folder, [*OLD, name])
    assert listing(folder) == OLD


@pytest.mark.skipif(sys.platform == "win32", reason="a symbolic link takes a privilege")
def test_a_symbolic_link_is_written_through(folder):
    (folder / "link.csv").symlink_to("test.csv")
    write(folder, ["link.csv"])
    assert (folder / "link.csv").is_symlink()
    assert listing(folder) == {**OLD, "link.csv": NEW, "test.csv": NEW}
