"""The figures that papers report of predicted numbers, and of predicted classes."""

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, Mask, ratio

_Z = 1.959964  # for 95%
_DRAWS = 4000

Figures = dict[str, float]


def explained(observed: Floats, predicted: Floats, baseline: Floats | float) -> float:
    """1 − Σ (y − ŷ)² / Σ (y − baseline)²: R² or Q². NaN if the baseline is exact."""
    unit = float(np.abs(observed - baseline).max())  # so that no square overflows
    if not unit:
        return np.nan
    left, total = (np.square((observed - guess) / unit).sum() for guess in (predicted, baseline))
    return float(1 - left / total)


def root_mean_square(values: Floats) -> float:
    unit = float(np.abs(values).max()) or 1
    return float(unit * np.sqrt(np.square(values / unit).mean()))


def errors(observed: Floats, predicted: Floats) -> Figures:
    residuals = observed - predicted
    return {"rmse": root_mean_square(residuals), "mae": float(np.abs(residuals).mean())}


def concordance(observed: Floats, predicted: Floats) -> float:
    """Lin's CCC."""
    unit = float(np.abs(observed).max()) or 1
    x, y = observed / unit, predicted / unit
    shared = 2 * np.mean((x - x.mean()) * (y - y.mean()))
    return float(ratio(shared, x.var() + y.var() + (x.mean() - y.mean()) ** 2))


def of_fit(observed: Floats, fitted: Floats, leverages: Floats | None, exact: bool) -> Figures:
    """The training figures. `leverages` are a linear fit's, and F needs `exact` least squares."""
    r2, rows = explained(observed, fitted, observed.mean()), len(observed)
    spent = np.nan if leverages is None else float(leverages.sum())
    free = rows - spent if rows - spent > 1e-6 else np.nan
    left_out = np.nan
    if leverages is not None and leverages.max() < 1 - 1e-9:
        unseen = observed - (observed - fitted) / (1 - leverages)
        left_out = explained(observed, unseen, observed.mean())
    tested = exact and spent > 1.5 and r2 < 1
    return {
        "r2": r2,
        "r2_adjusted": 1 - (1 - r2) * (rows - 1) / free,
        **errors(observed, fitted),
        "ccc": concordance(observed, fitted),
        "q2_loo": left_out,
        "s": root_mean_square(observed - fitted) * float(np.sqrt(rows / free)),
        "F": r2 / (spent - 1) / ((1 - r2) / free) if tested else np.nan,
    }


def of_test(observed: Floats, predicted: Floats, training: Floats) -> Figures:
    """Q²F1 is about the training mean, Q²F2 about the test mean, and Q²F3 by the training SD."""
    found = errors(observed, predicted)
    return {
        "q2_f1": explained(observed, predicted, training.mean()),
        "q2_f2": explained(observed, predicted, observed.mean()),
        "q2_f3": 1 - (found["rmse"] / root_mean_square(training - training.mean())) ** 2,
        "ccc": concordance(observed, predicted) if len(observed) > 1 else np.nan,
        **found,
    }


def confusion(observed: Ints, probabilities: Floats) -> Ints:
    """Observed × predicted classes."""
    count = probabilities.shape[1]
    cells = observed * count + probabilities.argmax(axis=1)
    return np.bincount(cells, minlength=count * count).reshape(count, count)


def of_classes(observed: Ints, probabilities: Floats, positive: int | None) -> Figures:
    """Without a `positive` class, sensitivity, specificity and AUC are means over the classes."""
    areas = [
        roc_area(observed == code, probabilities[:, code])
        for code in (np.unique(observed).tolist() if positive is None else [positive])
    ]
    return {**of_counts(observed, probabilities, positive), "auc": float(np.mean(areas))}


def of_counts(observed: Ints, probabilities: Floats, positive: int | None) -> Figures:
    figures = _of_tables(confusion(observed, probabilities), positive)
    return {name: float(value) for name, value in figures.items()}


