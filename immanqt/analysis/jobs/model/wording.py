"""A model in sentences: its headline, and a paragraph for a paper's methods."""

from dataclasses import dataclass

import numpy as np

from immanqt.analysis.jobs.model.figures import ModelFigures
from immanqt.analysis.jobs.model.predictor import Predictor
from immanqt.analysis.jobs.model.settings import LEARNERS, ModelSettings
from immanqt.analysis.jobs.model.verdict import Verdict
from immanqt.analysis.jobs.select.settings import METHODS
from immanqt.core.dataset import Dataset
from immanqt.core.messages import N_, Message, listed, warning
from immanqt.core.rules.rules import Rules
from immanqt.core.steps.clipping import Clipped
from immanqt.core.steps.filling import Filled
from immanqt.core.steps.intervals import Intervals
from immanqt.core.steps.logarithm import Logged
from immanqt.core.steps.normalising import Normalised
from immanqt.core.steps.potency import Potency
from immanqt.core.steps.selection import Dropped, Kept
from immanqt.core.steps.standardising import Standardised
from immanqt.core.study import subjects_of
from immanqt.core.version import VERSION

_LONGEST_EQUATION = 400  # characters, in a headline
_MANY_TERMS = 10
_MARKED_LOSS = 0.1  # of Q²
_STEPS = {
    Logged: N_("Logarithms were taken of some columns."),
    Potency: N_("The potency was taken as the negative logarithm of its molar concentration."),
    Clipped: N_("Values were limited to a floor or a ceiling."),
    Dropped: N_("Uninformative or incomplete features were dropped."),
    Standardised: N_("The features were standardised."),
    Normalised: N_("The samples were normalised."),
    Filled: N_("Missing values were filled in from the training rows."),
    Intervals: N_("Numeric features were cut into intervals."),
    Kept: N_("An earlier step narrowed down the features."),
}
_FITS = {
    "linear": N_("A linear model was fitted by ordinary least squares."),
    "ridge": N_(
        "A linear model was fitted by ridge regression on standardised features, with the penalty "
        "of least leave-one-out error."
    ),
    "logistic": N_(
        "Logistic regression with an L2 penalty (C = 1) and equal class weights was fitted to the "
        "standardised features."
    ),
    "rules": N_(
        "If-then rules were induced by sequential covering and pruned. They voted, and a row that "
        "no rule covered was classed by partial matching."
    ),
    "bayes": N_("A naive Bayes classifier with equal class priors was fitted."),
    "neighbours": N_("Rows were predicted by their 5 nearest neighbours in standardised features."),
}


