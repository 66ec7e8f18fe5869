"""The shape of every job's result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from immanqt.analysis.carrying import carried
from immanqt.analysis.inputs import gather
from immanqt.analysis.new_files import as_new_rows
from immanqt.analysis.recipe import DataSettings
from immanqt.charts.chart import Chart
from immanqt.core.arrays import Ints, Mask
from immanqt.core.dataset import Dataset, Fitted, Origin
from immanqt.core.measures.measure import Measure
from immanqt.core.messages import N_, InputError, Message, _
from immanqt.core.steps.selection import Kept
from immanqt.core.table import Table
from immanqt.core.task import Task
from immanqt.files.frames import to_frame

if TYPE_CHECKING:
    from pandas import DataFrame


_MADE_BY = {"rank": N_("rank"), "select": N_("select"), "reduct": N_("reduct")}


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
    table_title: ClassVar[str] = N_("Result")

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

    def first(self, count: int) -> list[str]:
        """The features that it would have chosen if so many had been asked for."""
        return self.features[:count]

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

    def paragraph(self) -> list[Message]:
        """The sentences of a paper's methods section."""
        return []

    def workbook(self) -> dict[str, Table]:
        """The sheets of a workbook, by title, where one table would not be the whole result."""
        return {}

    def facts(self) -> list[tuple[str, str]]:
        """What a workbook says beside the table, under a heading each."""
        return []

    def more_tables(self) -> dict[str, Table]:
        """Further tables, by title."""
        return {}

    def more_row_table(self, title: str, row: int) -> Table | None:
        """Details of one row of a further table."""
        return None

    def score_columns(self) -> list[str]:
        """The columns of the table that are drawn with bars, the leading one first."""
        return []

    def row_levels(self) -> Ints | None:
        """Each table row's contribution level, where there are levels."""
        return None

    def row_faint(self) -> Mask | None:
        """Which table rows are greyed, for lack of evidence."""
        return None

    def section(self, row: int) -> int:
        """Which part of the result a table row belongs to. Charts show one part at a time."""
        return 0

    def charts(self) -> dict[str, ChartOffer]:
        return {}

    def charts_of(self, selected: Sequence[int]) -> dict[str, ChartOffer]:
        """The charts, with some of them showing these rows of the table in place of the top."""
        return self.charts()

    @property
    def ranked(self) -> tuple[Dataset, Ints] | None:
        """The table and the columns that its features were chosen from, best first if it ranks."""
        return None

    def rearranged(self, settings: DataSettings) -> Self | None:
        """The result under other settings, if that takes no new computation."""
        return self if settings == self.settings else None

    def carried_over(self, earlier: "Result") -> Self:
        """With what the user added to an earlier result of the same run."""
        return self

    @property
    def complete(self) -> bool:
        """False while a slow part is missing, which the window adds in the background."""
        return True

    def completed(self, task: Task) -> Self:
        return self

    @property
    def supervised(self) -> bool:
        """Whether the job needed classes."""
        return True

    @property
    def reduces(self) -> bool:
        """False for a result that has no dataset to give, though its job usually does."""
        return True

    def step(self) -> Fitted:
        """What the job learnt, for jobs that give a dataset."""
        return Kept(tuple(self.features))

    def reduced(self) -> Dataset:
        """The labels, the chosen features and the target."""
        table = gather(self.datasets, self.settings, supervised=self.supervised, may_be_empty=True)
        step = self.step()
        if not step.columns:
            raise InputError("No feature is chosen, so there is no reduced dataset.")
        data = step.apply(table.data)
        origin = Origin(table.settings, parents=self.datasets, chain=(*table.chain, step))
        return replace(data, name=self._reduced_name(data), notices=(), origin=origin)

    def _reduced_name(self, data: Dataset) -> str:
        return f"{data.name} ({_(_MADE_BY.get(self.job, self.job))} {len(data.features)})"

    def apply(self, data: Any, y: Any = None) -> Dataset:
        """Other rows, with or without a target, after every step that made `reduced()`."""
        return carried(as_new_rows(data, y, self.datasets[0]), self.reduced())
