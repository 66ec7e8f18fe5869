"""Find or load each numeric feature's cuts, and judge them against the classes."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from immanqt.analysis.inputs import gather
from immanqt.analysis.jobs.discretize.result import Discretization
from immanqt.analysis.jobs.discretize.saved import load_cuts
from immanqt.analysis.jobs.discretize.settings import DiscretizeSettings
from immanqt.core.arrays import Floats, Ints, ratio
from immanqt.core.binning.codes import cut_codes
from immanqt.core.binning.cuts import Cuts, CutTable
from immanqt.core.binning.supervised import caim_value
from immanqt.core.block import block_of
from immanqt.core.classes import Classes, classes_of, labelled_part, parse_cuts
from immanqt.core.counts import count
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.steps.intervals import find_cuts
from immanqt.core.task import Task, spans


def compute(
    datasets: Sequence[Dataset], settings: DiscretizeSettings, task: Task
) -> Discretization:
    saved = load_cuts(settings.apply_cuts) if settings.apply_cuts else None
    table = gather(
        datasets,
        settings,
        supervised=settings.supervised,
        may_be_empty=saved is not None,
        task=task,
    )
    data, classes = table.data, table.classes
    if classes is None:
        with suppress(InputError):  # classes are welcome here, but not needed
            classes = classes_of(data, settings.classes)

    task = task.part(0, 1, Message("Discretizing {count:,} features", count=len(data.features)))
    if saved is None:
        columns = table.features[~data.nominal[table.features]]
        groups = table.classes.codes if table.classes else None
        cuts = find_cuts(data, columns, settings.scheme, groups, task.part(0, 0.8))
    else:
        columns = np.sort(_numeric_columns(data, list(saved)))
        cuts = CutTable.of([saved[name] for name in data.names_of(columns)])
    if not columns.size:
        raise InputError("{dataset} has no numeric feature to discretize.", dataset=data.name)
    if own := settings.own_cuts():
        cuts = _with_own(cuts, columns, data, own)

    notices = list(table.notices)
    if (others := np.setdiff1d(data.features, columns, assume_unique=True)).size:
        notices.append(
            Message(
                "Features left as they are: {count:,} ({names}).",
                count=len(others),
                names=listed(data.names_of(others[:6])),
            )
        )
    return Discretization(
        datasets=tuple(datasets),
        settings=settings,
        notices=tuple(notices),
        data=data,
        classes=classes,
        columns=columns,
        cuts=cuts,
        quality=_quality(data, classes, columns, cuts, task.part(0.8, 1)) if classes else None,
    )


def _numeric_columns(data: Dataset, names: list[str]) -> Ints:
    if absent := [name for name in names if name not in data.positions]:
        raise InputError(
            "There are cuts for features that {dataset} lacks: {names}.",
            dataset=data.name,
            names=listed(absent),
        )
    columns = np.array([data.positions[name] for name in names], np.intp)
    if (text := columns[data.nominal[columns]]).size:
        raise InputError(
            "Cuts need numbers, but these hold text: {names}.", names=listed(data.names_of(text))
        )
    return columns


def _with_own(cuts: CutTable, columns: Ints, data: Dataset, own: dict[str, str]) -> CutTable:
    rows: dict[int, Cuts] = {}
    for column, (name, text) in zip(_numeric_columns(data, list(own)), own.items(), strict=True):
        if column not in columns:
            raise InputError("{name} is not among the features that are discretized.", name=name)
        row = int(np.searchsorted(columns, column))
        rows[row] = parse_cuts(text, cuts.row(row).closed)
    return cuts.replaced(rows)


def _quality(data: Dataset, classes: Classes, columns: Ints, cuts: CutTable, task: Task) -> Floats:
    """CAIM and CAIR × features."""
    data, classes = labelled_part(data, classes)
    data.summary  # noqa: B018 - computed once, before the threads want it

    def judge(span: slice) -> Floats:
        codes = cut_codes(block_of(data, columns[span]), cuts.closed_right(span))
        counts = count(codes, classes.codes, classes.count)
        caim = caim_value(counts.joint, cuts.intervals[span])
        return np.array([caim, ratio(counts.gain, counts.joint_entropy)])

    cells = max(data.rows, classes.count * cuts.points.shape[1])
    return np.hstack(task.map(judge, spans(len(columns), cells)))