@dataclass(frozen=True, eq=False)
class ModelWording:
    settings: ModelSettings
    figures: ModelFigures
    verdict: Verdict
    folds: int
    candidates: int

    @property
    def _predictor(self) -> Predictor:
        return self.figures.terms.predictor

    @property
    def _kept_whole(self) -> bool:
        """Whether the model has just the features that an earlier selection kept."""
        *_, source, like = self._predictor.like.ancestry()
        return len(source.features) == len(like.features) < self.candidates

    def headline(self) -> list[Message]:
        lines = self._findings()
        *_, source, like = self._predictor.like.ancestry()
        if self.settings.feature and len(source.features) > len(like.features):
            text = N_(
                "The features were named, so no fold could choose them again: if these rows "
                "suggested them, only a test set is a fair judge."
            )
            lines.append(Message(text))
        equation, features = self.figures.terms.text() or "", self._predictor.features
        model = Message(
            "{learner}, with features ({count:,}): {names}.",
            learner=Message(LEARNERS[self._predictor.fit.learner]),
            count=len(features),
            names=equation if 0 < len(equation) <= _LONGEST_EQUATION else listed(features),
        )
        if isinstance(rules := self._predictor.fit.model, Rules):
            lines.append(Message("Rules: {count:,}.", count=len(rules)))
        lines.append(model)
        by_default = self.settings.subset_method == "evidence" and not self.settings.feature
        if by_default and not self._predictor.classes and len(features) >= _MANY_TERMS:
            lines.append(Message("For a shorter equation, try the method Linear fit."))
        return lines

    def _findings(self) -> list[Message]:
        doubt = warning("This model is no better than chance, however well it fits its own rows.")
        if self.verdict.chance + self.verdict.margin >= 1:
            doubt = warning("There are too few rows to tell this model from chance.")
        return [*[doubt] * (not self.verdict.beats_chance), *self._scores(), *self._scrambles()]

    def _scores(self) -> list[Message]:
        values, predictor = self.figures.values, self._predictor
        unseen, test = values["cross_validation"], values.get("test")
        if not predictor.classes:
            text = N_("Cross-validated Q² {q2:.2f}, RMSE {rmse:.3g} (fitted R² {r2:.2f}).")
            lines = [
                Message(text, q2=unseen["q2"], rmse=unseen["rmse"], r2=values["training"]["r2"])
            ]
            lines += self._wild_rows()
            if test:
                text = N_("On the test set: Q²F1 {q2:.2f}, RMSE {rmse:.3g}.")
                lines.append(Message(text, q2=test["q2_f1"], rmse=test["rmse"]))
            return lines
        text = N_(
            "Cross-validated balanced accuracy {value:.2f} (chance {chance:.2f}), AUC {auc:.2f}."
        )
        lines = [
            Message(text, value=self.verdict.score, chance=self.verdict.chance, auc=unseen["auc"])
        ]
        if test:
            low, high = self.figures.intervals["balanced_accuracy"]
            text = N_("On the test set: {value:.2f} (95% interval {low:.2f} to {high:.2f}).")
            lines.append(Message(text, value=test["balanced_accuracy"], low=low, high=high))
        if predictor.positive is not None:
            name = predictor.classes[predictor.positive]
            lines.append(Message("The positive class is {name}.", name=name))
        return lines

    def _wild_rows(self) -> list[Message]:
        if self.verdict.score - self.figures.score < _MARKED_LOSS:
            return []
        rows, guesses = self.figures.guesses["cross_validation"]
        excess = np.abs(guesses - guesses.clip(rows.numbers.min(), rows.numbers.max()))
        least = excess.max() / 3
        worst = [rows.ids[row] for row in np.argsort(-excess) if excess[row] > least]
        text = N_(
            "With wild predictions (rows {names}) kept in the observed range, Q² is {q2:.2f}."
        )
        return [Message(text, names=listed(worst, 3), q2=self.verdict.score)]

    def _scrambles(self) -> list[Message]:
        verdict = self.verdict
        text = N_("With the target scrambled ({runs:,} runs): {mean:.2f} on average, p = {p:.2g}.")
        return [Message(text, runs=verdict.runs, mean=verdict.mean, p=verdict.p)] * bool(
            verdict.runs
        )

    def paragraph(self) -> list[Message]:
        predictor, like, test = self._predictor, self._predictor.like, self.figures.test
        opening = Message(
            "{target} was modelled with immanqt {version}, on {rows:,} rows and {count:,} "
            "candidate features.",
            target=predictor.target,
            version=VERSION,
            rows=like.rows,
            count=self.candidates,
        )
        lines = [opening, *_history(like), self._choice(), Message(_FITS[predictor.fit.learner])]
        if like.summary.missing[like.features].any() and predictor.fit.learner != "rules":
            lines.append(Message("Missing values were taken at the training mean."))
        text = N_(
            "Predictive power was estimated by stratified {folds}-fold cross-validation, with "
            "every step of preparation and of automatic selection repeated inside each fold."
        )
        lines.append(Message(text, folds=self.folds))
        if subjects_of(like) is not None:
            lines.append(Message("The rows of one subject were kept in one fold."))
        if self.verdict.runs:
            text = N_("Y-scrambling repeated all of that with {runs:,} permutations of the target.")
            lines.append(Message(text, runs=self.verdict.runs))
        if test is not None:
            text = N_("An external test set of {rows:,} rows took no part in any step.")
            lines.append(Message(text, rows=len(test)))
        return [*lines, self._domain(), *self._findings()]

    def _choice(self) -> Message:
        count, method = len(self._predictor.features), self.settings.subset_method
        if self.settings.feature and not self._kept_whole:
            return Message(
                "The features ({count:,}) were fixed, and not chosen again in the folds.",
                count=count,
            )
        if self.settings.feature:
            return Message("The features ({count:,}) were all that it kept.", count=count)
        if self.settings.takes_all:
            return Message("The rules chose their own features ({count:,}).", count=count)
        if not method:
            text = N_("The features ({count:,}) were the best by {criterion}.")
            return Message(text, count=count, criterion=self.settings.by)
        name, rule = map(Message, METHODS[method])
        text = N_("The features ({count:,}) were chosen by this rule ({method}): {rule}")
        return Message(text, count=count, method=name, rule=rule)

    def _domain(self) -> Message:
        domain = self._predictor.domain
        text = N_("The applicability domain was a leverage of at most 3(k + 1)/n = {limit:.3g}.")
        if domain.points is not None:
            text = N_(
                "The applicability domain was a mean distance to the 5 nearest training rows of "
                "at most {limit:.3g}, three standard deviations over that of those rows."
            )
        return Message(text, limit=domain.limit)


def _history(like: Dataset) -> list[Message]:
    """The steps before the model's own choice of features."""
    kinds = {type(step) for origin in like.origins()[:-1] for step in origin.chain}
    return [Message(text) for kind, text in _STEPS.items() if kind in kinds]
