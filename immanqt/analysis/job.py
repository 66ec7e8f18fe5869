"""What all jobs share: the settings about data, the shape of a result, and the job's record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from immanqt.charts.chart import Chart
from immanqt.core.arrays import Ints
from immanqt.core.dataset import Dataset, Origin
from immanqt.core.measures.measure import Measure
from immanqt.core.messages import InputError, Message
from immanqt.core.settings import Settings, option
from immanqt.core.table import Table
from immanqt.core.task import Task
from immanqt.files.frames import to_frame

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, kw_only=True)
class DataSettings(Settings):
    """How any job treats the target and missing values."""

    classes: str = option(
        "", 'cut a numeric target into classes: 3, q2, ">=6" or raw (default: q3)', "RULE"
    )
    missing: str = option(
        "keep", "keep, mean, median, mode, a number, drop-rows or drop-features", "RULE"
    )
    max_missing: float = option(
        50.0, "set aside features with more missing than this", "PERCENT", least=0, most=100
    )
    groups: str = option(
        "auto",
        "with several files, what the classes are (auto: the target if --target names it)",
        choices=("auto", "datasets", "target"),
    )


@dataclass(frozen=True)
class ChartOffer:
    """A chart that a result can draw. `make` takes the chosen row of the result's table."""

    title: Message
    make: Callable[[int], Chart]
    of_row: bool = False  # whether it shows that row alone


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Result:
    """What a job found, with the datasets and settings that it came from."""

    datasets: tuple[Dataset, ...]
    settings: DataSettings
    notices: tuple[Message, ...] = ()

    job: ClassVar[str]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {' '.join(map(str, self.headline()))}>"

    @cached_property
    def table(self) -> Table:
        """The table that is shown."""
        return self._table()

    def tabulated(self) -> Self:
        """The result with its tables built, so that showing them is quick."""
        self.table  # noqa: B018 - cached
        self.more_tables()
        return self

    def _table(self) -> Table:
        raise NotImplementedError

    @property
    def features(self) -> list[str]:
        """The names of the chosen features, in order."""
        return list(self.table.columns["feature"])

    def output_table(self) -> Table:
        """The table that the command prints."""
        return self.table

    def row_table(self, row: int) -> Table | None:
        """Details of one row of the table."""
        return None

    def to_frame(self) -> "DataFrame":
        """What the command prints, as a pandas DataFrame."""
        return to_frame(self.output_table())

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints, for jobs that offer it."""
        raise NotImplementedError

    def headline(self) -> list[Message]:
        """The finding, in a sentence or a few."""
        return []

    def measures(self) -> list[Measure]:
        """The measures that a report defines."""
        return []

    def method(self) -> list[Message]:
        """How the result was reached, where measures alone do not tell."""
        return []

    def more_tables(self) -> dict[str, Table]:
        """Further tables, by title."""
        return {}

    def score_columns(self) -> list[str]:
        """The columns of the table that are drawn with bars, the leading one first."""
        return []

    def row_levels(self) -> Ints | None:
        """Each table row's contribution level, where there are levels."""
        return None

    def section(self, row: int) -> int:
        """Which part of the result a table row belongs to. Charts show one part at a time."""
        return 0

    def charts(self) -> dict[str, ChartOffer]:
        return {}

    def reduced(self) -> Dataset:
        """The labels, the chosen features and the target, for jobs that offer it."""
        raise NotImplementedError

    def applied_to(self, data: Dataset) -> Dataset:
        """Other rows with the same columns, reduced in the same way."""
        return data.keep_features([data.column(name) for name in self.features])

    def rearranged(self, settings: DataSettings) -> Self | None:
        """The result under other settings, if that takes no new computation."""
        return self if settings == self.settings else None

    def _reduce(self, data: Dataset, features: Sequence[str]) -> Dataset:
        if not features:
            raise InputError("No feature is chosen, so there is no reduced dataset.")
        return replace(
            data.keep_features([data.column(name) for name in features]),
            name=f"{data.name} ({self.job} {len(features)})",
            notices=(),
            origin=Origin(self.settings, parents=self.datasets),
        )


@dataclass(frozen=True)
class Job:
    """A job as the command line, the window and projects know it."""

    name: str
    title: str
    help: str
    settings: type[DataSettings]
    run: Callable[[Sequence[Dataset], Any, Task], Result]
    outputs: tuple[str, ...]  # of "table", "json", "chart", "reduced" and "cuts"
