"""The parts that a dataset is split into: training and test sets, or its classes."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from immanqt.analysis.recipe import DataSettings
from immanqt.core.arrays import Floats, Ints, Mask, group_sums
from immanqt.core.classes import classes_of, is_continuous
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Flag, InputError, listed
from immanqt.core.models.inputs import Scaling
from immanqt.core.settings import option
from immanqt.core.study import subjects_of
from immanqt.core.task import Task
from immanqt.core.validation.designed import kennard_stone, sorted_sample
from immanqt.core.validation.splitters import stratified_sample, subject_strata
from immanqt.files.inference.names import marks_training

USUAL_SHARE = 0.25
_MOST_PARTS = 5
_TEST = re.compile(r"te|ts|prueba|ext|hold|pred", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class SplitSettings(DataSettings):
    split: float | None = option(
        None, "hold out this share as a test set", "SHARE", least=0, most=1
    )
    split_method: str = option(
        "random",
        "how the test rows are chosen; sorted is by the activity",
        choices=("random", "kennard-stone", "sorted"),
    )
    split_by: str = option("", "split by a column of train and test marks", "NAME")
    seed: int = option(0, "the seed of the split", "N", least=0)
    split_by_class: bool = option(False, "make one dataset for each class")

    def parts(self, data: Dataset, task: Task) -> dict[str, Mask]:
        """The rows of each part, by its name. Without a split there is one, named ""."""
        by_share = self.split is not None or self.split_method != "random"
        ways = {"split": by_share, "split_by": self.split_by, "split_by_class": self.split_by_class}
        if len(asked := [Flag(name) for name, way in ways.items() if way]) > 1:
            raise InputError(
                "Give either {option} or {other}, not both.", option=asked[0], other=asked[1]
            )
        if self.split_by_class:
            classes = classes_of(data, self.classes)
            return {name: classes.codes == code for code, name in enumerate(classes.names)}
        if self.split_by:
            return _marked(data, self.split_by)
        if not by_share:
            return {"": np.ones(data.rows, bool)}
        test = self._test_rows(data, USUAL_SHARE if self.split is None else self.split, task)
        if test.all() or not test.any():
            raise InputError("That share would leave the training set or the test set empty.")
        return {"train": ~test, "test": test}

    def _test_rows(self, data: Dataset, share: float, task: Task) -> Mask:
        strata: Ints = np.zeros(data.rows, np.intp)
        # Without classes to keep in proportion, as in a file of actives alone, any rows will do.
        with suppress(*([] if self.classes else [InputError])):
            strata = classes_of(data, self.classes).codes
        subjects = subjects_of(data)
        if self.split_method == "random":
            return stratified_sample(strata, share, np.random.default_rng(self.seed), subjects)
        subjects = np.arange(data.rows) if subjects is None else subjects
        if self.split_method == "sorted":
            activities = _means(_activities(data), subjects)[0]
            test, known = np.zeros(len(activities), bool), ~np.isnan(activities)
            test[known] = sorted_sample(activities[known], share)
            return test[subjects]
        points = _means(Scaling.fit(data, data.features).apply(data).values, subjects)
        strata = subject_strata(strata * (not is_continuous(data, "")), subjects)
        test = np.zeros(len(strata), bool)
        for stratum, part in task.each(np.unique(strata).tolist()):
            test[strata == stratum] = kennard_stone(points[:, strata == stratum], share, part)
        return test[subjects]


def _means(values: Floats, subjects: Ints) -> Floats:
    return group_sums(values, subjects) / np.bincount(subjects)


def _activities(data: Dataset) -> Floats:
    if data.target is None or data.target in data.categories:
        raise InputError("A split by sorted activity needs a numeric target.")
    return data.values[[data.target]]


def marking_columns(data: Dataset) -> tuple[list[str], list[str]]:
    """The columns that say which rows are for training, and others that have as few values."""
    marked: list[str] = []
    others: list[str] = []
    for at in list(dict.fromkeys([*data.labels.tolist(), *data.categories]))[:200]:
        values = np.unique(data.values[at][~np.isnan(data.values[at])])
        if at != data.target and 2 <= len(values) <= _MOST_PARTS:
            says = any(map(marks_training, data.categories.get(at, ())))
            (marked if says else others).append(data.names[at])
    return marked, others


def _marked(data: Dataset, name: str) -> dict[str, Mask]:
    """The training set is the part so named, or else the largest. A third part keeps its name."""
    cells = np.array([cell.strip().casefold() for cell in data.cell_texts(data.column(name))])
    marks = list(filter(None, dict.fromkeys(cells.tolist())))
    if not 2 <= len(marks) <= _MOST_PARTS:
        raise InputError(
            "{name} must mark from two to {most} sets, but it holds {values}.",
            name=name,
            most=_MOST_PARTS,
            values=listed(marks),
        )
    unnamed = [mark for mark in marks if not _TEST.match(mark)] or marks
    training = list(filter(marks_training, marks)) or [max(unnamed, key=cells.tolist().count)]
    others = sorted(
        set(marks) - set(training),
        key=lambda mark: (mark[:4] != "test", not _TEST.match(mark), mark),
    )
    if not others:
        raise InputError("That would leave the test set empty.")
    parts = {"train": np.isin(cells, training), "test": cells == others[0]}
    return {**parts, **{f"{name} {mark}": cells == mark for mark in others[1:]}}
