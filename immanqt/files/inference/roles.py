"""Which column is the target, and which are labels by their names."""

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.dataset import LABELS, Dataset, Role
from immanqt.core.messages import Flag, Message, listed, warning
from immanqt.files.inference.names import (
    is_id,
    is_no_feature,
    is_partition,
    may_be_id,
    names_classes,
    outcome_like,
    target_like,
)
from immanqt.files.options import AmbiguousFile
from immanqt.files.parsing.cells import TEXT
from immanqt.files.parsing.raw import Kind, RawTable

_FEWEST_COUNTED = 10  # rows counted from 1; from any other start, three times as many
_MOST_HINTED = 10  # categories
_LEADING = 3  # how many columns at the left may be ids by a doubtful name such as CID


def named_labels(raw: RawTable) -> set[int]:
    """The columns that are declared labels, or are ids, partitions or totals by name."""
    found = set()
    for at, column in enumerate(raw.columns):
        if column.role is not None:
            label = column.role in LABELS
        elif column.kind is Kind.NOMINAL:
            label = False  # its values decide: see `ColumnTyper`
        elif column.kind is Kind.NUMERIC:
            label = is_id(column.name) and _identifies(raw.values[at], column.name)
        elif is_no_feature(column.name):
            label = True
        elif is_id(column.name):
            values = raw.values[at]
            flags = len(values) > 2 and np.isin(values, (0, 1)).all()
            label = not flags and not _has_fractions(values)
        elif is_partition(column.name):
            gene = column.name == "SET" and len(np.unique(raw.values[at])) > 3
            label = not gene and not _has_fractions(raw.values[at])
        else:
            doubtful = (
                at < _LEADING and raw.has_header and (not column.name or may_be_id(column.name))
            )
            leading = doubtful and all(c in found or _is_text(raw, c) for c in range(at))
            row_names = not column.name and not at and _is_text(raw, at)
            label = leading and (row_names or _identifies(raw.values[at], column.name))
        if label:
            found.add(at)
    return found


def row_counters(values: Floats) -> list[int]:
    """The columns of whole numbers that count the rows, perhaps with a few left out.

    In a short table a real measurement may do so too, such as the length of a chain.
    """
    rows = values.shape[1]
    first, last = values[:, 0], values[:, -1]
    long_enough = rows >= np.where(first == 1, _FEWEST_COUNTED, 3 * _FEWEST_COUNTED)
    with np.errstate(invalid="ignore", over="ignore"):
        likely = long_enough & (last - first >= rows - 1) & (last - first < 2 * rows)
    likely &= (first == np.rint(first)) & (last == np.rint(last))
    return [at for at in np.flatnonzero(likely).tolist() if _counts_rows(values[at])]


def _counts_rows(values: Floats) -> bool:
    steps = np.diff(values) if np.isfinite(values).all() else np.zeros(1)
    return bool(steps.size and (steps >= 1).all() and (steps == 1).mean() >= 0.8)


def _is_text(raw: RawTable, column: int) -> bool:
    return raw.columns[column].kind in (Kind.TEXT, Kind.PADDED) or bool(
        (raw.values[column] == TEXT).any()
    )


def _has_fractions(values: Floats) -> bool:
    numbers = values[np.isfinite(values)]
    return not (numbers == TEXT).any() and bool((numbers != np.rint(numbers)).any())


def _identifies(values: Floats, name: str) -> bool:
    """Whether the numbers are whole and mostly distinct, as in 1, 2, 2, 3a. All, for a `CID`."""
    numbers = values[(values != TEXT) & ~np.isnan(values)]
    distinct = len(np.unique(numbers))
    varied = distinct == len(values) if name.upper() == "CID" else 2 * distinct > len(numbers)
    return bool(distinct and (numbers == np.rint(numbers)).all()) and (varied or not name)


def has_target(raw: RawTable) -> bool:
    declared = any(column.role is Role.TARGET for column in raw.columns)
    return declared or bool(target_like(raw.names) or outcome_like(raw.names))


def likely_target(data: Dataset) -> str:
    """Where there is no target, the one column of a few categories that could be it."""
    few = [at for at, names in data.categories.items() if 2 <= len(names) <= _MOST_HINTED]
    features = [at for at in few if data.roles[at] == Role.FEATURE]
    likely = [at for at in few if names_classes(data.names[at])] or features
    return data.names[likely[0]] if data.target is None and len(likely) == 1 else ""


def target_hint(data: Dataset) -> list[Message]:
    if not (name := likely_target(data)):
        return []
    return [
        Message(
            "There is no target yet. To find the features that tell {classes} apart, choose {name} "
            "as {option}.",
            classes=listed(data.categories[data.column(name)], 4),
            name=name,
            option=Flag("target"),
        )
    ]


def find_target(
    raw: RawTable, names: list[str], wanted: str | None
) -> tuple[int | None, list[int], list[Message]]:
    """The target, the other columns that look like one and so are not ranked, and notices."""
    declared = [at for at, column in enumerate(raw.columns) if column.role is Role.TARGET]
    named = target_like(raw.names) or ([] if declared else outcome_like(raw.names))
    like_targets = [at for at in named if raw.columns[at].role is not Role.FEATURE]
    # ARFF's last attribute is the target only for want of another, and is else a feature.
    by_place = {len(names) - 1}.difference(like_targets) if len(declared) == 1 else set()
    if wanted:
        target = _wanted(raw, names, wanted)
    else:
        candidates = declared or ([] if raw.no_target else like_targets)
        target = candidates[0] if len(candidates) == 1 else None
    others = [
        at for at in sorted({*like_targets, *declared}) if at != target and at not in by_place
    ]
    if not others:
        return target, [], []
    shown = listed(names[at] for at in others)
    if target is None and not wanted and not raw.no_target:
        notice = warning(
            "Several columns look like a target, and none of them is ranked: {names}. "
            "Choose one with {option}.",
            option=Flag("target"),
            names=shown,
        )
    else:
        notice = Message("Named like a target, and so not ranked: {names}.", names=shown)
    return target, others, [notice]


def _wanted(raw: RawTable, names: list[str], wanted: str) -> int | None:
    if wanted in names:
        return names.index(wanted)
    if wanted == "none":
        return None
    if wanted == "last":
        return len(names) - 1
    if wanted == "first":  # row names, which R and transposing put in front, do not count
        first = raw.columns[0]
        row_names = (raw.has_header and not first.name) or not isinstance(first.source, int)
        return int(row_names and len(names) > 1)
    close = [at for at, name in enumerate(names) if name.casefold() == wanted.strip().casefold()]
    if len(close) == 1:
        return close[0]
    likely = [names[at] for at in [*close, *target_like(names)]]
    raise AmbiguousFile(
        "There is no column named {name} for {option}; the columns include {names}.",
        option=Flag("target"),
        name=wanted,
        names=listed(dict.fromkeys([*likely, *names[:3], *names[-2:]]), 8),
    )
