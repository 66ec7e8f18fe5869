"""A ranking: its order, table and reduced dataset, all derived from the scores."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import ClassVar, Self

import numpy as np

from immanqt.analysis.jobs.rank.charts import RankCharts
from immanqt.analysis.jobs.rank.evidence import with_chance
from immanqt.analysis.jobs.rank.part import Order, Part, arrange, locate, note_texts
from immanqt.analysis.jobs.rank.settings import ARRANGING, RankSettings
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import ChartOffer, Result
from immanqt.core.arrays import Array, Ints
from immanqt.core.measures.measure import Measure
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import Message, _, listed, warning
from immanqt.core.ranking import LEVELS, slack
from immanqt.core.stored import stored
from immanqt.core.table import Table, stacked, texts
from immanqt.core.task import Task
from immanqt.core.validation.shuffles import q_values


@stored("rank.result", "datasets settings notices parts")
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Ranking(Result):
    settings: RankSettings
    parts: tuple[Part, ...]

    job: ClassVar[str] = "rank"

    @cached_property
    def criteria(self) -> list[Criterion]:
        return self.settings.criteria(has_target=all(d.target is not None for d in self.datasets))

    @cached_property
    def weights(self) -> dict[Criterion, float]:
        """The criteria that set the order."""
        return self.settings.weights() or {self.criteria[0]: 1.0}

    @cached_property
    def tested(self) -> Criterion | None:
        """What the chance line and p-values are about: the first supervised criterion."""
        return next((c for c in (*self.weights, *self.criteria) if c.measure.supervised), None)

    @property
    def chance(self) -> float | None:
        """The chance line of the first part, once it is found."""
        return self.parts[0].chance.get(str(self.tested))

    @cached_property
    def orders(self) -> list[Order]:
        return [arrange(part, self.weights, self.settings) for part in self.parts]

    @property
    def features(self) -> list[str]:
        """The names in the output, best first."""
        pairs = zip(self.parts, self.orders, strict=True)
        names = [p.data.name_array[p.data.features[o.features[o.shown]]].tolist() for p, o in pairs]
        return list(names[0] if len(names) == 1 else dict.fromkeys(chain(*names)))

    def rearranged(self, settings: DataSettings) -> Self | None:
        assert isinstance(settings, RankSettings)
        if settings == self.settings:
            return self
        other = replace(self, settings=settings)
        old = {name: getattr(self.settings, name) for name in ARRANGING}
        same = replace(settings, **old) == self.settings
        scored = set(map(str, other.criteria)) <= set(self.parts[0].scores)
        return (
            other
            if same and scored and (not settings.p_values or other.tested == self.tested)
            else None
        )

    def headline(self) -> list[Message]:
        return [
            Message(
                "Features shown: {shown:,} of {total:,}, ranked by {criteria}.",
                shown=sum(len(order.shown) for order in self.orders),
                total=sum(len(part.notes) for part in self.parts),
                criteria=", ".join(map(str, self.weights)),
            ),
            *self._against_chance(),
        ]

    def _against_chance(self) -> list[Message]:
        if self.tested is None or self.chance is None or not self.settings.chance:
            return []
        name, merit = str(self.tested), self.tested.measure.better.merit
        count = sum(
            int(np.sum(merit(p.scores[name]) > p.chance[name] + slack(p.chance[name])))
            for p in self.parts
        )
        line = listed(f"{part.chance[name]:.4g}" for part in self.parts)
        if count:
            return [
                Message(
                    "Features that beat the chance line ({name} = {line}): {count:,}.",
                    name=name,
                    line=line,
                    count=count,
                )
            ]
        return [
            warning(
                "No feature beats the chance line ({name} = {line}): shuffled classes score "
                "as well.",
                name=name,
                line=line,
            )
        ]

    def method(self) -> list[Message]:
        chance = Message(
            "The chance line is the 95th percentile of the best score over 100 shuffles of the "
            "class."
        )
        tests = Message("p is a permutation p-value, and q its Benjamini–Hochberg adjustment.")
        return [chance] * (self.chance is not None) + [tests] * self.settings.p_values

    def score_columns(self) -> list[str]:
        return [*["combined"] * (len(self.weights) > 1), *map(str, [*self.weights, *self.criteria])]

    def measures(self) -> list[Measure]:
        return list(dict.fromkeys(criterion.measure for criterion in self.criteria))

    def row_levels(self) -> Ints:
        return np.concatenate([order.levels[order.shown] for order in self.orders])

    def section(self, row: int) -> int:
        return locate(self.orders, row)[0]

    def charts(self) -> dict[str, ChartOffer]:
        return RankCharts(
            self.parts, self.orders, self.criteria, self.weights, self.settings
        ).offers()

    @property
    def supervised(self) -> bool:
        return self.parts[0].classes is not None

    @property
    def complete(self) -> bool:
        return not self.settings.chance or self.tested is None or self.chance is not None

    def completed(self, task: Task) -> Self:
        if self.complete:
            return self
        assert self.tested
        return replace(self, parts=with_chance(self.parts, self.tested, self.settings, task))

    def _table(self) -> Table:
        return stacked(
            [self._part_table(*pair) for pair in zip(self.parts, self.orders, strict=True)]
        )

    def _part_table(self, part: Part, order: Order) -> Table:
        settings, data = self.settings, part.data
        shown = order.features[order.shown]
        source = data.features[shown]
        label = np.full(len(shown), part.label, object)
        columns: dict[str, Array] = {"rank": order.shown + 1, "feature": data.name_array[source]}
        columns |= {str(c): part.scores[str(c)][shown] for c in self.criteria}
        if len(self.parts) > 1 and not settings.combinations:
            columns["dataset"] = label
        if len(self.weights) > 1:
            columns["combined"] = order.values[order.shown]
        if settings.levels or settings.keep_levels:
            columns["level"] = texts([*map(_, LEVELS), ""])[order.levels[order.shown]]
        if settings.combinations:
            columns["combination"] = label
        if settings.p_values:
            p_values = part.p[str(self.tested)]
            columns |= {"p": p_values[shown], "q": q_values(p_values)[shown]}
        if any(p.data.summary.missing[p.data.features].any() for p in self.parts):
            columns["missing"] = data.summary.missing[source]
        if any(p.notes.any() for p in self.parts):
            columns["note"] = note_texts(part.notes[shown])
        if any(p.data.descriptions for p in self.parts):
            columns["description"] = texts(data.descriptions or [""] * len(data.names))[source]
        return Table(columns)
