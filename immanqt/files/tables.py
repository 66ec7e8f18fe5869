"""From the cells found in a file to a raw table with a sample in each row."""

from dataclasses import replace

from immanqt.core.dataset import Role
from immanqt.core.messages import Message
from immanqt.core.task import Task
from immanqt.files.building import numbered
from immanqt.files.formats import Found
from immanqt.files.grid import Grid
from immanqt.files.layout import Layout, find_layout
from immanqt.files.options import ReadOptions
from immanqt.files.raw import Raw, from_layout, without_empty, without_ignored
from immanqt.files.transposing import transposed


def layout_of(found: Found, options: ReadOptions) -> Layout:
    """The layout that the format declares, or else that the cells show."""
    if found.columns is not None:
        names = [column.name for column in found.columns]
        return Layout(names, found.grid, found.header_line, [], options.decimal or ".", set(), [])
    if found.header_line:
        options = replace(options, header_row=found.header_line, no_header=False)
    return find_layout(found.grid, options)


def raw_table(found: Found, options: ReadOptions, task: Task) -> tuple[Raw, set[str]]:
    """The table without its ignored columns, and every name that it had."""
    layout = layout_of(found, options)
    body = layout.body
    raw = from_layout(layout, options, task.part(0, 0.9))
    if found.columns is not None:
        raw = replace(raw, columns=found.columns, headed=True)
    for at, column in enumerate(raw.columns if found.roles else ()):
        role, kind = found.roles.get(column.name, (None, column.kind))
        raw.columns[at] = column._replace(role=role, kind=kind)
    raw = replace(raw, no_target=found.no_target).noting(*found.notices, *_empty_rows(found))
    raw = without_empty(raw)
    if not raw.headed and not options.features_in_rows:
        columns = zip(raw.columns, numbered(raw), strict=True)
        raw = replace(raw, columns=[column._replace(name=name) for column, name in columns])
    names = set(raw.names)
    if options.features_in_rows or found.annotations:
        raw = _turned(raw, body, found, options, task.part(0.9, 1))
        names.update(raw.names)
    return without_ignored(raw, options.ignore), names


def _empty_rows(found: Found) -> list[Message]:
    """A notice of the gaps between rows. In ARFF they are comments, and mean nothing."""
    grid = found.grid
    count = grid.lines[-1] - grid.lines[0] + 1 - len(grid) if found.columns is None else 0
    if count and found.sep:  # a quoted cell may span lines
        count -= sum(record.count("\n") for record in grid.records[:-1])
    return [Message("Empty rows skipped: {count:,}.", count=count)] if count > 0 else []


def _turned(raw: Raw, body: Grid, found: Found, options: ReadOptions, task: Task) -> Raw:
    raw = without_ignored(raw, options.ignore)
    sources = [column.source for column in raw.columns if isinstance(column.source, int)]
    first = found.annotations
    about = [at for at, source in enumerate(sources) if source < first] if first else None
    turned = transposed(raw, body.full_row, task, about)
    for at in range(1, min(1 + found.label_rows, len(turned.columns))):
        turned.columns[at] = turned.columns[at]._replace(role=Role.LABEL)
    samples = [
        column._replace(source=[column.source[source - 1] for source in sources if source])
        for column in found.samples
        if not isinstance(column.source, int)
    ]
    return turned.beside(after=samples) if samples else turned
