"""One piece of work: the open datasets, the settings of each job, and their results."""

import json
from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import ClassVar

from immanqt.analysis.job import DataSettings, Result
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.targets import source_of
from immanqt.core.dataset import Dataset, unique_names

_HABITS = ("measures", "bins", "by", "combine", "level_rule", "svd_scale", "smoothing", "method")


@dataclass
class Workspace:
    datasets: list[Dataset] = field(default_factory=list)
    ticked: list[Dataset] = field(default_factory=list)  # what the jobs run on
    common: DataSettings = field(default_factory=DataSettings)
    settings: dict[str, DataSettings] = field(default_factory=dict)
    results: dict[str, Result] = field(default_factory=dict)
    path: Path | None = None  # the project file
    saved: object = None  # the snapshot of what that file holds

    STORED: ClassVar = ("datasets", "ticked", "common", "settings", "results")

    def snapshot(self) -> object:
        results = {job: (r.datasets, r.settings) for job, r in self.results.items()}
        return tuple(self.datasets), tuple(self.ticked), dict(self.settings), results

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose more than opening the files again brings back."""
        made_here = any(source_of(data) is None for data in self.datasets)
        return bool(self.results or made_here or self.path) and self.snapshot() != self.saved

    def copy(self) -> "Workspace":
        """One that later edits leave alone."""
        return replace(self, **{name: copy(getattr(self, name)) for name in self.STORED})

    def habits(self) -> str:
        """As JSON, the settings that are worth having again on other data."""
        return json.dumps(
            {
                job: {name: value for name, value in asdict(settings).items() if name in _HABITS}
                for job, settings in self.settings.items()
            }
        )

    @staticmethod
    def with_habits(habits: str) -> "Workspace":
        """An empty workspace. Habits that another version wrote and we cannot read are dropped."""
        try:
            settings = {job: JOBS[job].settings(**kept) for job, kept in json.loads(habits).items()}
        except (KeyError, TypeError, ValueError):
            settings = {}
        return Workspace(settings=settings)

    def add(self, datasets: Sequence[Dataset]) -> list[Dataset]:
        """Add datasets under names of their own, and tick them alone."""
        names = unique_names([data.name for data in (*self.datasets, *datasets)])
        self.ticked = [
            data if data.name == name else replace(data, name=name)
            for data, name in zip(datasets, names[len(self.datasets) :], strict=True)
        ]
        self.datasets += self.ticked
        return self.ticked

    def tick(self, chosen: Sequence[Dataset]) -> None:
        self.ticked = [data for data in self.datasets if data in chosen]

    def swap(self, old: Dataset, new: Dataset) -> None:
        self.datasets = [new if data is old else data for data in self.datasets]
        self.ticked = [new if data is old else data for data in self.ticked]

    def remove(self, data: Dataset) -> None:
        """Close a dataset, with the results that came from it."""
        self.datasets.remove(data)
        self.tick(self.ticked)
        self.ticked = self.ticked or self.datasets[-1:]
        self.results = {job: r for job, r in self.results.items() if data not in r.datasets}
