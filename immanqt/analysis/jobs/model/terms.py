"""What a model says of each feature, in the feature's own units."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from immanqt.analysis.jobs.model.predicted import Predicted
from immanqt.analysis.jobs.model.predictor import Predictor
from immanqt.core.arrays import Array, Floats, Ints, Mask, ratio
from immanqt.core.evidence.tails import log_f_tail
from immanqt.core.messages import _
from immanqt.core.models.inputs import Inputs
from immanqt.core.models.linear import Linear, inflation
from immanqt.core.models.logistic import Logistic
from immanqt.core.steps.logarithm import Logged, spelt_logarithm
from immanqt.core.table import Table, texts
from immanqt.core.validation.statistics import root_mean_square


@dataclass(frozen=True, eq=False)
class Terms:
    """A term is a numeric feature, or a category of a nominal one."""

    predictor: Predictor
    training: Predicted

    @cached_property
    def _inputs(self) -> Inputs:
        return self.predictor.fit.inputs(self.predictor.like)

    @cached_property
    def _shown(self) -> Mask:
        """Least squares measures each category against its feature's first."""
        inputs = self._inputs
        if self.predictor.fit.learner == "linear":
            return inputs.free | ~inputs.nominal
        return inputs.values.any(axis=1) | ~inputs.nominal

    @property
    def features(self) -> Ints:
        """Each term's place among the model's features."""
        return self._inputs.feature[self._shown]

    @cached_property
    def names(self) -> list[str]:
        like, names = self.predictor.like, []
        for column in like.features.tolist():
            name, categories = like.names[column], like.categories.get(column)
            names += [name] if categories is None else [f"{name} = {c}" for c in categories]
        return list(texts(names)[self._shown])

    @cached_property
    def _units(self) -> tuple[Floats, Floats]:
        """The mean and the spread that turn a term's z-score into its own units."""
        scaling, nominal = self.predictor.fit.scaling, self._inputs.nominal[self._shown]
        mean, spread = scaling.in_own_units()
        return np.where(nominal, 0, mean[self.features]), np.where(
            nominal, 1, spread[self.features]
        )

    @cached_property
    def _scaled(self) -> tuple[Floats, Floats] | None:
        """Terms × outcomes of weights on the z-scores, and each outcome's intercept."""
        model, positive = self.predictor.fit.model, self.predictor.positive
        if isinstance(model, Linear):
            return model.weights[self._shown, None], np.array([model.intercept])
        if not isinstance(model, Logistic):
            return None
        mix = np.eye(len(model.intercepts))
        mix = mix if positive is None else mix[:, [positive]] - mix[:, [1 - positive]]
        return model.weights[self._shown] @ mix, model.intercepts @ mix

    @cached_property
    def equation(self) -> tuple[Floats, Floats] | None:
        """The same in the features' own units. Two classes have one outcome, the log odds."""
        if self._scaled is None:
            return None
        (weights, intercepts), (mean, spread) = self._scaled, self._units
        return ratio(weights, spread[:, None]), intercepts - ratio(mean, spread) @ weights

    @cached_property
    def standardised(self) -> Floats:
        """Terms × outcomes: the effect of one SD; or with no equation, each class's mean z."""
        z = self._inputs.values[self._shown]
        if self._scaled is not None:
            y = self.training.numbers
            unit = 1 if self.predictor.classes else root_mean_square(y - y.mean())
            return np.asarray(self._scaled[0] * z.std(axis=1, keepdims=True) / unit)
        if not self.predictor.classes:
            return np.zeros((len(z), 0))
        members = np.equal.outer(self.training.codes, np.arange(len(self.predictor.classes)))
        return ratio(z @ members, self._inputs.known[self._shown] @ members.astype(float))

    def leverages(self) -> Floats | None:
        model = self.predictor.fit.model
        return model.leverages(self._inputs) if isinstance(model, Linear) else None

    def _errors(self, vif: Floats) -> tuple[Floats, float]:
        """Least squares' standard errors, the intercept's first, and their degrees of freedom."""
        z, (mean, spread) = self._inputs.values[self._shown], self._units
        design = np.vstack([np.ones(z.shape[1]), z])
        free = z.shape[1] - int(np.linalg.matrix_rank(design))
        residuals = self.training.numbers - self.training.guesses
        s = root_mean_square(residuals) * np.sqrt(z.shape[1] / free) if free else np.nan
        covariance = np.linalg.pinv(design @ design.T, hermitian=True)
        origin = np.append(1, -ratio(mean, spread))
        errors = ratio(np.sqrt(np.abs(covariance.diagonal()[1:])), spread)
        errors[~np.isfinite(vif)] = np.nan
        return s * np.append(np.sqrt(origin @ covariance @ origin), errors), free

    def columns(self) -> dict[str, Array]:
        """The table's numbers. Under an equation, the first row is the intercept's."""
        classes = self.predictor.classes
        if self.equation is None:
            mean, spread = self._units
            profiles = mean[:, None] + spread[:, None] * self.standardised
            return {f"mean_{name}": profiles[:, at] for at, name in enumerate(classes)}
        whole = np.vstack(self.equation[::-1])
        if whole.shape[1] > 1:
            return {f"coefficient_{name}": whole[:, at] for at, name in enumerate(classes)}
        vif = np.full(len(self._shown), np.nan)
        vif[self._inputs.free] = inflation(self._inputs)
        columns = {"coefficient": whole[:, 0]}
        if self.predictor.fit.learner == "linear":
            errors, free = self._errors(vif[self._shown])
            t = ratio(whole[:, 0], np.nan_to_num(errors))
            p = np.exp(log_f_tail(t * t, np.array(float(free)), 1, free))
            columns |= {"standard_error": errors, "p": np.where(errors > 0, p, np.nan)}
        columns["standardised"] = np.append(np.nan, self.standardised)
        return columns | {"vif": np.append(np.nan, vif[self._shown])}

    def table(self, frequencies: Floats | None) -> Table:
        first = [] if self.equation is None else [_("(intercept)")]
        columns = {"feature": texts([*first, *self.names]), **self.columns()}
        if frequencies is not None:
            columns["frequency"] = np.append([np.nan] * len(first), frequencies[self.features])
        if (like := self.predictor.like).descriptions:
            described = texts(like.descriptions)[like.features[self.features]]
            columns["description"] = texts([*[""] * len(first), *described])
        return Table(columns, mixed=True)

    def text(self) -> str | None:
        """The equation, if the model has just one."""
        if self.equation is None or len(self.equation[1]) > 1:
            return None
        predictor, (weights, (intercept,)) = self.predictor, self.equation
        outcome = predictor.target
        if predictor.positive is not None:
            outcome = _("log odds of {name}").format(name=predictor.classes[predictor.positive])
        # Terms that nearly cancel need more digits for their sum to be right.
        mean, spread = self._units
        reach = abs(intercept) + np.abs(weights[:, 0]) @ (np.abs(mean) + spread)
        change = np.abs(weights[:, 0]) @ spread
        digits = int(np.clip(np.log10(reach / change) + 4, 4, 12)) if change else 4
        terms = (
            f"{'−' if weight < 0 else '+'} {abs(weight):.{digits}g} × {self._spelt(name)}"
            for weight, name in zip(weights[:, 0].tolist(), self.names, strict=True)
        )
        return " ".join([f"{outcome} = {intercept:.{digits}g}".replace("= -", "= −"), *terms])

    def _spelt(self, name: str) -> str:
        steps = (step for origin in self.predictor.like.origins() for step in origin.chain)
        logs = [step for step in steps if isinstance(step, Logged) and name in step.columns]
        for step in logs:
            name = spelt_logarithm(name, step.base, step.offset)
        return f"[{name}]" if " " in name and not logs else name

    def to_json(self) -> dict[str, Any]:
        def by_name(values: Array) -> dict[str, Any]:
            return dict(zip(self.names, values.tolist(), strict=True))

        def by_class(values: Floats) -> Any:
            cells = values.tolist()
            return cells[0] if len(cells) == 1 else dict(zip(classes, cells, strict=True))

        classes, columns = self.predictor.classes, self.columns()
        if self.equation is None:
            profiles = {name: by_name(columns[f"mean_{name}"]) for name in classes}
            return {"intercept": None, "coefficients": None, "profiles": profiles or None}
        weights, intercepts = self.equation
        more = {"standard_errors": "standard_error", "standardised": "standardised", "vif": "vif"}
        return {
            "intercept": by_class(intercepts),
            "coefficients": dict(zip(self.names, map(by_class, weights), strict=True)),
            **{key: by_name(columns[name][1:]) for key, name in more.items() if name in columns},
        }
