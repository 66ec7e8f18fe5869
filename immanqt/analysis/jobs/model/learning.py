"""Which learner a model uses, and its fit to some features."""

from dataclasses import dataclass, replace

import numpy as np

from immanqt.analysis.folds import MODEL_ROWS, Rows
from immanqt.analysis.jobs.model.settings import ModelSettings
from immanqt.core.arrays import Floats, Ints, ratio
from immanqt.core.binning.automatic import scheme_for
from immanqt.core.classes import Classes, usual_positive
from immanqt.core.dataset import Dataset
from immanqt.core.ids import folded
from immanqt.core.messages import Flag, InputError, listed
from immanqt.core.models.bayes import Bayes
from immanqt.core.models.inputs import Inputs, Scaling
from immanqt.core.models.learner import Classifier, Learner, Manner, Model
from immanqt.core.models.linear import Linear, inflation
from immanqt.core.models.logistic import Logistic
from immanqt.core.models.neighbours import Neighbours
from immanqt.core.models.ridge import fit_ridge
from immanqt.core.rules.rules import Rules
from immanqt.core.stored import stored
from immanqt.core.task import Task
from immanqt.core.validation.splitters import limited_sample

MOST_VIF = 10
_FEWEST_ROWS_PER_TERM = 4
_OF_NUMBERS: dict[str, Learner] = {
    "linear": Linear.fit,
    "ridge": fit_ridge,
    "neighbours": Neighbours.fit_numbers,
}
_OF_CLASSES: dict[str, Learner] = {
    "logistic": Logistic.fit,
    "bayes": Bayes.fit,
    "neighbours": Neighbours.fit,
}
_MANNER = Manner(balance=True, bounded=False)  # a prediction must be what the equation gives
_UNLIMITED = 1e100
_FEWEST_PRUNED = 30  # rows


@stored("model.fit", "learner regression scaling shares model")
@dataclass(frozen=True, eq=False)
class Fit:
    learner: str
    regression: bool  # whether it predicts numbers, and not classes
    scaling: Scaling
    shares: Floats  # for each model column, what a missing category counts as
    model: Model | Rules

    @staticmethod
    def of(
        rows: Rows, columns: Ints, settings: ModelSettings, regression: bool, task: Task
    ) -> "Fit":
        if (learner := settings.learner) == "rules":
            return Fit._of_rules(rows, columns, settings.bins, task)
        scaling, classes = Scaling.fit(rows.data, columns), rows.classes
        inputs = scaling.apply(rows.data, _UNLIMITED)
        shares = ratio(inputs.values.sum(axis=1), inputs.known.sum(axis=1))
        shares *= inputs.nominal & (learner != "bayes")  # which skips gaps
        inputs = _filled(inputs, shares)
        if learner == "auto":
            learner = _for_numbers(inputs) if regression else "logistic"
        if learner == "neighbours":
            kept = sampled(classes, regression)
            inputs, classes = inputs.take(kept), classes.take(kept)
        fit = (_OF_NUMBERS if regression else _OF_CLASSES)[learner]
        return Fit(learner, regression, scaling, shares, fit(inputs, classes, _MANNER))

    @staticmethod
    def _of_rules(rows: Rows, columns: Ints, bins: str, task: Task) -> "Fit":
        """Of just the features that the rules name. A few rows cannot tell noise from a rule."""
        data, classes = rows
        certain = np.ones(data.rows, bool) if data.rows < _FEWEST_PRUNED else None
        rules = Rules.of(data, columns, classes, scheme_for(data, bins), task, certain)
        if len(rules):
            rules, used = rules.narrowed()
            columns = columns[used]
        return Fit("rules", False, Scaling.fit(data, columns), np.zeros(0), rules)

    def inputs(self, data: Dataset) -> Inputs:
        return _filled(self.scaling.apply(data, _UNLIMITED), self.shares)

    def predict(self, data: Dataset) -> Floats:
        """A number for each row, or rows × classes of probabilities."""
        if isinstance(self.model, Rules):
            return self.model.probabilities(data, self.scaling.columns)
        inputs = self.inputs(data)
        if self.regression:
            return self.model.predict(inputs)
        model: Classifier = self.model  # type: ignore[assignment]
        return model.probabilities(inputs)


def _filled(inputs: Inputs, shares: Floats) -> Inputs:
    if not shares.any():
        return inputs
    return replace(inputs, values=np.where(inputs.known, inputs.values, shares[:, None]))


def _for_numbers(inputs: Inputs) -> str:
    many = _FEWEST_ROWS_PER_TERM * inputs.free.sum() > inputs.values.shape[1]
    return "ridge" if many or inflation(inputs).max(initial=1) > MOST_VIF * 1.001 else "linear"


def sampled(classes: Classes, regression: bool) -> Ints:
    """The rows that are kept where every one costs time. A rare class stays whole."""
    rng = np.random.default_rng(0)
    kept = limited_sample(classes.codes, classes.sizes, MODEL_ROWS, rng, even=not regression)
    return np.flatnonzero(kept)


def is_regression(learner: str, classes: Classes, rule: str) -> bool:
    """A few numbers are an activity too, if they do not repeat as the codes of classes would."""
    if learner in ("linear", "ridge") and classes.numbers is None:
        raise InputError(
            "The target is classes, and this learner predicts numbers. Choose another {option}.",
            option=Flag("learner"),
        )
    measured = classes.numbers is not None and not rule and classes.count > 3
    activity = classes.continuous or (measured and classes.sizes.min() < 2)
    return learner in ("linear", "ridge") or (activity and learner in ("auto", "neighbours"))


def in_order(classes: Classes) -> Classes:
    """Named classes in the order of the alphabet, whichever row came first."""
    if classes.numbers is not None:
        return classes
    names = sorted(classes.names)
    places = np.array([names.index(name) for name in classes.names])
    return replace(classes, codes=places[classes.codes], names=tuple(names))


def positive_class(names: tuple[str, ...], wanted: str) -> int | None:
    """Of two, the one asked for; or else the later, unless it is named like a control."""
    plain = list(map(folded, names))
    if wanted and (len(names) != 2 or folded(wanted) not in plain):
        raise InputError(
            "{option} must name one of two classes, and the classes are {names}.",
            option=Flag("positive"),
            names=listed(names, 12),
        )
    if len(names) != 2:
        return None
    return plain.index(folded(wanted)) if wanted else usual_positive(names)
