"""The features that a subset method chose, and those that it dropped."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from immanqt.analysis import feature_charts
from immanqt.analysis.jobs.select.settings import METHODS, SelectSettings
from immanqt.analysis.naming import chart_names, source_column
from immanqt.analysis.result import ChartOffer, Result
from immanqt.analysis.study_charts import Shown, study_offers
from immanqt.charts.bars import Bars
from immanqt.charts.chart import Chart
from immanqt.charts.curves import Curves, Series
from immanqt.core.arrays import Array, Ints
from immanqt.core.binning.schemes import DEFAULT_SCHEME, parse_scheme
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset
from immanqt.core.measures.measure import Measure
from immanqt.core.messages import N_, Message, _, listed, warning
from immanqt.core.stored import stored
from immanqt.core.subsets.picks import Picks
from immanqt.core.table import Table, texts


@stored("select.result", "datasets settings notices data classes columns picks")
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Selection(Result):
    """`picks` refers to places in `columns`."""

    settings: SelectSettings
    data: Dataset
    classes: Classes | None
    columns: Ints
    picks: Picks

    job: ClassVar[str] = "select"

    def _names(self, places: Ints) -> Array:
        return texts(self.data.names_of(self.columns[places]))

    def _table(self) -> Table:
        picks = self.picks
        columns: dict[str, Array] = {
            "step": np.arange(1, len(picks.chosen) + 1),
            "feature": self._names(picks.chosen),
            "relevance": picks.relevance,
            "redundancy": picks.redundancy,
        }
        if picks.scores is not None:
            columns["score"] = picks.scores
        if self.dropped is not None:
            replaced = defaultdict(list)
            for name, by in zip(*list(self.dropped.columns.values())[:2], strict=True):
                replaced[by].append(name)
            columns["replaces"] = texts(listed(replaced[name], 100) for name in columns["feature"])
        if self.data.descriptions:
            columns["description"] = texts(self.data.descriptions)[self.columns[picks.chosen]]
        return Table(columns | source_column(self.data, self.columns[picks.chosen]))

    @cached_property
    def dropped(self) -> Table | None:
        """Each feature that a filter dropped, and the one that replaced it."""
        picks = self.picks
        if picks.dropped is None or picks.replacers is None or picks.likeness is None:
            return None
        names = {"feature": self._names(picks.dropped), "replaced_by": self._names(picks.replacers)}
        return Table({**names, "redundancy": picks.likeness})

    def more_tables(self) -> dict[str, Table]:
        if self.picks.fits is not None:
            sizes = np.arange(1, len(self.picks.fits) + 1)
            names = texts("; ".join(self.first(size)) for size in sizes.tolist())
            table = Table({"k": sizes, "r2": self.picks.fits, "subset": names})
            return {N_("Best of each size"): table}
        return {} if self.dropped is None else {N_("Dropped"): self.dropped}

    def first(self, count: int) -> list[str]:
        if self.picks.by_size is None:
            return super().first(count)
        members = self.picks.by_size[:count][-1]
        return list(self._names(members[members >= 0]))

    def score_columns(self) -> list[str]:
        return ["relevance", "redundancy"]

    def headline(self) -> list[Message]:
        chosen = Message(
            "Features chosen: {count:,} of {total:,} ({method}).",
            count=len(self.picks.chosen),
            total=len(self.data.features),
            method=Message(METHODS[self.settings.method][0]),
        )
        if not self.picks.chosen.size and self.settings.threshold is None:
            return [chosen, warning("No feature has evidence (q ≤ 0.05), so none is chosen.")]
        if self._linear and self.picks.scores is not None:
            text = N_(
                "They fit these rows with R² {value:.2f}. Build a model to see if they predict."
            )
            return [chosen, Message(text, value=float(self.picks.scores[-1]))]
        if self.dropped is None:
            return [chosen]
        return [chosen, Message("Dropped as redundant: {count:,}.", count=len(self.dropped))]

    def measures(self) -> list[Measure]:
        return [] if self._linear else [self.settings.criterion(self.datasets).measure]

    @property
    def _linear(self) -> bool:
        return self.settings.method == "linear"

    def method(self) -> list[Message]:
        return [Message(METHODS[self.settings.method][1])]

    @property
    def ranked(self) -> tuple[Dataset, Ints]:
        chosen = self.columns[self.picks.chosen]
        return self.data, np.append(
            chosen, self.data.features[~np.isin(self.data.features, chosen)]
        )

    def charts(self) -> dict[str, ChartOffer]:
        return self.charts_of(())

    def charts_of(self, selected: Sequence[int]) -> dict[str, ChartOffer]:
        columns = self.columns[self.picks.chosen]
        shown = Shown(self.data, self.classes, columns, np.arange(len(columns)))
        return {
            "bars": ChartOffer(Message("Relevance"), self._bars),
            "steps": ChartOffer(Message("Relevance and redundancy by step"), self._steps),
            "heatmap": ChartOffer(Message("Correlations of the top features"), self._heatmap),
            "histogram": ChartOffer(Message("Histogram"), self._histogram, of_row=True),
            **study_offers(lambda _: shown, selected),
        }

    def _bars(self, _row: int) -> Chart:
        label = "R²" if self._linear else self.settings.criterion(self.datasets).axis_label
        names = chart_names(self.data, self.columns[self.picks.chosen])
        return Bars(names, self.picks.relevance, np.arange(len(self.table)), x_label=label)

    def _steps(self, _row: int) -> Chart:
        steps = np.arange(len(self.table))
        lines = {_("Relevance"): self.picks.relevance, _("Redundancy"): self.picks.redundancy}
        series = [Series(name, steps + 1, y, self.features, steps) for name, y in lines.items()]
        in_bits = self.picks.scores is not None and self.settings.method not in (
            "evidence",
            "linear",
        )
        return Curves(
            series, x_label=_("Step"), y_label=_("Information (bits)") if in_bits else _("Score")
        )

    def _heatmap(self, _row: int) -> Chart:
        return feature_charts.correlations(
            self.data, self.columns[self.picks.chosen], np.arange(len(self.table))
        )

    def _histogram(self, row: int) -> Chart:
        scheme = self.settings.criterion(self.datasets).scheme or parse_scheme(DEFAULT_SCHEME)
        column = int(self.columns[self.picks.chosen[row]])
        return feature_charts.distribution(self.data, column, scheme, self.classes)

    @property
    def supervised(self) -> bool:
        return self.classes is not None
