"""All that it takes to predict raw rows: the fitted steps, the learner and its domain."""

from dataclasses import dataclass, replace
from pathlib import PureWindowsPath
from typing import Any

import numpy as np

from immanqt.analysis.carrying import carried
from immanqt.analysis.folds import Rows
from immanqt.analysis.jobs.model.learning import Fit, positive_class, sampled
from immanqt.analysis.jobs.model.new_rows import conformed
from immanqt.analysis.jobs.model.predicted import Predicted
from immanqt.analysis.jobs.model.settings import ModelSettings
from immanqt.analysis.new_files import as_new_rows
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.row_ids import row_ids
from immanqt.core.arrays import Floats, Ints, Mask
from immanqt.core.binning.cuts import Cuts
from immanqt.core.classes import class_cuts, is_continuous
from immanqt.core.dataset import Dataset, Origin
from immanqt.core.ids import folded
from immanqt.core.messages import Message, listed, warning
from immanqt.core.models.domain import Domain
from immanqt.core.settings import Settings
from immanqt.core.steps.selection import Kept
from immanqt.core.stored import stored
from immanqt.core.task import Task


@stored("model.predictor", "like fit domain classes positive cuts")
@dataclass(frozen=True, eq=False)
class Predictor:
    """`like` is the training rows with the chosen features. Its history holds the fitted steps.

    `classes` is empty for a regression, and `cuts` say how a numeric target gave them.
    """

    like: Dataset
    fit: Fit
    domain: Domain
    classes: tuple[str, ...]
    positive: int | None
    cuts: Cuts | None

    @staticmethod
    def of(
        rows: Rows, columns: Ints, settings: ModelSettings, regression: bool, task: Task
    ) -> "Predictor":
        data, classes = rows
        fit = Fit.of(rows, columns, settings, regression, task)
        step = Kept(tuple(data.names_of(fit.scaling.columns)))
        origin = Origin(DataSettings(normalize="none"), parents=(data,), chain=(step,))
        like = replace(step.apply(data), notices=(), origin=origin)
        fit = replace(fit, scaling=replace(fit.scaling, columns=like.features))
        inputs = fit.inputs(like)
        by_leverage = fit.learner in ("linear", "ridge")
        domain = Domain.fit(inputs, inputs.take(sampled(classes, regression)), by_leverage)
        if regression:
            return Predictor(like, fit, domain, (), None, None)
        rule, cuts = settings.classes.strip(), None
        if classes.numbers is not None and rule != "raw" and (rule or is_continuous(data)):
            cuts = class_cuts(classes.numbers, rule)
        positive = positive_class(classes.names, settings.positive)
        return Predictor(like, fit, domain, classes.names, positive, cuts)

    @property
    def features(self) -> list[str]:
        return self.like.names_of(self.like.features)

    @property
    def target(self) -> str:
        assert self.like.target is not None
        return self.like.names[self.like.target]

    def predict(self, new: Dataset, among: Dataset | None = None) -> Predicted:
        """Raw rows, which go through the training rows' steps first. They may be `among` others."""
        new = conformed(new, self.like)
        ready, blank = carried(new, self.like), np.zeros((len(self.features), new.rows), bool)
        for at, name in enumerate(self.features):  # as read, since a step may fill them
            blank[at] = name in new.positions and np.isnan(new.values[new.column(name)])
        found = self._of_ready(ready, self._ids(new, among or new), "new", blank)
        return replace(found, notices=(*ready.notices, *self._unknown_categories(ready)))

    def predict_any(self, data: Any) -> Predicted:
        """Raw rows as a program holds them: a file, a dataset, a DataFrame or an array."""
        return self.predict(as_new_rows(data, None, self.like, predicting=True))

    def of_training(self, among: Dataset) -> Predicted:
        return self._of_ready(self.like, self._ids(self.like, among), "training")

    def _ids(self, data: Dataset, among: Dataset) -> tuple[str, ...]:
        ids = row_ids(among, self.features)
        return tuple(ids) if among is data else tuple(ids[row] for row in among.rows_of(data.keys))

    def _unknown_categories(self, data: Dataset) -> list[Message]:
        unknown = [
            f"{name} = {text}"
            for name in self.features
            if (known := self.like.categories.get(self.like.column(name)))
            for text in data.categories[data.column(name)][len(known) :]
        ]
        notice = warning("Unknown categories, taken as gaps: {names}.", names=listed(unknown))
        return [notice] if unknown else []

    def _of_ready(
        self, data: Dataset, ids: tuple[str, ...], part: str, blank: Mask | bool = False
    ) -> Predicted:
        """A gap or an unknown category counts as missing, and a row with many is out of domain."""
        values = np.full((len(self.like.names), data.rows), np.nan)
        features = self.like.features
        values[features] = data.values[list(map(data.column, self.features))]
        for column in features[self.like.nominal[features]].tolist():
            values[column, values[column] >= len(self.like.categories[column])] = np.nan
        inputs = self.fit.inputs(ready := replace(self.like, values=values, keys=data.keys))
        leverages, distances = self.domain.leverages(inputs), self.domain.distances(inputs)
        gaps = (np.isnan(values[features]) | blank).sum(axis=0)
        inside = self.domain.holds(leverages if distances is None else distances)
        numbers, labels = self._observed(data)
        return Predicted(
            name=data.name,
            part=part,
            ids=ids,
            classes=self.classes,
            numbers=numbers,
            labels=labels,
            guesses=self.fit.predict(ready),
            leverages=leverages,
            distances=distances,
            inside=inside & (4 * gaps <= len(features)),
            gaps=gaps,
        )

    def _observed(self, data: Dataset) -> tuple[Floats, tuple[str, ...]]:
        """Each row's activity, or else its class as the training rows spell it."""
        numbers, column = np.full(data.rows, np.nan), data.positions.get(self.target)
        if column is None:
            return numbers, ("",) * data.rows
        if self.classes and self.cuts is None:
            spelt = {folded(name): name for name in self.classes} | {n: n for n in self.classes}
            cells = data.cell_texts(column)
            return numbers, tuple(spelt.get(c) or spelt.get(folded(c), c) for c in cells)
        numbers = numbers if data.nominal[column] else data.values[column]
        if self.cuts is None:
            return numbers, ("",) * data.rows
        names = [*self.cuts.labels(), ""]
        return numbers, tuple(names[code] for code in self.cuts.apply(numbers).tolist())

    def check(self) -> None:
        """Predict a row of gaps, so that parts that do not fit together fail at once."""
        gaps = np.full((len(self.like.names), 1), np.nan)
        row = replace(self.like, values=gaps, keys=np.zeros(1, np.intp))
        self._of_ready(row, ("",), "new").table  # noqa: B018

    def without_rows(self) -> "Predictor":
        """The same model without the training tables, their labels or their folders."""
        return replace(self, like=_emptied(self.like))


def _without_folders(step: Settings) -> Settings:
    names = {name: PureWindowsPath(path).name for name, path in step.files().items()}
    return replace(step, **names)


def _emptied(data: Dataset) -> Dataset:
    origin = data.origin and replace(
        data.origin,
        step=_without_folders(data.origin.step),
        path=PureWindowsPath(data.origin.path).name,
        parents=tuple(map(_emptied, data.origin.parents)),
    )
    labels = set(data.labels.tolist())
    categories = {at: () if at in labels else texts for at, texts in data.categories.items()}
    empty = data.take_rows(np.zeros(0, np.intp))
    return replace(empty, categories=categories, descriptions=(), notices=(), origin=origin)
