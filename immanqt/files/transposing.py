"""Tables with a feature in each row and a sample in each column."""

from dataclasses import replace

import numpy as np

from immanqt.core.dataset import Role
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.task import Task
from immanqt.files.cells import TEXT
from immanqt.files.grid import Grid
from immanqt.files.names import names_rows
from immanqt.files.raw import Column, Kind, Raw, holding_text

SAMPLE = "sample"


def transposed(raw: Raw, body: Grid, task: Task, annotations: list[int] | None = None) -> Raw:
    """Turn a table. Its `annotations`, columns about the features, name and describe them."""
    if annotations is None:
        annotations = _annotations(raw)
    about = raw.texts(annotations[:4], task)
    samples = raw.without(annotations)
    if not samples.columns:
        raise InputError("With features in rows, the table has no column of samples.")
    rows = raw.values.shape[1]
    distinct = [len(set(cells)) for cells in about]
    # The first column names the features, unless it has repeats and the next has none.
    naming = int(distinct[1:2] == [rows] and distinct[0] < rows and annotations[:2] == [0, 1])
    names = about.pop(naming) if about else [""] * rows
    telling = [cells for cells in about if len(set(cells)) > min(3, rows // 2)]
    descriptions = ["; ".join(filter(None, parts)) for parts in zip(*telling, strict=True)]
    used = {naming} | {i + (i >= naming) for i, cells in enumerate(about) if cells in telling}
    if unused := [raw.columns[c].name for i, c in enumerate(annotations) if i not in used]:
        samples = samples.noting(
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
            cells = body.fitted(feature, body.row(feature))
            found.append([cells[source] for source in sources])
        return found

    columns = [
        Column(name, row, description=descriptions[row] if descriptions else "")
        for row, name in enumerate(names)
    ]
    ids = [Column(SAMPLE, samples.names, Kind.TEXT, Role.LABEL)] if raw.headed else []
    turned = replace(samples, columns=columns, values=samples.values.T, fetch=fetch)
    return replace(turned.beside(before=ids), headed=bool(annotations))


def _annotations(raw: Raw) -> list[int]:
    """The columns that hold text where the others hold numbers, and a first column of ids."""
    values = raw.values
    probe = values[:, :: max(1, values.shape[1] // 500)]
    words = probe == TEXT
    numbers = ~words & ~np.isnan(probe)
    numeric = numbers[1:].any(axis=0)  # the features that are numbers
    wordy = words[:, numeric].sum(axis=1) > numbers[:, numeric].sum(axis=1)
    found = set(np.flatnonzero(wordy).tolist())
    first, name = values[0], raw.columns[0].name
    ids = (first == np.rint(first)).all() and len(np.unique(first)) == len(first)
    if holding_text(values[:1]) or (raw.headed and (not name or names_rows(name) or ids)):
        found.add(0)
    return sorted(found)
