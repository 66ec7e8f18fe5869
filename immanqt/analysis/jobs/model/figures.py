"""A model's statistics on its training rows, in cross-validation and on the test set."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from immanqt.analysis.jobs.model.predicted import Predicted
from immanqt.analysis.jobs.model.terms import Terms
from immanqt.core.arrays import Array, Floats, Ints
from immanqt.core.messages import N_, _
from immanqt.core.table import Table, texts
from immanqt.core.validation import statistics
from immanqt.core.validation.statistics import Figures

# In the order shown: what was found on unseen rows leads.
_NAMES = {
    "q2": N_("Q²"),
    "q2_f1": N_("Q²F1"),
    "q2_f2": N_("Q²F2"),
    "q2_f3": N_("Q²F3"),
    "rmse": N_("RMSE"),
    "mae": N_("MAE"),
    "ccc": N_("CCC"),
    "r2": N_("R²"),
    "r2_adjusted": N_("Adjusted R²"),
    "s": N_("Standard error, s"),
    "F": N_("Fisher's F"),
    "q2_loo": N_("Q² LOO of fixed features (optimistic)"),
    "balanced_accuracy": N_("Balanced accuracy"),
    "accuracy": N_("Share correct"),
    "sensitivity": N_("Sensitivity"),
    "specificity": N_("Specificity"),
    "mcc": N_("MCC"),
    "auc": N_("AUC"),
}


@dataclass(frozen=True, eq=False)
class ModelFigures:
    """`unseen` are the training rows' predictions by the other folds, which have that `score`."""

    terms: Terms
    unseen: Floats
    score: float
    test: Predicted | None

    @cached_property
    def guesses(self) -> dict[str, tuple[Predicted, Floats]]:
        """The rows and their predictions, for each way of judging."""
        training = self.terms.training
        found = {"cross_validation": (training, self.unseen)}
        found |= {} if self.test is None else {"test": (self.test, self.test.guesses)}
        return found | {"training": (training, training.guesses)}

    @cached_property
    def values(self) -> dict[str, Figures]:
        predictor, y = self.terms.predictor, self.terms.training.numbers
        if predictor.classes:
            return {
                way: statistics.of_classes(rows.codes, guesses, predictor.positive)
                for way, (rows, guesses) in self.guesses.items()
            }
        found = {"cross_validation": {"q2": self.score, **statistics.errors(y, self.unseen)}}
        if self.test is not None:
            found["test"] = statistics.of_test(self.test.numbers, self.test.guesses, y)
        fitted, exact = self.terms.training.guesses, predictor.fit.learner == "linear"
        return found | {"training": statistics.of_fit(y, fitted, self.terms.leverages(), exact)}

    @cached_property
    def intervals(self) -> Mapping[str, tuple[float, float]]:
        if self.test is None or not self.test.classes:
            return {}
        return statistics.intervals(
            self.test.codes, self.test.guesses, self.terms.predictor.positive
        )

    def confusion(self, way: str) -> Ints:
        rows, guesses = self.guesses[way]
        return statistics.confusion(rows.codes, guesses)

    def table(self) -> Table:
        keys = [
            k for k in _NAMES if any(np.isfinite(v.get(k, np.nan)) for v in self.values.values())
        ]
        columns: dict[str, Array] = {"statistic": texts(_(_NAMES[key]) for key in keys)}
        for way, figures in self.values.items():
            columns[way] = np.array([figures.get(key, np.nan) for key in keys])
            if way == "test" and self.intervals:
                columns["low"], columns["high"] = np.array([self.intervals[k] for k in keys]).T
        return Table(columns, mixed=True)

    def confusion_table(self) -> Table:
        classes = self.terms.predictor.classes
        counts = np.vstack(list(map(self.confusion, self.guesses)))
        columns = {
            "set": texts(way for way in self.guesses for _name in classes),
            "observed": texts(classes * len(self.guesses)),
        }
        return Table(columns | {f"predicted_{n}": counts[:, at] for at, n in enumerate(classes)})

    def to_json(self) -> dict[str, Any]:
        found: dict[str, Any] = {way: dict(figures) for way, figures in self.values.items()}
        for way in found if self.terms.predictor.classes else ():
            found[way]["confusion"] = self.confusion(way).tolist()
        if self.intervals:
            found["test"]["intervals"] = {key: list(ends) for key, ends in self.intervals.items()}
        return found
