"""A set of features, with what rough sets say about it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from immanqt.analysis import feature_charts
from immanqt.analysis.jobs.reduct import wording
from immanqt.analysis.jobs.reduct.chance import Chance
from immanqt.analysis.jobs.reduct.clashes import Clashes
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.analysis.result import ChartOffer, Result
from immanqt.analysis.row_ids import row_ids
from immanqt.analysis.rule_tables import RULES, RuleBook, listed_rows
from immanqt.charts.chart import Chart, Line
from immanqt.charts.curves import Curves, Series
from immanqt.core.arrays import Array, Floats, Ints
from immanqt.core.binning.cuts import Cuts
from immanqt.core.binning.schemes import Scheme
from immanqt.core.classes import Classes, labelled_part
from immanqt.core.dataset import Dataset
from immanqt.core.messages import N_, Flag, Message, _, listed
from immanqt.core.ranking import best_first
from immanqt.core.rules.rules import Rules
from immanqt.core.stored import stored
from immanqt.core.table import Table, texts

_BOUNDARY = N_("Boundary")


@stored(
    "reduct.result",
    "datasets settings notices data classes names costs term_names terms chosen core spare "
    "qualities quality_full lower upper proven_shortest chance listing listing_complete rules "
    "clashes",
)
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Reduct(Result):
    settings: ReductSettings
    data: Dataset
    classes: Classes
    names: tuple[str, ...]  # every feature that took part
    costs: Floats
    term_names: tuple[str, ...]  # R, H, G, C, and with a heuristic its total
    terms: Floats  # terms × names
    chosen: tuple[str, ...]  # in the order added
    core: tuple[str, ...]
    spare: tuple[str, ...]  # those that pruning would drop
    qualities: Floats  # after each feature
    quality_full: float
    lower: Ints  # the sizes of each class's approximations
    upper: Ints
    proven_shortest: bool  # or cheapest, where costs differ
    chance: Chance | None
    listing: tuple[tuple[str, ...], ...]  # the reducts that --all found
    listing_complete: bool
    rules: Rules | None
    clashes: Clashes | None

    job: ClassVar[str] = "reduct"

    @property
    def quality(self) -> float:
        return float(self.qualities[-1]) if self.chosen else 0.0

    @property
    def accuracy(self) -> dict[str, float]:
        """For each class, the size of its lower approximation over that of its upper."""
        return dict(zip(self.classes.names, (self.lower / self.upper).tolist(), strict=True))

    @property
    def cost(self) -> float:
        return float(self.costs[self._places].sum())

    @cached_property
    def _places(self) -> Ints:
        places = {name: place for place, name in enumerate(self.names)}
        return np.array([places[name] for name in self.chosen], np.intp)

    @cached_property
    def scheme(self) -> Scheme:
        return self.settings.scheme(self.data)

    @property
    def _priced(self) -> bool:
        return bool((self.costs != 1).any())

    def _table(self) -> Table:
        steps = np.arange(1, len(self.chosen) + 1)
        first = {"step": steps, "feature": texts(self.chosen), "quality": self.qualities}
        return Table(first | self._scores(self._places))

    def _scores(self, places: Ints) -> dict[str, Array]:
        names, core = [self.names[place] for place in places.tolist()], set(self.core)
        return {
            "feature": texts(names),
            "core": texts(_("yes") if name in core else "" for name in names),
            **(
                {"in_reducts": np.array([self._occurrences[n] for n in names])}
                if self.listing
                else {}
            ),
            **({"cost": self.costs[places]} if self._priced else {}),
            **dict(zip(self.term_names, self.terms[:, places], strict=True)),
        }

    def more_tables(self) -> dict[str, Table]:
        return self._more_tables

    @cached_property
    def _labelled(self) -> tuple[Dataset, Classes]:
        return labelled_part(self.data, self.classes)

    @cached_property
    def _columns(self) -> Ints:
        return np.array(list(map(self.data.column, self.chosen)), np.intp)

    @cached_property
    def _book(self) -> RuleBook | None:
        data, classes = self._labelled
        return (
            None if self.rules is None else RuleBook(self.rules, data, self._columns, classes.names)
        )

    @cached_property
    def _more_tables(self) -> dict[str, Table]:
        tables = {}
        if self.listing:
            lengths = np.array(list(map(len, self.listing)))
            features = texts(map(", ".join, self.listing))
            tables[N_("Reducts")] = Table({"length": lengths, "features": features})
        if self._book:
            tables[RULES] = self._book.table
        if self.clashes:
            tables[_BOUNDARY] = self.clashes.table(*self._labelled)
        return tables | {N_("Classes"): self._classes, N_("All features"): self._all_features}

    def output_table(self) -> Table:
        return self._more_tables.get("Reducts", self.table)

    def more_row_table(self, title: str, row: int) -> Table | None:
        if title == _BOUNDARY and self.clashes:
            rows = np.append(self.clashes.rows[row], self.clashes.rivals[row : row + 1])
            return listed_rows(self._labelled[0], rows[rows >= 0], self._columns)
        return self._book.rows_of(row) if title == RULES and self._book else None

    @cached_property
    def _occurrences(self) -> Counter[str]:
        return Counter(name for reduct in self.listing for name in reduct)

    @cached_property
    def _classes(self) -> Table:
        return Table(
            {
                "class": texts(self.classes.names),
                "rows": self.classes.sizes,
                "lower": self.lower,
                "upper": self.upper,
                "accuracy": self.lower / self.upper,
            },
            titles={"accuracy": N_("Accuracy of approximation")},
        )

    @cached_property
    def _all_features(self) -> Table:
        """By falling total, where there is one."""
        ranked = "total" in self.term_names
        order = best_first(self.terms[-1]) if ranked else np.arange(len(self.names))
        return Table(self._scores(order))

    def score_columns(self) -> list[str]:
        return ["quality"]

    def to_json(self) -> dict[str, Any]:
        sizes = zip(self.classes.sizes.tolist(), self.lower, self.upper, strict=True)
        return {
            "features": list(self.chosen),
            "core": list(self.core),
            "proven_shortest": self.proven_shortest,
            "quality": self.quality,
            "quality_full": self.quality_full,
            "accuracy": self.accuracy,
            "classes": {
                name: {"rows": rows, "lower": int(lower), "upper": int(upper), "accuracy": share}
                for (name, share), (rows, lower, upper) in zip(
                    self.accuracy.items(), sizes, strict=True
                )
            },
            "qualities": self.qualities.tolist(),
            "spare": list(self.spare),
            "cost": self.cost,
            "shuffled": self.chance
            and {
                "length": self.chance.length,
                "quality": self.chance.quality,
                "as_good": self.chance.matches(len(self.chosen), self.quality),
            },
            **self._further_json(),
        }

    def _further_json(self) -> dict[str, Any]:
        content: dict[str, Any] = {}
        if self.settings.all:
            content["reducts"] = list(map(list, self.listing))
            content["complete"] = self.listing_complete
            content["occurrences"] = dict(self._occurrences.most_common())
        if self._book and self.clashes:
            ids = row_ids(self._labelled[0], [])
            pairs = zip(self.clashes.rows.tolist(), self.clashes.rival_ids(ids), strict=True)
            content["rules"] = self._book.to_json()
            content["boundary"] = [{"id": ids[row], "clashes_with": own} for row, own in pairs]
        return content

    def headline(self) -> list[Message]:
        if not self.quality_full:
            return [Message("Even all the features leave no row's class certain (quality 0).")]
        size = Message(
            "Features: {count:,} of {total:,}, with quality {quality:.4g} (all features: "
            "{full:.4g}).",
            count=len(self.chosen),
            total=len(self.names),
            quality=self.quality,
            full=self.quality_full,
        )
        cost = [Message("Total cost: {cost:g}.", cost=self.cost)] if self._priced else []
        core = Message("Features in the core: {count:,}.", count=len(self.core))
        chance = self.chance.sentences(len(self.chosen), self.quality) if self.chance else []
        return [size, *cost, self._standing(), core, *self._further(), *chance]

    def _further(self) -> list[Message]:
        lines = []
        if self.listing_complete:
            lines.append(Message("Reducts in all: {count:,}.", count=len(self.listing)))
        elif self.settings.all:
            text = N_("Reducts listed: {count:,}. There may be more, past the time or the limit.")
            lines.append(Message(text, count=len(self.listing)))
        elif self.proven_shortest and len(self.chosen) > len(self.core):
            lines.append(
                Message("There are other reducts; {option} lists them.", option=Flag("all"))
            )
        if self.rules:
            total = int(self.rules.sizes.sum())
            text = N_("Rules: {count:,}, which cover {rows:,} of the {total:,} rows.")
            rows = total - int(self.rules.rest.sum())
            lines.append(Message(text, count=len(self.rules), rows=rows, total=total))
        return lines

    def _standing(self) -> Message:
        if self.quality < self.settings.quality * self.quality_full - 1e-12:
            return Message("This set does not suffice.")
        if self.spare:
            return Message("This set suffices, even without {names}.", names=listed(self.spare))
        if self.proven_shortest:
            if np.ptp(self.costs):
                return Message("This reduct is proven cheapest.")
            return Message("This reduct is proven shortest.")
        if self.settings.exact:
            return Message("The time ran out, so this reduct is not proven the best.")
        return Message("This is a reduct, not proven shortest.")

    def method(self) -> list[Message]:
        return wording.method(self.settings, self.scheme)

    def charts(self) -> dict[str, ChartOffer]:
        offers = {"quality": ChartOffer(Message("Quality as features are added"), self._curve)}
        if self.chosen:
            offers["histogram"] = ChartOffer(Message("Histogram"), self._histogram, of_row=True)
        return offers

    def _curve(self, _row: int) -> Chart:
        steps = np.arange(len(self.chosen) + 1)
        names = (_("none"), *self.chosen)
        curve = Series(_("Chosen features"), steps, np.append(0, self.qualities), names, steps - 1)
        return Curves(
            x_label=_("Feature added"),
            y_label=_("Quality of classification"),
            series=[curve],
            lines=[Line(self.quality_full, _("All features"))],
            x_ticks=names,
        )

    def _histogram(self, row: int) -> Chart:
        binning = self.scheme if self.settings.tolerance is None else Cuts(())
        column = self.data.column(self.chosen[row])
        return feature_charts.distribution(self.data, column, binning, self.classes)
