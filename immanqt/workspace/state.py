"""One piece of work at one moment: the open datasets, the settings of each job, and the results."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from immanqt.analysis.export import refuse_inputs
from immanqt.analysis.history import test_sets
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import Result
from immanqt.analysis.targets import as_read
from immanqt.core.dataset import Dataset
from immanqt.core.settings import fields_of
from immanqt.core.stored import stored

_HABITS = ("measures", "bins", "by", "combine", "level_rule", "svd_scale", "smoothing", "method")


@stored("state", "datasets ticked test common settings results runs")
@dataclass(frozen=True)
class State:
    """Datasets have names of their own, and keep them when their roles change."""

    datasets: tuple[Dataset, ...] = ()
    ticked: tuple[Dataset, ...] = ()  # what the jobs run on
    test: Dataset | None = None  # the external test set, which is not ticked
    common: DataSettings = field(default_factory=DataSettings)
    settings: Mapping[str, DataSettings] = field(default_factory=dict)
    results: Mapping[str, Result] = field(default_factory=dict)  # those on show
    runs: tuple[Result, ...] = ()  # those and the earlier ones, oldest first

    def named(self, name: str) -> Dataset | None:
        return next((data for data in self.datasets if data.name == name), None)

    @property
    def cuts_target(self) -> bool:
        """Whether the ticked datasets have a numeric target that gives their classes."""
        pooled = len(self.ticked) < 2 or self.common.groups == "target"
        return pooled and any(
            d.target is not None and d.target not in d.categories for d in self.ticked
        )

    def settings_of(self, job: str) -> DataSettings:
        """A job's own settings, with the common ones that apply to the ticked datasets."""
        common = self.common if self.cuts_target else replace(self.common, classes="")
        return replace(self.settings.get(job) or JOBS[job].settings(), **vars(common))

    def with_copies_of_runs(self) -> "State":
        """Where a tab still names the file that its result was made from, that run's copy."""
        settings = dict(self.settings)
        for job in settings.keys() & self.results.keys():
            used = self.results[job].settings.files().items()
            same: dict[str, Any] = {
                k: path for k, path in used if getattr(settings[job], k) == path
            }
            settings[job] = replace(settings[job], **same)
        return replace(self, settings=settings)

    def results_from(self, data: Dataset) -> list[Result]:
        """The runs that came from this dataset, whatever its roles then were."""
        runs = dict.fromkeys([*self.runs, *self.results.values()])
        return [run for run in runs if any(old.name == data.name for old in run.datasets)]

    def parent_of(self, data: Dataset) -> Dataset | None:
        """The nearest open dataset that it was made from, whatever its name and roles now."""
        earlier = self.datasets[: self.datasets.index(data)]
        by_origin = {as_read(other)[0].origin: other for other in earlier}
        old = as_read(data)[0]
        while old.origin and old.origin.parents:
            old = as_read(old.origin.parents[0])[0]
            if found := (old.origin and by_origin.get(old.origin)) or self.named(old.name):
                return found if found in earlier else None
        return None

    def test_sets_of(self, result: Result) -> list[Dataset]:
        """Those that were split off from the result's data, or that validated it."""
        training = result.settings.training_sets(result.datasets)
        found = test_sets(training, self.datasets)
        history = {old for data in training for old in data.ancestry()}
        for other in self.results.values():
            own = other.settings.training_sets(other.datasets)
            if history.issuperset(own):
                found += other.datasets[len(own) :]
        return list({data.name: data for data in reversed(found)}.values())

    def refuse_inputs(self, path: Path) -> None:
        """Never write over a file that any of this work was read from."""
        results = [*self.runs, *self.results.values()]
        datasets = [*self.datasets, *(data for result in results for data in result.datasets)]
        refuse_inputs(path, datasets, *self.settings.values(), *(r.settings for r in results))

    def habits(self) -> str:
        """As JSON, the settings that are worth having again on other data. Defaults are not."""
        return json.dumps(
            {
                job: {
                    option.name: value
                    for option in fields_of(type(settings))
                    if option.name in _HABITS
                    and (value := getattr(settings, option.name)) != option.default
                }
                for job, settings in self.settings.items()
            }
        )

    @staticmethod
    def with_habits(habits: str) -> "State":
        """No work yet. Habits that another version wrote and we cannot read are dropped."""
        try:
            settings = {job: JOBS[job].settings(**kept) for job, kept in json.loads(habits).items()}
        except (KeyError, TypeError, ValueError):
            settings = {}
        return State(settings=settings)
