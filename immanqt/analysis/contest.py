"""Several ways of doing one job, set side by side and judged by the rules that they lead to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np

from immanqt.analysis.headings import heading
from immanqt.analysis.jobs.model.settings import ModelSettings
from immanqt.analysis.jobs.model.trial import Trial
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import ChartOffer, Result
from immanqt.charts.bars import Bars
from immanqt.charts.chart import Chart
from immanqt.core.arrays import Floats
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message
from immanqt.core.settings import fields_of
from immanqt.core.table import Table, texts
from immanqt.core.task import Task

_COUNTS = ("intervals", "rules", "length")


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Contest(Result):
    """A row of `figures` for each of the `entrants`, on the dataset of that place in `sources`."""

    sources: tuple[str, ...]
    entrants: tuple[str, ...]
    figures: Floats

    keys: ClassVar[tuple[str, ...]]  # of the entrants, and then of each figure

    @classmethod
    def among(
        cls,
        entrants: Sequence[str],
        judge: Callable[[Sequence[Dataset], str, Task], tuple[Result, list[float]]],
        datasets: Sequence[Dataset],
        settings: DataSettings,
        task: Task,
    ) -> Self:
        """On each dataset alone, unless the datasets are the classes."""
        whole = settings.groups == "datasets" or any(data.target is None for data in datasets)
        parts = [datasets] if whole else [[data] for data in datasets]
        runs = [(own, entrant) for own in parts for entrant in entrants]
        judged = [judge(own, entrant, part) for (own, entrant), part in task.each(runs)]
        notices = {str(notice): notice for result, _row in judged for notice in result.notices}
        return cls(
            datasets=tuple(datasets),
            settings=settings,
            notices=tuple(notices.values()),
            sources=tuple(own[0].name for own, _entrant in runs),
            entrants=tuple(entrant for _own, entrant in runs),
            figures=np.array([row for _result, row in judged], float),
        )

    @property
    def features(self) -> list[str]:
        return []

    @property
    def reduces(self) -> bool:
        return False

    @property
    def best(self) -> int:
        """The row of the greatest accuracy."""
        return int(np.nan_to_num(self.table.columns["accuracy"]).argmax())

    def reduced(self) -> Dataset:
        raise InputError("A comparison makes no dataset. Run one of its rows alone.")

    def _table(self) -> Table:
        first = {"dataset": texts(self.sources)} if len(set(self.sources)) > 1 else {}
        figures = {
            key: column.astype(int) if key in _COUNTS else column
            for key, column in zip(self.keys[1:], self.figures.T, strict=True)
        }
        return Table({**first, self.keys[0]: texts(self.entrants), **figures})

    def score_columns(self) -> list[str]:
        return ["accuracy"]

    def to_json(self) -> dict[str, Any]:
        return {"comparison": self.table.records()}

    def headline(self) -> list[Message]:
        return [
            Message(
                "The accuracy is that of if-then rules in cross-validation, with all the work "
                "done again in each fold. Differences of a few rows are luck."
            )
        ]

    def charts(self) -> dict[str, ChartOffer]:
        keys = sorted(self.keys[1:], key=lambda key: key != "accuracy")
        return {key: ChartOffer(Message(heading(key)), partial(self._bars, key)) for key in keys}

    def _bars(self, key: str, _row: int) -> Chart:
        pairs, several = zip(self.sources, self.entrants, strict=True), len(set(self.sources)) > 1
        names = [f"{source}: {name}" if several else name for source, name in pairs]
        return Bars(names, self.table.columns[key], np.arange(len(names)), x_label=heading(key))


def rule_trial(datasets: Sequence[Dataset], like: DataSettings, bins: str, task: Task) -> Trial:
    common = {field.name: getattr(like, field.name) for field in fields_of(DataSettings)}
    return Trial.of(datasets, ModelSettings(**common, learner="rules", bins=bins), task)


def accuracy_of(trial: Trial, task: Task) -> float:
    guesses = trial.cross_validated(task)[0]
    return float(np.mean(guesses.argmax(axis=1) == trial.rows.classes.codes))
