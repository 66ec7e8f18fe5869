"""A set of features, with what rough sets say about it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from immanqt.analysis import feature_charts
from immanqt.analysis.jobs.reduct import wording
from immanqt.analysis.jobs.reduct.chance import Chance
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.analysis.result import ChartOffer, Result
from immanqt.charts.chart import Chart, Line
from immanqt.charts.curves import Curves, Series
from immanqt.core.arrays import Array, Floats, Ints
from immanqt.core.binning.cuts import Cuts
from immanqt.core.binning.schemes import Scheme
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset
from immanqt.core.messages import N_, Message, _, listed
from immanqt.core.ranking import best_first
from immanqt.core.stored import stored
from immanqt.core.table import Table, texts


@stored(
    "reduct.result",
    "datasets settings notices data classes names costs term_names terms chosen core spare "
    "qualities quality_full lower upper proven_shortest chance",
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
    def _scheme(self) -> Scheme:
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
            **({"cost": self.costs[places]} if self._priced else {}),
            **dict(zip(self.term_names, self.terms[:, places], strict=True)),
        }

    def more_tables(self) -> dict[str, Table]:
        return {N_("Classes"): self._classes, N_("All features"): self._all_features}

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
        }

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
        return [size, *cost, self._standing(), core, *chance]

    def _standing(self) -> Message:
        if self.quality < self.quality_full:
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
        return wording.method(self.settings, self._scheme)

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
        binning = self._scheme if self.settings.tolerance is None else Cuts(())
        column = self.data.column(self.chosen[row])
        return feature_charts.distribution(self.data, column, binning, self.classes)
