"""New rows, read as the training rows were."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from immanqt.analysis.sources import as_dataset
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError
from immanqt.core.task import SILENT, Task
from immanqt.files.options import DEFAULTS, AmbiguousFile, ReadOptions
from immanqt.files.reading import read


def as_new_rows(data: Any, y: Any, training: Dataset, *, predicting: bool = False) -> Dataset:
    """What a program holds. An array's columns have no names, so it must have them all."""
    if isinstance(data, str | os.PathLike):
        return as_dataset(read_like(Path(data), training, predicting=predicting), y)
    new, source = as_dataset(data, y), next(training.ancestry())
    named = isinstance(data, Dataset) or hasattr(data, "columns")
    given = len(source.features)
    if not named and len(new.features) != given:
        raise _unmatched(new.name, len(new.features), source.name, given)
    return new


def _unmatched(name: str, found: int, dataset: str, count: int) -> InputError:
    return InputError(
        "{name} has no header, and {found:,} columns where {dataset} has {count:,}, so they "
        "cannot be matched.",
        name=name,
        found=found,
        dataset=dataset,
        count=count,
    )


def read_like(
    path: Path, training: Dataset, task: Task = SILENT, *, predicting: bool = False
) -> Dataset:
    """The new file need not have the target, the subject, the batch or the same sheet."""
    source = next(training.ancestry())
    first = source.origin and source.origin.step
    options = replace(first, labels=None) if isinstance(first, ReadOptions) else DEFAULTS
    options = replace(options, subject=None) if options.subject == "similar" else options
    if predicting:
        options = replace(options, censored=options.censored or "missing", drop_damaged=False)
    new = _sharing_features(path, options, source, task)
    last_is_target = source.target == len(source.names) - 1
    counts = len(source.names), len(source.names) - last_is_target
    if _headerless(new) and len(new.names) not in counts and not (first and first.files()):
        raise _unmatched(path.name, len(new.names), source.name, len(source.names))
    return new


def _sharing_features(path: Path, options: ReadOptions, source: Dataset, task: Task) -> Dataset:
    """A file that is laid out otherwise is read without those options, or the other way round."""
    plain = ReadOptions(censored=options.censored, target=options.target)
    ways = (
        options,
        plain,
        replace(plain, features_in_rows=True),
        replace(plain, samples_in_rows=True),
    )
    outcomes: list[Dataset | InputError] = []
    for way in dict.fromkeys(ways):
        try:
            if _share_features(new := _read(path, way, task), source):
                return new
            outcomes.append(new)
        except InputError as error:
            outcomes.append(error)
    if isinstance(outcomes[0], InputError):
        raise outcomes[0]
    return outcomes[0]


def _read(path: Path, options: ReadOptions, task: Task) -> Dataset:
    try:
        return read(path, options, task)
    except AmbiguousFile as error:
        unfit: dict[str, Any] = dict.fromkeys(
            {"target", "subject", "batch", "sheet"} & set(error.message.options)
        )
        if replace(options, **unfit) == options:
            raise
        return _read(path, replace(options, **unfit), task)


def _share_features(one: Dataset, other: Dataset) -> bool:
    return not set(one.names).isdisjoint(other.names_of(other.features))


def _headerless(data: Dataset) -> bool:
    told = data.origin and isinstance(data.origin.step, ReadOptions) and data.origin.step.no_header
    return bool(told) or any("header_row" in notice.options for notice in data.notices)
