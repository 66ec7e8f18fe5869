"""Turn a table that has a feature in each row and a sample in each column."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from immanqt.core.dataset import Role
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.task import Task
from immanqt.files.inference.annotations import Division
from immanqt.files.inference.headers import spread
from immanqt.files.inference.names import names_classes, target_like
from immanqt.files.inference.vendors import any_vendor
from immanqt.files.parsing.cells import MISSING, is_word
from immanqt.files.parsing.raw import Column, Kind, RawTable

SAMPLE = "sample"
_MOST_ANNOTATIONS = 4
_MOST_CLASS_ROWS = 8
_LONGEST_DESCRIPTION = 200  # of one annotation; a list of exons or peptides runs to thousands
_DECOY = re.compile(any_vendor(lambda vendor: vendor.decoys))


def transposed(
    raw: RawTable, row: Callable[[int], list[str]], task: Task, division: Division
) -> RawTable:
    """`row` gives one row of the table as it was typed."""
    if not division.samples:
        raise InputError("With features in rows, the table has no column of samples.")
    # A heading that recurs, such as the call beside each sample, is not about the features.
    headings = Counter(raw.columns[at].name for at in division.about[1:])
    used = [at for at in division.about if headings[raw.columns[at].name] < 2][:_MOST_ANNOTATIONS]
    names, descriptions = _names(raw, used, division.declared, task)
    notices = _decoy_notices(names)
    taken = {*used, *division.samples}
    if unused := [name for at, name in enumerate(raw.names) if at not in taken]:
        notices.append(
            Message(
                "Columns skipped, as they are not samples ({count:,}): {names}.",
                count=len(unused),
                names=listed(dict.fromkeys(unused), 8),
            )
        )
    sources = [s for at in division.samples if isinstance(s := raw.columns[at].source, int)]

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
    named = [Column(SAMPLE, [*division.samples.values()], Kind.TEXT, Role.LABEL)]
    values = raw.values[list(division.samples)].T
    result = replace(raw, columns=columns, values=values, fetch=fetch, from_rows=True)
    result = result.with_columns(before=named if raw.has_header else []).with_notices(*notices)
    return replace(result, has_header=bool(division.about))


def _names(
    raw: RawTable, used: list[int], declared: bool, task: Task
) -> tuple[Sequence[str], list[str]]:
    about = raw.texts(used, task)
    rows = raw.values.shape[1]
    # Names that repeat give way to ids that do not, but never to sentences.
    second = used[:2] == [0, 1] and len(set(about[0])) < rows == len(set(about[1]))
    second = second and not declared and not any(" " in cell for cell in about[1])
    names = about.pop(second) if about else [""] * rows
    return names, [
        "; ".join(part[:_LONGEST_DESCRIPTION] for part in parts if part.lower() not in MISSING)
        for parts in zip(*about, strict=True)
    ]


def _decoy_notices(names: Sequence[str]) -> list[Message]:
    decoys = list(filter(_DECOY.fullmatch, names))
    notice = Message(
        "Decoys and contaminants are among the features ({count:,}): {names}.",
        count=len(decoys),
        names=listed(decoys, 3),
    )
    return [notice] if decoys else []


def titles_as_labels(above: Sequence[list[str]], sources: list[int]) -> list[Column]:
    """The rows over the samples' names. Each is named by its last cell before the samples."""
    columns = []
    for row in above:
        name = next(filter(None, reversed(row[: sources[0]])), "")
        cells = spread([row[source] for source in sources])
        if len(set(cells)) > 1:
            plain = len(above) == 1 and not target_like([name])
            plain = plain and len(set(cells)) < len(cells) and any(map(is_word, cells))
            columns.append(Column("class" if plain else name or "group", cells, role=Role.LABEL))
    return columns


def with_class_row(raw: RawTable, added: int) -> RawTable:
    """A row named Group or the like is the target, among the first rows or the `added` last."""
    count = len(raw.columns)
    ends = [*range(min(_MOST_CLASS_ROWS, count - added)), *range(count - added, count)]
    named = [at for at in ends if names_classes(raw.columns[at].name)]
    plain = [at for at in named if target_like([raw.columns[at].name])]
    for at in (plain or named) if len(plain or named) == 1 else ():
        raw.columns[at] = raw.columns[at]._replace(role=Role.TARGET)
    return raw
