"""A piece of work saved whole."""

from collections.abc import Sequence
from pathlib import Path

from immanqt.analysis.info import summary
from immanqt.core.dataset import Dataset
from immanqt.core.messages import N_
from immanqt.core.task import SILENT, Task
from immanqt.files.atomic import replacing_all
from immanqt.workspace.archive import (
    VERSION,
    Kind,
    Opener,
    opened_archive,
    read_root,
    save_archive,
    write_archive,
)
from immanqt.workspace.state import State

EXTENSION = ".immanqt"
PROJECT = Kind(
    "immanqt project", VERSION, State, N_("{name} is damaged, or is not an immanqt project.")
)


def is_project(path: Path) -> bool:
    return path.suffix.lower() == EXTENSION


def save_project(state: State, path: Path, task: Task = SILENT) -> None:
    state.refuse_inputs(path)
    save_archive(PROJECT, state.with_copies_of_runs(), path, task)


def save_as_projects(datasets: Sequence[Dataset], paths: list[Path], task: Task) -> list[Path]:
    """A project for each dataset, all or none."""
    with replacing_all(paths) as drafts:
        for data, (draft, part) in zip(datasets, task.each(drafts), strict=True):
            with draft.stream() as stream:
                write_archive(PROJECT, State((data,), (data,)), stream, part)
    return paths


def load_project(path: Path, task: Task = SILENT) -> State:
    with opened_archive(PROJECT, path) as archive:
        return read_state(archive.namelist(), archive.open, task)


def read_state(names: Sequence[str], open_member: Opener, task: Task) -> State:
    state = read_root(PROJECT, names, open_member, task)
    for data in state.datasets:  # what does not fit together fails now, and not on screen
        summary(data, with_target=True)
    for result in state.results.values():
        result.tabulated().headline()
    return state