def _of_tables(tables: Array, positive: int | None) -> dict[str, Floats]:
    """Of (..., observed, predicted) counts. NaN where the class that a figure needs is absent."""
    sizes, calls, total = tables.sum(axis=-1), tables.sum(axis=-2), tables.sum(axis=(-2, -1))
    hits, others = tables.diagonal(axis1=-2, axis2=-1), total[..., None] - sizes
    recalls = ratio(hits, sizes)
    rejections = np.where(others > 0, 1 - ratio(calls - hits, others), np.nan)

    def chosen(shares: Floats) -> Floats:
        if positive is None:
            return ratio(np.where(sizes > 0, shares, 0).sum(axis=-1), (sizes > 0).sum(axis=-1))
        return shares[..., positive]

    spreads = [
        np.square(total * 1.0) - np.square(each * 1.0).sum(axis=-1) for each in (sizes, calls)
    ]
    agreement = hits.sum(axis=-1) * total - (sizes * calls).sum(axis=-1)
    mcc = ratio(agreement, np.sqrt(np.maximum(spreads[0] * spreads[1], 0)))
    return {
        "balanced_accuracy": ratio(recalls.sum(axis=-1), (sizes > 0).sum(axis=-1)),
        "accuracy": ratio(hits.sum(axis=-1), total),
        "sensitivity": chosen(np.where(sizes > 0, recalls, np.nan)),
        "specificity": chosen(rejections),
        "mcc": np.where((sizes > 0).sum(axis=-1) > 1, mcc, np.nan),
    }


def roc(positives: Mask, scores: Floats) -> tuple[Floats, Floats]:
    """The false and true positive rates at each threshold, from (0, 0) to (1, 1)."""
    levels = np.unique(-scores, return_inverse=True)[1]
    false, true = (
        np.append(0, np.bincount(levels, side).cumsum()) for side in (~positives, positives)
    )
    return ratio(false, false[-1]), ratio(true, true[-1])


def roc_area(positives: Mask, scores: Floats) -> float:
    if positives.all() or not positives.any():
        return np.nan
    false, true = roc(positives, scores)
    return float(np.trapezoid(true, false))


def intervals(
    observed: Ints, probabilities: Floats, positive: int | None
) -> dict[str, tuple[float, float]]:
    """95% intervals, which stay wide for a perfect score on few rows.

    Those of counts are Jeffreys', by drawing each class's row of the confusion matrix. That of AUC
    is Newcombe's score interval.
    """
    table, rng = confusion(observed, probabilities), np.random.default_rng(0)
    count = max(200, min(_DRAWS, 4_000_000 // table.size))
    prior = np.where(np.eye(len(table)), 0.5, 0.5 / max(len(table) - 1, 1))  # right, and wrong
    draws = rng.gamma(table + prior, size=(count, *table.shape))
    draws *= table.sum(axis=1)[:, None] / draws.sum(axis=2, keepdims=True)
    figures = of_classes(observed, probabilities, positive)
    ends = {
        name: np.quantile(each, [0.025, 0.975])
        for name, each in _of_tables(draws, positive).items()
    }
    sizes = table.sum(axis=1)
    ends["auc"] = _area_interval(figures["auc"], int(sizes[sizes > 0].min()), len(observed))
    return {
        name: (min(float(low), figures[name]), max(float(high), figures[name]))
        for name, (low, high) in ends.items()
    }


def _area_interval(area: float, fewer: int, rows: int) -> Floats:
    if np.isnan(area):
        return np.full(2, np.nan)
    true = np.linspace(0, 1, 4001)
    spread = 1 + (rows / 2 - 1) * ((1 - true) / (2 - true) + true / (1 + true))
    variance = true * (1 - true) * spread / (fewer * (rows - fewer))
    inside = np.append(true[np.square(true - area) <= _Z**2 * variance], area)
    return np.array([inside.min(), inside.max()])
