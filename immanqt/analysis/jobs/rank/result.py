"""A ranking: its order, table and reduced dataset, all derived from the scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import ClassVar, Self

import numpy as np

from immanqt.analysis.jobs.rank.charts import RankCharts
from immanqt.analysis.jobs.rank.evidence import with_chance
from immanqt.analysis.jobs.rank.part import (
    Note,
    Order,
    Part,
    arrange,
    judged_by_evidence,
    locate,
    note_texts,
)
from immanqt.analysis.jobs.rank.settings import ARRANGING, RankSettings
from immanqt.analysis.naming import source_column
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import ChartOffer, Result
from immanqt.core.arrays import Array, Floats, Ints, Mask
from immanqt.core.dataset import Dataset
from immanqt.core.evidence.findings import chance_bits, p_of, q_values
from immanqt.core.measures.evidence import EV
from immanqt.core.measures.measure import Measure
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import N_, Message, _, listed, warning
from immanqt.core.ranking import LEVELS, slack
from immanqt.core.stored import stored
from immanqt.core.table import Table, stacked, texts
from immanqt.core.task import Task


@stored("rank.result", "datasets settings notices parts")
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Ranking(Result):
    settings: RankSettings
    parts: tuple[Part, ...]

    job: ClassVar[str] = "rank"

    @property
    def _has_target(self) -> bool:
        return all(data.target is not None for data in self.datasets)

    @cached_property
    def criteria(self) -> list[Criterion]:
        return self.settings.criteria(has_target=self._has_target)

    @cached_property
    def weights(self) -> dict[Criterion, float]:
        """The criteria that set the order."""
        return self.settings.ordering(has_target=self._has_target)

    @cached_property
    def tested(self) -> Criterion | None:
        """What the chance line and p-values are about: the first supervised criterion."""
        return next((c for c in (*self.weights, *self.criteria) if c.measure.supervised), None)

    @property
    def chance(self) -> float | None:
        """The chance line of the first part, once it is found."""
        return self._chance(self.parts[0])

    def _chance(self, part: Part) -> float | None:
        """That of EV takes no shuffling."""
        if self.tested and self.tested.measure is EV:
            scored = int(np.sum(~np.isnan(part.scores[EV.key])))
            return chance_bits(scored + part.others_tried(self.settings))
        return part.chance.get(str(self.tested))

    def _p(self, part: Part) -> Floats | None:
        """By shuffles where they were asked for, or else those of EV."""
        if self.settings.p_values and str(self.tested) in part.p:
            return part.p[str(self.tested)]
        return p_of(part.scores[EV.key]) if Criterion(EV) in self.criteria else None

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
        scored &= settings.needs_evidence(other.criteria) <= self.settings.needs_evidence(
            self.criteria
        )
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
            *self._findings(),
        ]

    @cached_property
    def _chance_lines(self) -> list[float]:
        """One for each part, if they are to be shown."""
        wanted = self.settings.chance or (self.tested and self.tested.measure is EV)
        return [line for line in map(self._chance, self.parts) if line is not None and wanted]

    def _findings(self) -> list[Message]:
        supported = [p.supported for p in self.parts if p.supported is not None]
        judged = supported and judged_by_evidence(self.weights)
        found = sum(int(mask.sum()) for mask in supported) if judged else None
        lines = (
            [Message("Features with evidence (q ≤ 0.05): {count:,}.", count=found)] if found else []
        )
        if self.tested and self._chance_lines:
            name, merit = str(self.tested), self.tested.measure.better.merit
            pairs = zip(self.parts, self._chance_lines, strict=True)
            count = sum(int(np.sum(merit(p.scores[name]) > at + slack(at))) for p, at in pairs)
            line = listed(f"{at:.4g}" for at in self._chance_lines)
            if count:
                text = N_("Features that beat the chance line ({name} = {line}): {count:,}.")
                lines.append(Message(text, name=name, line=line, count=count))
            elif not (found and self.tested.measure is EV):
                text = N_(
                    "No feature beats the chance line ({name} = {line}): shuffled classes score "
                    "as well."
                )
                return [*lines, warning(text, name=name, line=line)]
        if found == 0:
            lines.append(warning("No feature has evidence (q ≤ 0.05), so this order may be luck."))
        return lines

    def method(self) -> list[Message]:
        sentences = []
        if any(part.evidence is not None for part in self.parts):
            sentences.append(
                Message(
                    "EV joins four tests of each feature: of its ranks, its values, its spread "
                    "and its table of quarters. Its p is 2^−EV, its q is Benjamini and Hochberg's "
                    "adjustment, and its chance line is Bonferroni's bound at 5%."
                )
            )
        if str(self.tested) in self.parts[0].chance:
            sentences.append(
                Message(
                    "The chance line is the 95th percentile of the best score over 100 shuffles "
                    "of the class."
                )
            )
        if self.parts[0].p:
            sentences.append(
                Message("p is a permutation p-value, and q its Benjamini–Hochberg adjustment.")
            )
        return sentences

    def score_columns(self) -> list[str]:
        return [*["combined"] * (len(self.weights) > 1), *map(str, [*self.weights, *self.criteria])]

    def measures(self) -> list[Measure]:
        return list(dict.fromkeys(criterion.measure for criterion in self.criteria))

    def row_levels(self) -> Ints:
        return np.concatenate([order.levels[order.shown] for order in self.orders])

    def row_faint(self) -> Mask:
        return np.concatenate([order.faint[order.shown] for order in self.orders])

    def section(self, row: int) -> int:
        return locate(self.orders, row)[0]

    def charts(self) -> dict[str, ChartOffer]:
        return self.charts_of(())

    def charts_of(self, selected: Sequence[int]) -> dict[str, ChartOffer]:
        return RankCharts(
            self.parts, self.orders, self.criteria, self.weights, self.settings, self._chance_lines
        ).offers(selected)

    @property
    def ranked(self) -> tuple[Dataset, Ints]:
        data, order = self.parts[0].data, self.orders[0]
        return data, data.features[order.features[order.levels >= 0]]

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
        columns: dict[str, Array] = {
            "rank": order.ranks[order.shown],
            "feature": data.name_array[source],
        }
        columns |= {str(c): part.scores[str(c)][shown] for c in self.criteria}
        if len(self.parts) > 1 and not settings.combinations:
            columns["dataset"] = label
        if len(self.weights) > 1:
            columns["combined"] = order.values[order.shown]
        if settings.levels or settings.keep_levels:
            columns["level"] = texts([*map(_, LEVELS), ""])[order.levels[order.shown]]
        if settings.combinations:
            columns["combination"] = label
        if (p := self._p(part)) is not None:
            columns |= {"p": p[shown], "q": q_values(p, part.others_tried(settings))[shown]}
        if part.classes and part.higher is not None and part.difference is not None:
            columns["higher_in"] = texts([*part.classes.names, ""])[part.higher[shown]]
            columns["difference"] = part.difference[shown]
        if any(p.data.summary.missing[p.data.features].any() for p in self.parts):
            columns["missing"] = data.summary.missing[source]
        flattered = any(c.measure.flatters_noise for c in self.weights)
        if any(p.notes.any() for p in self.parts) or (flattered and self.row_faint().any()):
            faint = (order.faint[order.shown] & flattered) * np.uint16(Note.NO_EVIDENCE)
            columns["note"] = note_texts(part.notes[shown] | faint)
        if any(p.data.descriptions for p in self.parts):
            columns["description"] = texts(data.descriptions or [""] * len(data.names))[source]
        return Table(columns | (source_column(data, source) if len(self.parts) == 1 else {}))
