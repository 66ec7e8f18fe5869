"""The figures of a study's rows: an expression map, principal components and box plots."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from immanqt.analysis.naming import chart_names
from immanqt.analysis.result import ChartOffer
from immanqt.charts.boxes import Boxes
from immanqt.charts.chart import Chart
from immanqt.charts.curves import Series
from immanqt.charts.expression import Band, Expression
from immanqt.charts.points import Points
from immanqt.core.arrays import Floats, Ints, numbered
from immanqt.core.classes import Classes
from immanqt.core.dataset import Dataset, Role, encode_texts
from immanqt.core.messages import Message, _
from immanqt.core.models.inputs import Scaling
from immanqt.core.structure import average_linkage, principal_plane
from immanqt.core.validation.splitters import limited_sample

_MAPPED, _BOXED, _MOST_SELECTED = 30, 4, 100  # features
_MOST_MAPPED_ROWS = 400
_MOST_SHAPES = 6


class Shown(NamedTuple):
    """A result's features, best first, each with its row in the result's table."""

    data: Dataset
    classes: Classes | None
    columns: Ints
    keys: Ints

    def numeric(self, selected: Sequence[int], usual: int) -> "Shown":
        """The selected ones, or else the first few, of those that are numbers and vary."""
        fit = ~(self.data.nominal | self.data.summary.constant)[self.columns]
        wanted = np.flatnonzero(fit & np.isin(self.keys, selected))[:_MOST_SELECTED]
        places = wanted if wanted.size else np.flatnonzero(fit)[:usual]
        return self._replace(columns=self.columns[places], keys=self.keys[places])

    def z_scores(self) -> Floats:
        inputs = Scaling.fit(self.data, self.columns).apply(self.data)
        return np.where(inputs.known, inputs.values, np.nan)


def study_offers(shown: Callable[[int], Shown], selected: Sequence[int]) -> dict[str, ChartOffer]:
    """`shown` gives the features of the part that a table row belongs to."""
    first = shown(0)
    several = selected if len(selected) > 1 else ()
    offers = {
        "pca": ChartOffer(
            Message("Principal components"), lambda r: _chosen_plane(shown(r), several)
        )
    }
    if _a_choice(first.data, first.columns):
        title = Message("Principal components of all the features")
        offers["pca-all"] = ChartOffer(title, lambda row: _chosen_plane(_all_of(shown(row)), ()))
    if first.numeric((), 1).columns.size:
        offers["expression"] = ChartOffer(
            Message("Expression map"), lambda row: _expression(shown(row).numeric(several, _MAPPED))
        )
        offers["box"] = ChartOffer(
            Message("Box plots"), lambda row: _boxes(shown(row).numeric(selected, _BOXED))
        )
    return offers


def _a_choice(data: Dataset, columns: Ints) -> bool:
    """Not just all but the few that are set aside for their gaps."""
    return len(columns) < 0.9 * len(data.features)


def _all_of(shown: Shown) -> Shown:
    return shown._replace(columns=shown.data.features)


def _chosen_plane(shown: Shown, selected: Sequence[int]) -> Chart:
    """Its points are no rows of the result's table, so they have no keys."""
    columns = shown.columns[np.isin(shown.keys, selected)] if selected else shown.columns
    chart = principal(shown.data, shown.classes, columns)
    return replace(chart, groups=[replace(group, keys=None) for group in chart.groups])


def principal(data: Dataset, classes: Classes | None, columns: Ints | None = None) -> Points:
    """Of the standardised features. Colours are classes, and shapes batches. A key is a row."""
    columns = data.features if columns is None else columns
    scores, shares = principal_plane(Scaling.fit(data, columns).apply(data).values)
    names = np.array(data.row_names(), object)
    by_class, batch = _class_band(data, classes), _batch_band(data)
    by_batch = batch.codes if batch and len(batch.names) <= _MOST_SHAPES else None
    groups, colours, shapes = [], [], []
    kinds = numbered(
        np.column_stack([by_class.codes, by_class.codes if by_batch is None else by_batch])
    )
    for rows in (np.flatnonzero(kinds == kind) for kind in range(kinds.max() + 1)):
        code = int(by_class.codes[rows[0]])
        label = by_class.names[code] if code >= 0 else _("No class") * bool(classes)
        groups.append(Series(label, scores[0, rows], scores[1, rows], names[rows], rows))
        colours.append(code if classes else 0)
        shapes.append(max(code if by_batch is None else int(by_batch[rows[0]]), 0))
    note = _("Features: {count:,}").format(count=len(columns))
    if classes and _a_choice(data, columns):
        note = _("Features chosen on these rows: {count:,}").format(count=len(columns))
    return Points(
        groups,
        colours=colours,
        shapes=shapes,
        shape_names=[f"{batch.title} {n}" for n in batch.names]
        if batch and by_batch is not None
        else (),
        note=note,
        x_label=f"PC1 ({shares[0]:.1%})",
        y_label=f"PC2 ({shares[1]:.1%})",
    )


def _class_band(data: Dataset, classes: Classes | None) -> Band:
    if classes is None or data.target is None:
        return Band("", np.full(data.rows, -1), ())
    return Band(data.names[data.target], classes.codes, classes.names)


def _batch_band(data: Dataset) -> Band | None:
    if (column := data.holder(Role.BATCH)) is None:
        return None
    codes, names = encode_texts(data.cell_texts(column))
    return Band(data.names[column], np.fmax(codes, -1).astype(np.intp), names)


def _expression(shown: Shown) -> Chart:
    data, by_class = shown.data, _class_band(shown.data, shown.classes)
    strata, rng = numbered(by_class.codes), np.random.default_rng(0)
    drawn = limited_sample(strata, np.bincount(strata), _MOST_MAPPED_ROWS, rng, even=True)
    rows = np.flatnonzero(drawn)
    z = shown.z_scores()[:, rows]
    filled = np.clip(np.nan_to_num(z), -3, 3)  # or an outlier would be the first split
    down, tree = average_linkage(filled).order, average_linkage(filled.T)
    order, bands = rows[tree.order], (by_class, _batch_band(data))
    label = (
        _("Samples")
        if len(rows) == data.rows
        else _("A sample of {count:,} rows").format(count=len(rows))
    )
    return Expression(
        chart_names(data, shown.columns[down]),
        shown.keys[down],
        z[np.ix_(down, tree.order)],
        list(np.array(data.row_names(), object)[order]),
        [band._replace(codes=band.codes[order]) for band in bands if band and band.names],
        tree.joins,
        x_label=label,
    )


def _boxes(shown: Shown) -> Chart:
    """Features in unlike units are shown as z-scores."""
    data, band = shown.data, _class_band(shown.data, shown.classes)
    low, high = data.summary.low[shown.columns], data.summary.high[shown.columns]
    alike = high.max() / 2 - low.min() / 2 <= 4 * (high / 2 - low / 2).min()
    names = chart_names(data, shown.columns)
    return Boxes(
        names,
        shown.keys,
        data.values[shown.columns] if alike else shown.z_scores(),
        band.codes if band.names else np.zeros(data.rows, np.intp),
        band.names or ("",),
        y_label=_("Value") if alike else _("z-score"),
    )
