"""Tables with a feature in each row and a sample in each column."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from immanqt.core.dataset import Role
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.task import Task
from immanqt.files.inference.names import may_be_id
from immanqt.files.parsing.cells import MISSING, TEXT
from immanqt.files.parsing.raw import Column, Kind, RawTable, columns_with_text

SAMPLE = "sample"
_MOST_ANNOTATIONS = 4


def transposed(
    raw: RawTable, row: Callable[[int], list[str]], task: Task, annotations: list[int] | None = None
) -> RawTable:
    """Turn a table. Its `annotations`, columns about the features, name and describe them.

    `row` gives one row of the table as it was typed.
    """
    if annotations is None:
        annotations = _annotations(raw)
    samples = raw.without_columns(annotations)
    if not samples.columns:
        raise InputError("With features in rows, the table has no column of samples.")
    # A heading that recurs, such as the call beside each sample, is not about the features.
    headings = Counter(raw.columns[at].name for at in annotations[1:])
    used = annotations[:1] + [at for at in annotations[1:] if headings[raw.columns[at].name] == 1]
    about = raw.texts(used[:_MOST_ANNOTATIONS], task)
    rows = raw.values.shape[1]
    # The first column names the features, unless it has repeats and the next has none.
    second = used[:2] == [0, 1] and len(set(about[0])) < rows == len(set(about[1]))
    names = about.pop(second) if about else [""] * rows
    descriptions = [
        "; ".join(part for part in parts if part.lower() not in MISSING)
        for parts in zip(*about, strict=True)
    ]
    if unused := [raw.columns[at].name for at in annotations if at not in used[:_MOST_ANNOTATIONS]]:
        samples = samples.with_notices(
            Message(
                "Text columns skipped, as they are not samples ({count:,}): {names}.",
                count=len(unused),
                names=listed(dict.fromkeys(unused)),
            )
        )
    sources = [column.source for column in samples.columns if isinstance(column.source, int)]

    def fetch(features: list[int], task: Task) -> list[list[str]]:
        found = []
        for feature in features:
            task.check()
            cells = row(feature)
            found.append([cells[source] for source in sources])
        return found

    columns = [
        Column(name, at, description=descriptions[at] if descriptions else "")
        for at, name in enumerate(names)
    ]
    ids = [Column(SAMPLE, samples.names, Kind.TEXT, Role.LABEL)] if raw.has_header else []
    result = replace(samples, columns=columns, values=samples.values.T, fetch=fetch)
    return replace(result.with_columns(before=ids), has_header=bool(annotations), from_rows=True)


def _annotations(raw: RawTable) -> list[int]:
    """The columns that hold text where the others hold numbers, and a first column of ids."""
    values = raw.values
    probe = values[:, :: max(1, values.shape[1] // 500)]
    words = probe == TEXT
    numbers = ~words & ~np.isnan(probe)
    numeric = numbers[1:].any(axis=0)  # the features that are numbers
    textual = words[:, numeric].sum(axis=1) > numbers[:, numeric].sum(axis=1)
    found = set(np.flatnonzero(textual).tolist())
    first, name = values[0], raw.columns[0].name
    ids = (first == np.rint(first)).all() and len(np.unique(first)) == len(first)
    if columns_with_text(values[:1]) or (raw.has_header and (not name or may_be_id(name) or ids)):
        found.add(0)
    return sorted(found)
