"""A comparison: each set's scores, best first."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle
from typing import ClassVar, Self

import numpy as np

from immanqt.analysis.jobs.compare.settings import CompareSettings
from immanqt.analysis.jobs.rank.settings import Cutoff
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import ChartOffer, Result
from immanqt.charts.bars import Bars
from immanqt.charts.chart import Chart, Line
from immanqt.charts.curves import Curves, Series
from immanqt.core.arrays import Array, Floats
from immanqt.core.classes import classes_of
from immanqt.core.dataset import Fitted
from immanqt.core.measures.measure import Measure
from immanqt.core.messages import N_, InputError, Message, _
from immanqt.core.ranking import best_first
from immanqt.core.stored import stored
from immanqt.core.table import Table, stacked, texts


@stored("compare.profile", "name rows features scores")
@dataclass(frozen=True, eq=False)
class Profile:
    """One dataset's or family's scored features, best first."""

    name: str
    rows: int
    features: tuple[str, ...]
    scores: Floats


@stored("compare.result", "datasets settings notices profiles")
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Comparison(Result):
    settings: CompareSettings
    profiles: tuple[Profile, ...]

    job: ClassVar[str] = "compare"

    def rearranged(self, settings: DataSettings) -> Self | None:
        assert isinstance(settings, CompareSettings)
        same = replace(settings, best=self.settings.best, cutoff=self.settings.cutoff)
        return replace(self, settings=settings) if same == self.settings else None

    @cached_property
    def _cutoffs(self) -> list[float]:
        """One for each profile, since a maximum may depend on the row count."""
        if not self.settings.cutoff:
            return []
        cutoff = Cutoff.parse(self.settings.cutoff)
        criterion, sources = self.settings.criterion, cycle(self.datasets)
        return [
            cutoff.value(
                criterion,
                p.rows,
                classes_of(data, self.settings.classes) if criterion.needs_classes else None,
            )
            for p, data in zip(self.profiles, sources, strict=False)
        ]

    def _table(self) -> Table:
        kept = [profile.scores[: self.settings.best] for profile in self.profiles]
        sizes = np.array([len(scores) for scores in kept])
        columns: dict[str, Array] = {
            "dataset": texts(p.name for p in self.profiles),
            "features": sizes,
        }
        for name, of in (("mean", np.mean), ("median", np.median), ("best", lambda s: s[0])):
            columns[name] = np.array([of(scores) if scores.size else np.nan for scores in kept])
        if self._cutoffs:
            passes = self.settings.criterion.measure.better.passes
            passing = [passes(s, c).sum() for s, c in zip(kept, self._cutoffs, strict=True)]
            columns |= {"passing": np.array(passing), "share": passing / np.maximum(sizes, 1)}
        return Table(columns)

    @cached_property
    def curves(self) -> Table:
        """The points of the graph."""
        tables = []
        for profile in self.profiles:
            scores = profile.scores[: self.settings.best]
            columns: dict[str, Array] = {
                "dataset": np.full(len(scores), profile.name, object),
                "rank": np.arange(1, len(scores) + 1),
                "feature": texts(profile.features[: len(scores)]),
                str(self.settings.criterion): scores,
            }
            tables.append(Table(columns))
        return stacked(tables)

    def more_tables(self) -> dict[str, Table]:
        return {N_("Curves"): self.curves}

    def headline(self) -> list[Message]:
        """Two sets are compared as the graph shows them: over the ranks that both reach."""
        criterion = self.settings.criterion
        scored = [profile for profile in self.profiles if profile.scores.size]
        merits = [criterion.measure.better.merit(p.scores[: self.settings.best]) for p in scored]
        gaps = [[one[: len(other)] - other[: len(one)] for other in merits] for one in merits]
        leader = max(range(len(gaps)), key=lambda at: _standing(gaps[at]))
        values = {"criterion": str(criterion), "name": scored[leader].name}
        if len(scored) > 1 and not any(np.abs(gap).max() > 1e-12 for gap in gaps[leader]):
            return [Message("The curves of {criterion} coincide.", **values)]
        if all(map(_never_under, gaps[leader])):
            return [
                Message("{name} has the best {criterion} at every rank that it shares.", **values)
            ]
        text = N_(
            "The curves of {criterion} cross. Over the ranks that they share, {name} is best on "
            "average."
        )
        return [Message(text, **values)]

    def step(self) -> Fitted:
        raise InputError("A comparison chooses no features, so it gives no dataset.")

    def score_columns(self) -> list[str]:
        return ["mean"]

    def measures(self) -> list[Measure]:
        return [self.settings.criterion.measure]

    def charts(self) -> dict[str, ChartOffer]:
        return {
            "curves": ChartOffer(Message("Shannon distribution graph"), self._curves),
            "means": ChartOffer(Message("Mean scores"), self._means),
        }

    def _curves(self, _row: int) -> Chart:
        series = []
        for row, profile in enumerate(self.profiles):
            y = profile.scores[: self.settings.best]
            x, keys = np.arange(1.0, len(y) + 1), np.full(len(y), row)
            series.append(Series(profile.name, x, y, names=profile.features[: len(y)], keys=keys))
        sizes = [len(line.x) for line in series]
        return Curves(
            log_x=bool(max(sizes) > 5 * np.median(sizes)),  # or one would squeeze the others
            x_label=_("Position in the ranking"),
            y_label=self.settings.criterion.axis_label,
            series=series,
            lines=[Line(value, _("Cut-off")) for value in sorted(set(self._cutoffs))],
        )

    def _means(self, _row: int) -> Chart:
        means, criterion = self.table.columns["mean"], self.settings.criterion
        order = best_first(criterion.measure.better.merit(means))
        names = [self.profiles[row].name for row in order]
        return Bars(names, means[order], order, x_label=criterion.axis_label)


def _standing(gaps: list[Floats]) -> tuple[bool, int, int]:
    """By a curve's gaps to the others: whether none is above it throughout, then how many it
    beats on average, then how many it is never under."""
    covered = any(_never_under(-gap) and not _never_under(gap) for gap in gaps)
    return not covered, sum(gap.mean() > 1e-12 for gap in gaps), sum(map(_never_under, gaps))


def _never_under(gap: Floats) -> bool:
    return bool(gap.min() >= -1e-12)
