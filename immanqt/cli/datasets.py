"""The datasets that a command reads and writes: in tables, or in projects, which keep history."""

from collections.abc import Sequence
from pathlib import Path

from immanqt.analysis import export
from immanqt.analysis.carrying import carried
from immanqt.analysis.result import Result
from immanqt.analysis.targets import with_target
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Flag, InputError
from immanqt.core.task import Task
from immanqt.files.options import ReadOptions
from immanqt.files.reading import read
from immanqt.files.writing import check_writable
from immanqt.workspace.project import is_project, load_project, save_as_projects


def read_datasets(path: Path, options: ReadOptions, task: Task) -> list[Dataset]:
    """A table, or the ticked datasets of a project."""
    if not is_project(path):
        return [read(path, options, task)]
    if options != ReadOptions(target=options.target):
        raise InputError(
            "{name} is a project, so {option} is its only reading option.",
            name=path.name,
            option=Flag("target"),
        )
    if not (ticked := load_project(path, task).ticked):
        raise InputError("No dataset is ticked in {name}.", name=path.name)
    if options.target is None:
        return list(ticked)
    return [with_target(data, _target(data, options.target)) for data in ticked]


def _target(data: Dataset, name: str) -> str:
    words = {"none": "", "first": data.names[0], "last": data.names[-1]}
    return name if name in data.positions else words.get(name, name)


def check_name(path: Path) -> None:
    if not is_project(path):
        check_writable(path, kind="dataset")


def save_parts(parts: Sequence[Dataset], path: Path, task: Task) -> list[Path]:
    if not is_project(path):
        return export.save_parts(parts, path, task)
    return save_as_projects(parts, export.part_paths(parts, path), task)


def save_reduced(result: Result, others: Sequence[Dataset], path: Path, task: Task) -> list[Path]:
    if not is_project(path):
        return export.save_reduced(result, others, path, task)
    reduced = result.reduced()
    datasets = [reduced, *(carried(other, reduced) for other in others)]
    return save_as_projects(datasets, export.reduced_paths(others, path), task)
