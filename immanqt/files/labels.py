"""Class labels from a second file."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from immanqt.core.dataset import Role
from immanqt.core.ids import best_pair, could_be_ids, matching_rows
from immanqt.core.messages import Flag, InputError, Message, listed, warning
from immanqt.core.task import Task
from immanqt.files.formats.registry import read_contents, read_labels
from immanqt.files.inference.names import is_id, may_be_id, target_like
from immanqt.files.inference.roles import named_labels
from immanqt.files.inference.tables import raw_table
from immanqt.files.options import AmbiguousFile, ReadOptions
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.raw import Column, Kind, RawTable, columns_with_text

Cells = dict[int, Sequence[str]]


class LabelsFile(NamedTuple):
    """`all_names` include those of the columns that were ignored."""

    path: Path
    names: list[str]
    cells: Cells
    all_names: set[str]
    notices: Sequence[Message] = ()
    by_position: bool = False  # whether its format has no ids

    @property
    def ids(self) -> Cells:
        """The columns that may identify the samples."""
        several = len(self.cells) > 1 and not self.by_position
        return {at: cells for at, cells in self.cells.items() if several and _are_ids(cells)}


def labels_file(options: ReadOptions, task: Task) -> LabelsFile | None:
    if not options.labels:
        return None
    path = Path(options.labels)
    try:
        return _read(path, options, task)
    except InputError as error:
        raise InputError(
            "In the labels file {path}: {cause}", path=path.name, cause=error.message
        ) from None


def with_labels(raw: RawTable, labels: LabelsFile, options: ReadOptions, task: Task) -> RawTable:
    """The table with the columns of a labels file."""
    path, names, cells = labels.path, labels.names, labels.cells
    rows, keys, notices = _match(raw, labels, task)
    kept = [at for at in cells if at not in keys and names[at]]
    if not kept:
        raise InputError("The labels file {path} holds ids but no labels.", path=path.name)
    plain = target_like([names[at] for at in kept])
    classes = [at for at in kept if len(kept) == 1 or not is_id(names[at])]
    targets = [kept[at] for at in plain] or (classes if len(classes) == 1 else [])
    columns = [
        Column(
            names[at],
            ["" if row < 0 else cells[at][row] for row in rows],
            role=Role.TARGET if at in targets else Role.LABEL,
        )
        for at in kept
    ]
    if not targets and not options.target:
        shown = listed(column.name for column in columns)
        notices.append(
            warning("Choose the target with {option}: {names}.", option=Flag("target"), names=shown)
        )
    new = {column.name for column in columns}
    no_features = {*named_labels(raw), *target_like(raw.names)}
    no_features.update(at for at, c in enumerate(raw.columns) if c.role is Role.TARGET)
    replaced = [
        at
        for at, name in enumerate(raw.names)
        if name in new and raw.has_header and (at in no_features or name == options.target)
    ]
    if replaced:
        shown = listed(raw.columns[at].name for at in replaced)
        notices.append(Message("Replaced from the labels file: {names}.", names=shown))
    raw = raw.without_columns(replaced)
    for at, column in enumerate(raw.columns):
        if targets and column.role is Role.TARGET:
            raw.columns[at] = column._replace(role=Role.LABEL)
    return raw.with_columns(after=columns).with_notices(*labels.notices, *notices)


def _read(path: Path, options: ReadOptions, task: Task) -> LabelsFile:
    own = ReadOptions(
        target=options.target,
        ignore=options.ignore,
        samples_in_rows=True,
        encoding=options.encoding,
    )
    file = InputFile(path, own, task)
    if found := read_labels(file):
        columns, notices = found
        return LabelsFile(
            path, [*columns], dict(enumerate(columns.values())), {*columns}, notices, True
        )
    table, all_names = raw_table(read_contents(file), own, task)
    cells = dict(enumerate(table.texts(range(len(table.columns)), task)))
    names = table.names
    if not table.has_header and len(names) < 3 and options.target not in names:
        names[-1] = "class"
    return LabelsFile(path, names, cells, all_names)


def _match(
    raw: RawTable, labels: LabelsFile, task: Task
) -> tuple[Sequence[int], set[int], list[Message]]:
    """Each row's row in the labels file or −1, that file's id columns, and notices."""
    count = raw.values.shape[1]
    names, cells, theirs = labels.names, labels.cells, list(labels.ids)
    shared = {names[at] for at in theirs}
    same = [
        at for at, name in enumerate(raw.names) if name in shared and (raw.has_header or not at)
    ]
    candidates = sorted({*named_labels(raw), *columns_with_text(raw.values)[:20], *same})
    texts = zip(candidates, raw.texts(candidates, task), strict=True)
    ours = {
        at: ids
        for at, ids in texts
        if _are_ids(ids) or raw.columns[at].kind in (Kind.TEXT, Kind.PADDED)
    }
    theirs += [at for at in cells if len(cells) > 1 and at not in theirs and may_be_id(names[at])]
    if not ours or not theirs:
        if (
            len(cells[0]) != count
            and not raw.from_rows
            and len(raw.columns) - len(cells[0]) in range(4)
        ):
            raise AmbiguousFile(
                "The {labels:,} labels fit the table's columns, and not its rows; try {option}.",
                labels=len(cells[0]),
                option=Flag("features_in_rows"),
            )
        if len(cells[0]) != count:
            raise InputError(
                "There are no ids to join by, and {labels:,} labels do not fit {rows:,} rows.",
                labels=len(cells[0]),
                rows=count,
            )
        notice = warning("The labels were joined by position, as there are no ids to join by.")
        return range(count), {at for at in theirs if may_be_id(names[at])}, [notice]

    one, other, matches = best_pair(ours, {at: cells[at] for at in theirs})
    ids, their_ids = ours[one], cells[other]
    if not matches:
        raise AmbiguousFile(
            "No id in the labels file ({theirs}) is found in the table ({ours}); "
            "check {option} and {other}.",
            option=Flag("labels"),
            other=Flag("features_in_rows"),
            theirs=listed(their_ids, 3),
            ours=listed(ids, 3),
        )
    rows, notices = _join(ids, their_ids, [cells[at] for at in cells if names[at]])
    # The table's own key is an id from here on, even if it is a number under an unknown name.
    raw.columns[one] = raw.columns[one]._replace(role=Role.LABEL)
    return rows, {other}, notices


def _join(
    ids: Sequence[str], their_ids: Sequence[str], columns: list[Sequence[str]]
) -> tuple[list[int], list[Message]]:
    firsts = matching_rows(their_ids, their_ids).tolist()
    for row, (text, first) in enumerate(zip(their_ids, firsts, strict=True)):
        if text and any(column[first] != column[row] for column in columns):
            raise InputError("The labels file gives {id} twice, with different labels.", id=text)
    rows = matching_rows(ids, their_ids).tolist()
    notices = []
    if unmatched := [text for text, row in zip(ids, rows, strict=True) if row < 0]:
        notices.append(
            warning(
                "Rows not found in the labels file ({count:,}): {ids}.",
                count=len(unmatched),
                ids=listed(unmatched),
            )
        )
    if spare := len(set(firsts) - {-1, *rows}):
        notices.append(Message("Labels that match no row: {count:,}.", count=spare))
    return rows, notices


def _are_ids(cells: Sequence[str]) -> bool:
    """These columns have no roles yet, and two texts with a repeat are classes."""
    return could_be_ids(cells) and len(set(cells)) >= min(3, len(cells))
