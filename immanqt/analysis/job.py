"""A job as the command line, the window and projects know it."""

import enum
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import Result
from immanqt.analysis.side_files import with_copies
from immanqt.core.dataset import Dataset
from immanqt.core.settings import Settings
from immanqt.core.task import SILENT, Task


class Gives(enum.Flag):
    """What a job's result has, beside its table and charts."""

    NOTHING = 0
    JSON = enum.auto()
    REDUCED = enum.auto()  # a dataset, and so a step that applies to other rows
    PRINTS_DATASET = enum.auto()  # its command prints that dataset in place of the table
    CUTS = enum.auto()
    CURVES = enum.auto()  # a table of its graph's points
    MARKS = enum.auto()  # a list of features can be marked in it
    PREDICTOR = enum.auto()  # a model, which can be saved and predicts other rows
    TEST_SCORE = enum.auto()  # it takes an external test set


@dataclass(frozen=True)
class Job:
    """`lean` are the settings that turn off what only comments on a result, for use in folds.

    `follows` gives the settings that the job takes over from another job's result, and
    `leads_to` the jobs that are its natural next steps.
    """

    name: str
    title: str
    help: str
    settings: type[DataSettings]
    compute: Callable[[Sequence[Dataset], Any, Task], Result]
    gives: Gives = Gives.NOTHING
    lean: Mapping[str, Any] = field(default_factory=dict)
    leads_to: tuple[str, ...] = ()
    follows: Callable[[Result], Mapping[str, Any] | None] = lambda _: None

    def begin(self, datasets: Sequence[Dataset], settings: DataSettings, task: Task) -> Result:
        """A result that is fit to show, though its slowest part may be still to come."""
        settings, notices = with_copies(settings)
        result = self.compute(datasets, settings, task)
        return replace(result, notices=(*result.notices, *notices)) if notices else result

    def run(
        self, datasets: Sequence[Dataset], settings: DataSettings, task: Task = SILENT
    ) -> Result:
        return self.begin(datasets, settings, task).completed(task)


JOBS: dict[str, Job] = {}  # filled by `analysis.jobs`, so that one job can repeat another


def is_job(settings: Settings) -> bool:
    return any(type(settings) is job.settings for job in JOBS.values())


def job_of(settings: Settings) -> Job:
    return next(job for job in JOBS.values() if type(settings) is job.settings)


def run_lean(datasets: Sequence[Dataset], settings: DataSettings, task: Task) -> Result:
    """Only as much of a job as it takes to fit its step."""
    job = job_of(settings)
    return job.compute(datasets, replace(settings, **job.lean), task)
