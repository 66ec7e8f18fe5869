"""Charts of the data itself, which several jobs offer."""

from collections.abc import Sequence

import numpy as np

from immanqt.analysis.naming import chart_names
from immanqt.charts.chart import Chart
from immanqt.charts.heatmap import Heatmap
from immanqt.charts.histogram import Histogram
from immanqt.charts.scatter import Scatter
from immanqt.core.arrays import Floats, Ints, ratio
from immanqt.core.binning.codes import fit_cuts
from immanqt.core.binning.cuts import Cuts
from immanqt.core.binning.schemes import Kind, Scheme, parse_scheme
from immanqt.core.block import Block, block_of
from immanqt.core.classes import Classes, labelled_part
from immanqt.core.correlation import pearson
from immanqt.core.counts import tally
from immanqt.core.dataset import Dataset
from immanqt.core.messages import _, listed

_MOST_BARS = 100
_MOST_TILES = 20
_DISPLAY = parse_scheme("30")


def distribution(
    data: Dataset, column: int, binning: Scheme | Cuts, classes: Classes | None
) -> Chart:
    """A feature's histogram by class.

    The bars are the scheme's own bins where those are few and of equal width. Otherwise they
    are thirty plain bins. The cuts are drawn over them.
    """
    (title,), data = chart_names(data, np.array([column])), data.take_columns([column])
    if classes:
        data, classes = labelled_part(data, classes)
    block = block_of(data, np.array([0]))
    groups = classes.codes if classes else np.zeros(data.rows, np.intp)
    names = classes.names if classes else ("",)

    def counted(states: Ints, size: int) -> Ints:
        return tally(states[None] + 1, size + 1, groups, len(names))[:, 1:, 0]

    binary = classes and np.isin(block.values[~np.isnan(block.values)], (0, 1)).all()
    if block.nominal or binary or not block.present[0]:
        categories = data.categories.get(0) or (("0", "1") if binary else ("",))
        counts = counted(data.codes(0), len(categories))
        commonest = np.sort(np.argsort(-counts.sum(axis=0), kind="stable")[:_MOST_BARS])
        shares = ratio(100 * counts, counts.sum(axis=1, keepdims=True))
        return Histogram(
            x_label=title,
            y_label=_("% of the class") if classes else _("Rows"),
            counts=(shares.round(1) if classes else counts)[:, commonest],
            note=_shares_note(shares, categories, names) if classes else "",
            classes=names,
            categories=[categories[state] for state in commonest],
        )
    bars, cuts = _bars_and_cuts(block, binning, groups)
    return Histogram(
        x_label=title,
        y_label=_("Rows"),
        counts=counted(bars.apply(block.values[0]), len(bars.points) + 1),
        classes=names,
        edges=np.array([block.summary.low[0], *bars.points, block.summary.high[0]]),
        cuts=cuts.points if len(cuts.points) < _MOST_BARS else (),
        note=_higher_in(block.unit[0], classes) if classes else "",
    )


def against_target(data: Dataset, column: int) -> Chart:
    """A feature's scatter against a numeric target."""
    assert data.target is not None
    return Scatter(
        x_label=chart_names(data, np.array([column]))[0],
        y_label=data.names[data.target],
        x=data.values[column],
        y=data.values[data.target],
        names=data.row_names(),
    )


def correlations(data: Dataset, columns: Ints, keys: Ints) -> Chart:
    """Pearson's r among the first numeric features that vary."""
    top = np.flatnonzero(~data.nominal[columns] & ~data.summary.constant[columns])[:_MOST_TILES]
    block = block_of(data, columns[top]) if top.size else None
    matrix = pearson(block, block) if block else np.zeros((0, 0))
    return Heatmap(chart_names(data, columns[top]), keys[top], matrix, title=_("Pearson's r"))


def _bars_and_cuts(block: Block, binning: Scheme | Cuts, groups: Ints) -> tuple[Cuts, Cuts]:
    plain = fit_cuts(block, _DISPLAY)
    if isinstance(binning, Cuts):
        return plain, binning
    if (binning.bins(block.rows) or 0) > _MOST_BARS or binning.kind is Kind.RAW:
        return plain, Cuts(())
    own = fit_cuts(block, binning, groups)
    return own if binning.kind is Kind.WIDTH else plain, own


def _shares_note(shares: Floats, categories: Sequence[str], classes: Sequence[str]) -> str:
    """Of the category that tells the classes apart most; of two, the later."""
    at = 1 if len(categories) == 2 else int(np.ptp(shares, axis=0).argmax())
    parts = (
        _("{share:.0f}% of {name}").format(share=shares[code, at], name=classes[code])
        for code in np.argsort(-shares[:, at], kind="stable")
    )
    return f"{categories[at]}: {listed(parts, 4)}"


def _higher_in(values: Floats, classes: Classes) -> str:
    present = ~np.isnan(values)
    codes = classes.codes[present]
    sizes = np.bincount(codes)
    means = ratio(np.bincount(codes, values[present]), sizes)
    if np.ptp(means[sizes > 0]) < 1e-12:
        return ""
    return _("Higher in: {name}").format(name=classes.names[int(means.argmax())])
