"""A feature selector for scikit-learn pipelines. It needs the `sklearn` extra."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from immanqt.analysis.api import rank, select
from immanqt.analysis.sources import as_dataset
from immanqt.core.arrays import Mask


class Selector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keep the best `k` features `by` a criterion, or those that a subset `method` chooses.

    After `fit`, `order_` holds the chosen columns, best first. NaN is a missing value.
    """

    def __init__(
        self,
        by: str = "EV",
        *,
        k: int = 10,
        method: str | None = None,
        bins: int | str = "",
        classes: str = "",
    ) -> None:
        self.by = by
        self.k = k
        self.method = method
        self.bins = bins
        self.classes = classes

    def fit(self, X: Any, y: Any = None) -> Self:
        table = validate_data(self, X, ensure_all_finite="allow-nan", ensure_min_samples=2)
        target = None if y is None else np.asarray(y)
        data = as_dataset(table, target)
        common = {"by": self.by, "bins": self.bins, "classes": self.classes}
        if self.method:
            names = select(data, method=self.method, k=self.k, **common).features
        else:
            names = rank(data, measures=self.by, best=self.k, **common).features
        self.order_ = np.array([data.column(name) for name in names], np.intp)
        return self

    def _get_support_mask(self) -> Mask:
        check_is_fitted(self)
        return np.isin(np.arange(self.n_features_in_), self.order_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
