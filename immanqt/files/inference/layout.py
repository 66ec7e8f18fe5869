"""Where the table lies in a grid: title lines, the header, a row of units."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from immanqt.core.messages import Flag, InputError, Message, warning
from immanqt.files.inference.headers import (
    Rows,
    count_filled,
    filled_width,
    is_above_header,
    is_header,
    is_note,
    is_sparse_or_comment,
    is_total,
    is_units,
    probed_columns,
    usual_width,
)
from immanqt.files.options import AmbiguousFile, ReadOptions
from immanqt.files.parsing.cells import decimal_mark, is_code, is_number, is_word
from immanqt.files.parsing.grid import Grid

_MOST_TITLES = 500


@dataclass(frozen=True)
class Layout:
    """`header` has a name, perhaps empty, for each column of `body`."""

    header: list[str]
    body: Grid
    header_line: int | None
    titles: list[str]  # the first cell of each line above the table
    decimal: str | None  # None if a sample of the cells does not tell
    code_columns: set[int]  # columns of codes such as 007
    notices: list[Message]


def find_layout(grid: Grid, options: ReadOptions) -> Layout:
    if not len(grid):
        raise InputError("The file is empty.")
    count = max(5, min(60, 12_000 // len(grid.row(len(grid) // 2))))
    if options.header_row:
        top, named = _row_at(grid, options.header_row), True
    else:
        top, named = _find_top(grid, count, options)
    header = grid.row(top) if named else []
    notices = []
    if header[:1] == ["#"] and len(header) == usual_width(grid.sample(count)) + 1:
        del header[0]  # a header written as a comment
    if not options.header_row and named and not any(map(is_word, header)):
        notices.append(
            warning(
                "The first row was read as names; if it holds data, use {option}.",
                option=Flag("no_header"),
            )
        )
    if top:
        notices.append(Message("Title lines skipped: {count:,}.", count=top))
    if not named and not options.no_header:
        notices.append(
            warning(
                "No header was found; if the first row holds names, use {option}.",
                option=Flag("header_row"),
            )
        )
    body = grid.take(range(top + named, len(grid)))
    if not len(body):
        raise InputError("The file has a header but no rows of data.")
    if named:
        # A header of numbers may also be a row of data.
        record = grid.records[top] if any(map(is_word, header)) else None
        body, skipped = _data_rows(body, record, count, options)
        notices += skipped
    sample = body.sample(count)
    header, min_width = _fit_header(header, sample)
    probed = probed_columns(len(header))
    cells = [(column, row[column]) for row in sample for column in probed if column < len(row)]
    return Layout(
        header,
        replace(body, width=len(header), min_width=min_width),
        grid.lines[top] if named else None,
        [grid.row(row)[0] for row in range(top)],
        options.decimal or decimal_mark(cell for _, cell in cells),
        {column for column, cell in cells if is_code(cell)},
        notices,
    )


def _data_rows(
    body: Grid, header: object, count: int, options: ReadOptions
) -> tuple[Grid, list[Message]]:
    """The rows under a header, less its repeats, a row of units and a row of totals."""
    notices = []
    rows = [row for row, record in enumerate(body.records) if record != header]
    if 0 < len(rows) < len(body):
        repeats = len(body) - len(rows)
        notices.append(Message("Repeats of the header skipped: {count:,}.", count=repeats))
        body = body.take(rows)
    last = len(body) - 1
    while last and is_note(body.row(last), body.row(0), _gap_before(body, last)):
        notices.append(Message("Line {line} was skipped as a note.", line=body.lines[last]))
        last -= 1
    body = body.take(range(last + 1))
    if options.features_in_rows:
        return body, notices
    first, *others = body.sample(count)
    if is_units(first, others):
        notices.append(Message("Line {line} was skipped as a row of units.", line=body.lines[0]))
        body = body.take(range(1, len(body)))
    if len(others) > 1 and is_total(others[-1], others[:-1]):
        notices.append(Message("Line {line} was skipped as a row of totals.", line=body.lines[-1]))
        body = body.take(range(len(body) - 1))
    return body, notices


def _gap_before(body: Grid, row: int) -> bool:
    """Whether an empty line comes shortly before a row."""
    earlier = max(0, row - 5)
    return body.lines[row] - body.lines[earlier] > row - earlier


def _row_at(grid: Grid, line: int) -> int:
    row = bisect_left(grid.lines, line)
    if row == len(grid) or grid.lines[row] != line:
        raise AmbiguousFile(
            "Line {line} is empty; give the line of the names with {option}.",
            option=Flag("header_row"),
            line=line,
        )
    return row


def _find_top(grid: Grid, count: int, options: ReadOptions) -> tuple[int, bool]:
    """The table's first row, and whether it holds names."""
    data = grid.take(range(len(grid) // 2, len(grid))).sample(count)
    width = usual_width(data)
    full = sorted(map(count_filled, data))[len(data) // 2]
    last = min(len(grid) - 1, _MOST_TITLES)
    top = next(
        (row for row in range(last) if not is_sparse_or_comment(grid.row(row), full, width)), last
    )
    while True:
        first = grid.row(top)
        below = grid.take(range(top + 1, len(grid))).sample(count)
        if len(below) < 2 or top >= last or not is_above_header(first, below):
            break
        top += 1
    if not options.no_header and is_header(first, below, options):
        return top, True
    # With no header beneath them, sparse rows are a sparse header or sparse data.
    while top and len(above := grid.row(top - 1)) == width and any(map(is_number, above)):
        top -= 1
    if top and not options.no_header:
        above = grid.row(top - 1)
        if (len(above), width) == (1, 2) or (above[0] == "#" and len(above) == width + 1):
            return top - 1, True
    return top, False


def _fit_header(header: list[str], sample: Rows) -> tuple[list[str], int]:
    """A name for each column, and the number of cells that every row must have."""
    width = usual_width(sample)
    usual = [row for row in sample if len(row) == width]
    filled = max(map(filled_width, usual))
    if not header:
        return [""] * width, filled
    if len(header) == width - 1 and filled == width and 2 * len(usual) > len(sample):
        if len({row[0] for row in usual}) < len(usual):
            raise AmbiguousFile(
                "The header has {names:,} names but the rows have {cells:,} cells; "
                "check {option} and {other}.",
                option=Flag("sep"),
                other=Flag("header_row"),
                names=len(header),
                cells=width,
            )
        header = ["", *header]  # R leaves out the name of its column of row names
    trailing = width - len(header) if filled <= len(header) else 0
    return header + [""] * trailing, filled_width(header)
