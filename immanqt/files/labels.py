"""Class labels from a second file."""

from collections.abc import Sequence
from pathlib import Path

from immanqt.core.dataset import Role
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


def with_labels(
    raw: RawTable, path: Path, options: ReadOptions, task: Task
) -> tuple[RawTable, set[str]]:
    """The table with the columns of a labels file, and all the names in that file."""
    try:
        names, cells, had = _read(path, options, task)
    except InputError as error:
        raise InputError(
            "In the labels file {path}: {cause}", path=path.name, cause=error.message
        ) from None
    rows, keys, notices = _match(raw, names, cells, task)
    kept = [at for at in cells if at not in keys and names[at]]
    if not kept:
        raise InputError("The labels file {path} holds ids but no labels.", path=path.name)
    plain = target_like([names[at] for at in kept])
    classes = [at for at in kept if len(kept) == 1 or not is_id(names[at])]
    targets = [kept[at] for at in plain] or (classes if len(classes) == 1 else [])
    columns = [
        Column(
            names[at],
            ["" if row is None else cells[at][row] for row in rows],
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
    if replaced := [at for at, name in enumerate(raw.names) if name in new]:
        shown = listed(raw.columns[at].name for at in replaced)
        notices.append(Message("Replaced from the labels file: {names}.", names=shown))
    raw = raw.without_columns(replaced)
    for at, column in enumerate(raw.columns):
        if targets and column.role is Role.TARGET:
            raw.columns[at] = column._replace(role=Role.LABEL)
    return raw.with_columns(after=columns).with_notices(*notices), had


def _read(path: Path, options: ReadOptions, task: Task) -> tuple[list[str], Cells, set[str]]:
    own = ReadOptions(target=options.target, ignore=options.ignore)
    file = InputFile(path, own, task)
    if columns := read_labels(file):
        return list(columns), dict(enumerate(columns.values())), set(columns)
    table, had = raw_table(read_contents(file), own, task)
    return table.names, dict(enumerate(table.texts(range(len(table.columns)), task))), had


def _match(
    raw: RawTable, names: list[str], cells: Cells, task: Task
) -> tuple[Sequence[int | None], set[int], list[Message]]:
    """Each row's row in the labels file, the columns there that are its ids, and notices."""
    count = raw.values.shape[1]
    theirs = [at for at in cells if len(cells) > 1 and _varied(cells[at])]
    shared = {names[at] for at in theirs}
    same = [
        at for at, name in enumerate(raw.names) if name in shared and (raw.has_header or not at)
    ]
    candidates = sorted({*named_labels(raw), *columns_with_text(raw.values)[:20], *same})
    texts = zip(candidates, raw.texts(candidates, task), strict=True)
    ours = {at: ids for at, ids in texts if _varied(ids) or raw.columns[at].kind is Kind.TEXT}
    theirs += [at for at in cells if len(cells) > 1 and at not in theirs and may_be_id(names[at])]
    if not ours or not theirs:
        if len(cells[0]) != count:
            raise InputError(
                "There are no ids to join by, and {labels:,} labels do not fit {rows:,} rows.",
                labels=len(cells[0]),
                rows=count,
            )
        notice = warning("The labels were joined by position, as there are no ids to join by.")
        return range(count), {at for at in theirs if may_be_id(names[at])}, [notice]

    def merit(pair: tuple[int, int]) -> tuple[bool, bool, int]:
        mine, other = ours[pair[0]], cells[pair[1]]
        matches = len(set(map(_key, mine)) & set(map(_key, other)) - {""})
        return matches > 0, not (_counts_rows(mine) or _counts_rows(other)), matches

    best = max(((mine, other) for mine in ours for other in theirs), key=merit)
    ids, their_ids = ours[best[0]], cells[best[1]]
    if not merit(best)[0]:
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
    raw.columns[best[0]] = raw.columns[best[0]]._replace(role=Role.LABEL)
    return rows, {best[1]}, notices


def _join(
    ids: Sequence[str], their_ids: Sequence[str], columns: list[Sequence[str]]
) -> tuple[list[int | None], list[Message]]:
    # Ids are compared loosely (007 is 7, S1 is s1) only where that tells as many apart.
    exact = any(len(set(map(_key, side))) < len(set(side)) for side in (ids, their_ids))
    key = str if exact else _key
    index: dict[str, int] = {}
    for row, text in enumerate(their_ids):
        first = index.setdefault(key(text), row)
        if text and any(column[first] != column[row] for column in columns):
            raise InputError("The labels file gives {id} twice, with different labels.", id=text)
    index.pop("", None)
    rows = [index.get(key(text)) for text in ids]
    notices = []
    if unmatched := [text for text, row in zip(ids, rows, strict=True) if row is None]:
        notices.append(
            warning(
                "Rows not found in the labels file ({count:,}): {ids}.",
                count=len(unmatched),
                ids=listed(unmatched),
            )
        )
    if spare := len(set(index.values()).difference(rows)):
        notices.append(Message("Labels that match no row: {count:,}.", count=spare))
    return rows, notices


def _key(text: str) -> str:
    whole = text.removesuffix(".0")
    return (whole.lstrip("0") or "0") if whole.isdigit() else text.casefold()


def _varied(cells: Sequence[str]) -> bool:
    distinct = len(set(cells))
    return distinct == len(cells) or distinct > max(2, len(cells) / 2)


def _counts_rows(cells: Sequence[str]) -> bool:
    start = int(cells[0] != "0")
    return all(cell == str(row) for row, cell in enumerate(cells, start))
