"""From a raw table to a dataset: names, types, roles and gaps."""

import numpy as np

from immanqt.core.arrays import Floats, Mask
from immanqt.core.dataset import Dataset, Origin, Role, unique_names
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.task import Task, spans
from immanqt.files.inference.damage import damage_notices
from immanqt.files.inference.decimals import with_damage_marked
from immanqt.files.inference.design import design_notices, with_design
from immanqt.files.inference.orientation import DOUBT, doubts
from immanqt.files.inference.roles import find_target, named_labels, row_counters, target_hint
from immanqt.files.inference.types import ColumnTyper
from immanqt.files.options import ReadOptions
from immanqt.files.parsing.cells import Converter, any_number
from immanqt.files.parsing.coded import Coded
from immanqt.files.parsing.raw import Kind, RawTable, columns_with_text


def build(raw: RawTable, name: str, options: ReadOptions, origin: Origin, task: Task) -> Dataset:
    """Finish a raw table. Its `values` are used up."""
    names, notices = _names(raw)
    target, like_targets, target_notices = find_target(raw, names, options.target)
    labels = named_labels(raw) - {target}
    counters = _counters(raw) - {target, *labels}
    if counters and len({*labels, *counters, *like_targets, target} - {None}) < len(names):
        labels |= counters
        shown = listed(names[at] for at in sorted(counters))
        notices.append(
            Message("These count the rows, and are no measurements: {names}.", names=shown)
        )
    declared = (Kind.NOMINAL, Kind.PADDED, Kind.TEXT)
    text_columns = sorted(
        {*columns_with_text(raw.values), *labels}
        | {at for at, column in enumerate(raw.columns) if column.kind in declared}
    )
    convert = Converter(raw.decimal or ".", (*options.na, *raw.markers), options.not_na)
    typer = ColumnTyper(options, raw.decimal, convert)
    values = raw.values
    categories = {at: c.categories for at, c in enumerate(raw.columns) if c.kind is Kind.CODED}
    for at, cells in zip(text_columns, raw.texts(text_columns, task.part(0, 0.7)), strict=True):
        task.check()
        column = raw.columns[at]._replace(name=names[at])
        typed = typer.typed(column, Coded.of(cells), target=at == target, label=at in labels)
        values[at] = typed.values
        if typed.categories is not None:
            categories[at] = typed.categories
        if typed.is_label:
            labels.add(at)
    roles = np.full(len(names), Role.FEATURE, np.int8)
    roles[[*labels, *like_targets]] = Role.LABEL
    if target is not None:
        roles[target] = Role.TARGET
    numeric = np.ones(len(names), bool)
    numeric[list(categories)] = False
    notices += [*typer.all_notices(), *target_notices]
    notices += _mark_gaps(
        values, numeric, [m for m in (*raw.markers, *options.na) if m not in options.not_na], task
    )
    if labels:
        shown = listed(names[at] for at in sorted(labels))
        notices.append(Message("Kept as labels, and not ranked: {names}.", names=shown))
    descriptions = tuple(column.description for column in raw.columns)
    dataset = Dataset(
        name,
        tuple(names),
        values,
        roles,
        categories,
        descriptions if any(descriptions) else (),
        origin=origin,
        from_rows=raw.from_rows,
    )
    dataset, damage = with_damage_marked(dataset, options.drop_damaged, task.part(0.7, 0.8))
    notices += damage
    settled = raw.from_rows or raw.oriented or options.samples_in_rows
    if not settled and not any(notice.template == DOUBT for notice in raw.notices):
        notices += doubts(dataset)
    dataset = with_design(dataset, [column.role for column in raw.columns], options)
    notices += design_notices(dataset)
    if not (options.target or options.labels or raw.no_target or like_targets):
        notices += target_hint(dataset)
    notices += _gap_notices(dataset) + damage_notices(dataset, task.part(0.8, 1))
    # Set in place, so that the summary that the notices needed stays with the dataset.
    object.__setattr__(dataset, "notices", (*raw.notices, *notices))
    return dataset


def _counters(raw: RawTable) -> set[int]:
    """In a short table, a declared number is taken at its word."""
    short = raw.values.shape[1] < 30
    columns = ((at, raw.columns[at]) for at in row_counters(raw.values))
    return {at for at, c in columns if c.role is None and not (short and c.kind is Kind.NUMERIC)}


def numbered(raw: RawTable) -> list[str]:
    """The names, with X1, X2, ... for the columns that have none."""
    added = sum(not isinstance(column.source, int) for column in raw.columns[:1])
    return [name or f"X{at - added}" for at, name in enumerate(raw.names, 1)]


def _names(raw: RawTable) -> tuple[list[str], list[Message]]:
    given = raw.names
    if len(set(given) - {""}) == len(given):
        return given, []
    made = numbered(raw)
    if raw.has_header and not given[0]:
        made[0] = "id"
    # A name from the file is never the one that gives way.
    order = sorted(range(len(given)), key=lambda at: not given[at])
    for at, name in zip(order, unique_names([made[at] for at in order]), strict=True):
        made[at] = name
    pairs = list(zip(given, made, strict=True))
    notices = []
    if renamed := [f"{old} → {new}" for old, new in pairs if old and old != new]:
        notices.append(
            Message(
                "Repeated names changed ({count:,}): {names}.",
                count=len(renamed),
                names=listed(renamed),
            )
        )
    if raw.has_header and (unnamed := [new for old, new in pairs if not old]):
        notices.append(Message("Columns without a name were named {names}.", names=listed(unnamed)))
    return made, notices


def _mark_gaps(values: Floats, numeric: Mask, markers: list[str], task: Task) -> list[Message]:
    """Turn infinities, and numbers that mark a gap, into NaN."""
    codes = {text: code for text in markers if (code := any_number(text)) is not None}
    infinite, marked = 0, dict.fromkeys(codes, 0)
    for span in spans(*values.shape):
        task.check()
        block = values[span]
        infinite += _set_missing(block, np.isinf(block))
        for text, code in codes.items():
            marked[text] += _set_missing(block, (block == code) & numeric[span, None])
    notices = [
        Message("Cells of {marker} read as missing: {count:,}.", marker=text, count=count)
        for text, count in marked.items()
        if count
    ]
    if infinite:
        notices.append(Message("Infinite cells read as missing: {count:,}.", count=infinite))
    return notices


def _set_missing(block: Floats, cells: Mask) -> int:
    count = int(np.count_nonzero(cells))
    if count:
        block[cells] = np.nan
    return count


def _gap_notices(dataset: Dataset) -> list[Message]:
    missing = dataset.summary.missing
    gaps = missing[dataset.features]
    if gaps.size and (gaps == dataset.rows).all():
        raise InputError("The table has no values: every cell of every feature is missing.")
    notices = []
    if gaps.any():
        notices.append(
            Message(
                "Missing cells: {count:,}, in {names}.",
                count=int(gaps.sum()),
                names=listed(dataset.names_of(dataset.features[gaps > 0][:6])),
            )
        )
    if dataset.target is not None and missing[dataset.target]:
        notices.append(
            Message(
                "Rows without a value of {name}: {count:,}.",
                name=dataset.names[dataset.target],
                count=int(missing[dataset.target]),
            )
        )
    return notices
