"""From the cells found in a file to a raw table with a sample in each row."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.dataset import Role
from immanqt.core.ids import Ids
from immanqt.core.messages import InputError, Message, listed
from immanqt.core.task import Task, spans
from immanqt.files.inference.annotations import Clues, declared_division, find_division
from immanqt.files.inference.building import numbered
from immanqt.files.inference.headers import spread
from immanqt.files.inference.layout import Layout, find_layout
from immanqt.files.inference.names import may_be_id
from immanqt.files.inference.roles import has_target
from immanqt.files.inference.sample_names import with_named_groups
from immanqt.files.inference.transposing import titles_as_labels, transposed, with_class_row
from immanqt.files.inference.vendors import missing_markers
from immanqt.files.options import ReadOptions
from immanqt.files.parsing.cells import TEXT, Converter, decimal_mark
from immanqt.files.parsing.coded import Coded
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.grid import Grid
from immanqt.files.parsing.raw import Column, Kind, RawTable, columns_with_text


def layout_of(contents: Contents, options: ReadOptions, ids: Sequence[Ids] = ()) -> Layout:
    """The layout that the format declares, or else that the cells show."""
    if contents.columns is not None:
        names = [column.name for column in contents.columns]
        untyped = any(column.kind is Kind.UNKNOWN for column in contents.columns)
        mark = options.decimal or (None if untyped else ".")
        return Layout(names, contents.grid, contents.header_line, mark, options.features_in_rows)
    if contents.header_line:
        options = replace(options, header_row=contents.header_line, no_header=False)
    if contents.annotations and not options.samples_in_rows:
        options = replace(options, features_in_rows=True)
    elif contents.roles and not options.features_in_rows:  # we wrote it
        options = replace(options, samples_in_rows=True)
    return find_layout(contents.grid, options, ids)


def raw_table(
    contents: Contents, options: ReadOptions, task: Task, ids: Sequence[Ids] = ()
) -> tuple[RawTable, set[str]]:
    """The table without its ignored columns, and every name that it had."""
    layout = layout_of(contents, options, ids)
    raw = _parsed(layout, contents, options, task.part(0, 0.9))
    if contents.columns is not None:
        raw = replace(raw, columns=contents.columns, has_header=True)
    for at, column in enumerate(raw.columns if contents.roles else ()):
        role, kind = contents.roles.get(column.name, (None, column.kind))
        raw.columns[at] = column._replace(role=role, kind=kind)
    declared = bool(contents.roles) or contents.columns is not None
    raw = replace(raw, no_target=contents.no_target, oriented=declared)
    raw = _without_empty(raw.with_notices(*contents.notices, *_empty_rows(contents)))
    if not raw.has_header and not layout.in_rows:
        columns = zip(raw.columns, numbered(raw), strict=True)
        raw = replace(raw, columns=[column._replace(name=name) for column, name in columns])
    names = set(raw.names)
    if layout.in_rows:
        raw = without_ignored(raw, options.ignore)
        raw = _with_samples_in_rows(raw, layout, contents, ids, task.part(0.9, 1))
        classless = not (contents.annotations or options.labels or has_target(raw))
        if classless and not isinstance(samples := raw.columns[0].source, int):
            raw = with_named_groups(raw, samples)
        names.update(raw.names)
    return without_ignored(raw, options.ignore), names


def _empty_rows(contents: Contents) -> list[Message]:
    """A notice of the gaps between rows. In ARFF they are comments, and mean nothing."""
    grid = contents.grid
    inferred = contents.columns is None and not contents.samples
    count = grid.lines[-1] - grid.lines[0] + 1 - len(grid) if inferred else 0
    if count and contents.sep:  # a quoted cell may span lines
        count -= sum(record.count("\n") for record in grid.records[:-1])
    return [Message("Empty rows skipped: {count:,}.", count=count)] if count > 0 else []


def _with_samples_in_rows(
    raw: RawTable, layout: Layout, contents: Contents, ids: Sequence[Ids], task: Task
) -> RawTable:
    sources = [column.source for column in raw.columns if isinstance(column.source, int)]
    if first := contents.annotations:
        division = declared_division(raw, [at for at, s in enumerate(sources) if s < first])
    else:
        top = [layout.body.full_row(row) for row in range(min(8, len(layout.body)))]
        division = find_division(raw, Clues(list(map(spread, layout.above)), top, ids))
    result = transposed(raw, layout.body.full_row, task, division)
    for at in range(1, min(1 + contents.label_rows, len(result.columns))):
        result.columns[at] = result.columns[at]._replace(role=Role.LABEL)
    sources = [sources[at] for at in division.samples]
    labels = [
        column._replace(source=["".join(column.source[s - 1 : s]) for s in sources])
        for column in contents.samples
        if not isinstance(column.source, int)
    ]
    if first:
        return result.with_columns(after=labels) if labels else result
    labels = titles_as_labels(layout.above, sources)
    return with_class_row(result.with_columns(after=labels) if labels else result, len(labels))


def _parsed(layout: Layout, contents: Contents, options: ReadOptions, task: Task) -> RawTable:
    """Parse the body of a table."""
    body, mark = layout.body, layout.decimal
    markers = (*options.na, *contents.markers)
    convert = Converter(mark or ".", markers, options.not_na)
    textual = _likely_textual(layout, contents.columns or (), convert)
    values = body.numbers(convert, task, textual)
    if mark is None and (mark := _mark_of_all_cells(body, values, task)) == ",":
        values = body.numbers(Converter(mark, markers, options.not_na), task, textual)
    columns = [Column(name, source) for source, name in enumerate(layout.header)]
    for source in layout.code_columns:
        columns[source] = columns[source]._replace(kind=Kind.PADDED)
    return RawTable(
        columns,
        values,
        body.texts,
        mark,
        tuple(layout.notices),
        (*missing_markers(layout.header, layout.titles), *contents.markers),
        has_header=layout.header_line is not None,
    )


def _likely_textual(layout: Layout, declared: Sequence[Column], convert: Converter) -> set[int]:
    """The columns whose texts will be wanted. A wrong guess only costs time."""
    found = {at for at, column in enumerate(declared) if column.kind in (Kind.NOMINAL, Kind.TEXT)}
    found.update(at for at, name in enumerate(layout.header[:3]) if not name or may_be_id(name))
    middle = layout.body.row(len(layout.body) // 2)[: layout.body.width]
    return {*found, *layout.code_columns, *np.flatnonzero(convert.many(middle) == TEXT).tolist()}


def _mark_of_all_cells(body: Grid, values: Floats, task: Task) -> str | None:
    """The decimal mark, by all the cells, of a table whose sample did not tell."""
    for span in spans(*values.shape):
        block = values[span]
        plain = block[(np.abs(block) < 1e12) & (block != TEXT)]
        size = np.abs(plain)
        fraction = plain != np.rint(plain)
        if (fraction & ((size < 1) | (size > 1000) | (plain != plain.round(3)))).any():
            return "."
    texts = body.texts(columns_with_text(values), task.part(1, 1))
    return decimal_mark(cell for cells in texts for cell in Coded.of(cells).texts)


def _without_empty(raw: RawTable) -> RawTable:
    """Drop the columns that have neither a name nor a value."""
    unnamed = [c for c, column in enumerate(raw.columns) if not column.name]
    empty = [c for c in unnamed if np.isnan(raw.values[c]).all()]
    if empty and empty != [len(raw.columns) - 1]:  # that one is a trailing separator
        raw = raw.with_notices(Message("Empty columns skipped: {count:,}.", count=len(empty)))
    return raw.without_columns(empty)


def without_ignored(raw: RawTable, ignore: Sequence[str]) -> RawTable:
    """Drop the columns that the user or the file asks to."""
    unwanted = set(ignore)
    columns = enumerate(raw.columns)
    dropped = [c for c, column in columns if column.name in unwanted or column.role is Role.IGNORED]
    if len(dropped) == len(raw.columns):
        raise InputError("The table has no columns left to read.")
    if dropped:
        names = listed(dict.fromkeys(raw.columns[column].name for column in dropped))
        raw = raw.with_notices(
            Message("Columns ignored ({count:,}): {names}.", count=len(dropped), names=names)
        )
    return raw.without_columns(dropped)
