"""A model, with its statistics and its predictions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from immanqt.analysis.jobs.model.charts import ModelCharts
from immanqt.analysis.jobs.model.figures import ModelFigures
from immanqt.analysis.jobs.model.predicted import Predicted
from immanqt.analysis.jobs.model.predictor import Predictor
from immanqt.analysis.jobs.model.settings import ModelSettings
from immanqt.analysis.jobs.model.terms import Terms
from immanqt.analysis.jobs.model.trial import Trial
from immanqt.analysis.jobs.model.verdict import Verdict
from immanqt.analysis.jobs.model.wording import ModelWording
from immanqt.analysis.result import ChartOffer, Result
from immanqt.analysis.rule_tables import RULES, RuleBook
from immanqt.core.arrays import Array, Floats, Mask
from immanqt.core.dataset import Dataset
from immanqt.core.messages import N_, Message, _
from immanqt.core.rules.rules import Rules
from immanqt.core.stored import stored
from immanqt.core.table import Table, stacked, texts
from immanqt.core.task import Task

_SHEETS = {"training": N_("Training"), "test": N_("Test set"), "repeated": N_("Test set")}


@stored(
    "model.result",
    "datasets settings notices predictor parts new unseen score bounded_score folds margin "
    "frequencies candidates scrambled",
)
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Modelling(Result):
    settings: ModelSettings
    predictor: Predictor
    parts: tuple[Predicted, ...]  # the training rows first
    new: tuple[Dataset, ...]  # that were predicted afterwards
    unseen: Floats  # their predictions by the other folds
    score: float  # of those: Q² or balanced accuracy
    bounded_score: float  # with predictions kept within the activity's range, as scrambles' are
    folds: int
    margin: float  # over chance, that luck seldom gives
    frequencies: Floats  # the share of the folds that chose each feature
    candidates: int
    scrambled: Floats | None  # their scores; None while they are still to come

    job: ClassVar[str] = "model"
    table_title: ClassVar[str] = N_("Predictions")

    @property
    def features(self) -> list[str]:
        return self.predictor.features

    @cached_property
    def figures(self) -> ModelFigures:
        test = next((part for part in self.parts if part.part == "test"), None)
        return ModelFigures(Terms(self.predictor, self.parts[0]), self.unseen, self.score, test)

    @property
    def verdict(self) -> Verdict:
        chance = 1 / len(self.predictor.classes) if self.predictor.classes else 0.0
        return Verdict(self.bounded_score, chance, self.margin, self.scrambled)

    @property
    def complete(self) -> bool:
        return self.scrambled is not None

    def completed(self, task: Task) -> Self:
        if self.complete:
            return self
        task = task.part(0, 1, Message("Scrambling the target"))
        trial = Trial.of(self.datasets, self.settings, task.part(0, 0.05))
        return replace(self, scrambled=trial.scrambled(task.part(0.05, 1)))

    def predict(self, data: Any) -> Predicted:
        """Raw rows: a file, a dataset, a DataFrame or an array. They need no target."""
        return self.predictor.predict_any(data)

    def with_new(self, datasets: Sequence[Dataset]) -> Self:
        """With predictions for these too. One that was predicted before gives way."""
        again = {data.name for data in datasets} - {data.name for data in self.datasets}
        kept = (part for part in self.parts if part.part != "new" or part.name not in again)
        new = (*(data for data in self.new if data.name not in again), *datasets)
        return replace(self, parts=(*kept, *map(self.predictor.predict, datasets)), new=new)

    def carried_over(self, earlier: Result) -> Self:
        return self.with_new(earlier.new) if isinstance(earlier, Modelling) else self

    def _table(self) -> Table:
        rows = stacked([part.table for part in self.parts]).columns
        sizes = list(map(len, self.parts))
        unseen = np.full(
            sum(sizes), "" if self.predictor.classes else np.nan, rows["observed"].dtype
        )
        unseen[: sizes[0]] = self.parts[0].shown(self.unseen)
        columns: dict[str, Array] = {
            "id": rows.pop("id"),
            "set": texts(part.part for part in self.parts).repeat(sizes),
            "observed": rows.pop("observed"),
            "predicted": rows.pop("predicted"),
            "cross_validated": unseen,
        }
        if not rows["missing"].any():
            del rows["missing"]
        if len({part.name for part in self.parts if part.part == "new"}) > 1:
            rows["dataset"] = texts(part.name for part in self.parts).repeat(sizes)
        return Table(columns | rows)

    @property
    def misclassified(self) -> Mask:
        """For each row of the table; a training row by its prediction in cross-validation."""
        columns = self.table.columns
        guessed = np.where(
            columns["set"] == "training", columns["cross_validated"], columns["predicted"]
        )
        return np.asarray((columns["observed"] != "") & (columns["observed"] != guessed))

    @cached_property
    def _book(self) -> RuleBook | None:
        like, model = self.predictor.like, self.predictor.fit.model
        if not isinstance(model, Rules):
            return None
        return RuleBook(model, like, like.features, self.predictor.classes)

    def more_row_table(self, title: str, row: int) -> Table | None:
        return self._book.rows_of(row) if title == RULES and self._book else None

    def more_tables(self) -> dict[str, Table]:
        return self._more_tables

    @cached_property
    def _more_tables(self) -> dict[str, Table]:
        terms = self.figures.terms
        title = N_("Features") if terms.equation is None else N_("Equation")
        tables = {
            **({RULES: self._book.table} if self._book else {}),
            title: terms.table(None if self.settings.feature else self.frequencies),
            N_("Statistics"): self.figures.table(),
        }
        if self.predictor.classes:
            tables[N_("Confusion")] = self.figures.confusion_table()
            tables[N_("Misclassified")] = self.table.take(self.misclassified)
        return tables

    def workbook(self) -> dict[str, Table]:
        sheets = {_(title): table for title, table in self.more_tables().items()}
        titles = np.array(
            [_(_SHEETS.get(kind, N_("New rows"))) for kind in self.table.columns["set"]]
        )
        for title in dict.fromkeys(titles.tolist()):
            columns = dict(self.table.take(titles == title).columns)
            if title != titles[0]:
                del columns["cross_validated"]
            sheets[title] = Table(columns)
        return sheets

    def to_json(self) -> dict[str, Any]:
        predictor, verdict = self.predictor, self.verdict
        positive = None if predictor.positive is None else predictor.classes[predictor.positive]
        content = {
            "target": predictor.target,
            "features": self.features,
            "learner": predictor.fit.learner,
            **({"classes": predictor.classes, "positive": positive} if predictor.classes else {}),
            **self.figures.terms.to_json(),
            **({"rules": self._book.to_json()} if self._book else {}),
            **self.figures.to_json(),
            "scrambled": {"runs": verdict.runs, "mean": verdict.mean, "p": verdict.p},
            "beats_chance": verdict.beats_chance,
            "domain_limit": predictor.domain.limit,
        }
        return dict(_without_nan(content))

    @property
    def _wording(self) -> ModelWording:
        return ModelWording(self.settings, self.figures, self.verdict, self.folds, self.candidates)

    def headline(self) -> list[Message]:
        new = (remark for part in self.parts if part.part == "new" for remark in part.remarks())
        return [*self._wording.headline(), *new]

    def paragraph(self) -> list[Message]:
        return [*self._wording.paragraph(), *(n for n in self.notices if n.is_warning)]

    def facts(self) -> list[tuple[str, str]]:
        equation = self.figures.terms.text()
        methods = _("Methods"), " ".join(map(str, self.paragraph()))
        return [methods] if equation is None else [(_("Equation"), equation), methods]

    def charts(self) -> dict[str, ChartOffer]:
        return ModelCharts(self.figures, self.parts, self.verdict).offers()


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_without_nan, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value
