"""A discretisation: each feature's cuts, and the table that they make."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from immanqt.analysis.feature_charts import distribution
from immanqt.analysis.jobs.discretize.saved import HEADER
from immanqt.analysis.jobs.discretize.settings import DiscretizeSettings
from immanqt.analysis.result import ChartOffer, Result
from immanqt.charts.chart import Chart
from immanqt.core.arrays import Array, Floats, Ints
from immanqt.core.binning.cuts import CutTable
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset, unique_names
from immanqt.core.measures.measure import Measure
from immanqt.core.measures.registry import MEASURES
from immanqt.core.messages import Message, _, listed
from immanqt.core.steps.intervals import Intervals
from immanqt.core.stored import stored
from immanqt.core.table import Table, number_text, texts

_LISTED_CUTS = 30


@stored("discretize.result", "datasets settings notices data classes columns cuts quality")
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Discretization(Result):
    """`cuts` has a row, and `quality` (CAIM and CAIR) a column, for each of `columns`."""

    settings: DiscretizeSettings
    data: Dataset
    classes: Classes | None
    columns: Ints
    cuts: CutTable
    quality: Floats | None

    job: ClassVar[str] = "discretize"

    @property
    def features(self) -> list[str]:
        return self.data.names_of(self.columns)

    def headline(self) -> list[Message]:
        return [
            Message(
                "Features discretized: {count:,}, of which with no cut: {uncut:,}.",
                count=len(self.columns),
                uncut=int(np.sum(self.cuts.intervals == 1)),
            )
        ]

    def measures(self) -> list[Measure]:
        return [MEASURES["CAIR"]] if self.classes else []

    def method(self) -> list[Message]:
        return [
            Message("CAIM is the mean over intervals of (largest class count)² / (interval total).")
        ]

    def _table(self) -> Table:
        first_cuts = self.cuts.points[:, : _LISTED_CUTS + 1].tolist()
        shown = ([number_text(cut) for cut in row if cut != np.inf] for row in first_cuts)
        columns: dict[str, Array] = {"feature": texts(self.features)}
        if self.quality is not None:
            columns |= {"CAIM": self.quality[0], "CAIR": self.quality[1]}
        columns["intervals"] = self.cuts.intervals
        columns["cuts"] = texts(listed(row, _LISTED_CUTS).replace(",", ";") for row in shown)
        return Table(columns)

    def score_columns(self) -> list[str]:
        return ["CAIM", "CAIR"]

    def output_table(self) -> Table:
        return self.reduced().to_table()

    def quanta(self, row: int) -> Ints:
        """Classes × intervals: each class's rows in each of a feature's intervals."""
        states = self.cuts.row(row).apply(self.data.values[self.columns[row]])
        groups = self.classes.codes if self.classes else np.zeros_like(states)
        shape = self.classes.count if self.classes else 1, self.cuts.intervals[row]
        cells = (groups * shape[1] + states)[(groups >= 0) & (states >= 0)]
        return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)

    def row_table(self, row: int) -> Table:
        """The quanta matrix, turned so that many intervals scroll down."""
        names = unique_names(["interval", *(self.classes.names if self.classes else [_("Rows")])])
        return Table(
            dict(zip(names, [texts(self.cuts.row(row).labels()), *self.quanta(row)], strict=True))
        )

    def to_json(self) -> dict[str, Any]:
        features = {}
        for row, name in enumerate(self.features):
            cuts = self.cuts.row(row)
            caim, cair = (None, None) if self.quality is None else self.quality[:, row].tolist()
            features[name] = {
                "cuts": list(cuts.points),
                "closed": cuts.closed,
                "caim": caim,
                "cair": cair,
            }
        return {**HEADER, "features": features}

    def charts(self) -> dict[str, ChartOffer]:
        return {"histogram": ChartOffer(Message("Histogram"), self._histogram, of_row=True)}

    def _histogram(self, row: int) -> Chart:
        return distribution(self.data, int(self.columns[row]), self.cuts.row(row), self.classes)

    @property
    def supervised(self) -> bool:
        return self.settings.supervised

    def step(self) -> Intervals:
        scheme = str(self.settings.scheme) if self.supervised else ""
        return Intervals(tuple(self.features), self.cuts, self.settings.codes, scheme)

    def _reduced_name(self, data: Dataset) -> str:
        return f"{data.name} ({_('discretized')})"
