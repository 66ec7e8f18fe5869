"""Where the table lies in a grid: its title lines, its header and its rows of data."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from immanqt.core.ids import Ids
from immanqt.core.messages import Flag, InputError, Message, warning
from immanqt.files.inference.asides import describing_notice, without_asides
from immanqt.files.inference.headers import (
    Rows,
    count_filled,
    filled_width,
    index_names,
    is_above_header,
    is_header,
    is_numbered_half,
    is_sparse_or_comment,
    is_upper_half,
    lower_levels,
    mostly_repeats,
    probed_columns,
    stacked,
    stacked_levels,
    usual_width,
)
from immanqt.files.inference.orientation import doubt_of_first_row, settling_sign
from immanqt.files.inference.vendors import vendor_in_rows
from immanqt.files.options import AmbiguousFile, ReadOptions
from immanqt.files.parsing.cells import decimal_mark, is_code, is_number, is_word
from immanqt.files.parsing.grid import Grid

_MOST_TITLES = 500
_MOST_LEVELS = 5  # rows of one header
_MOST_TOP_ROWS = 8  # that tell of the columns, on either side of the header


@dataclass(frozen=True)
class Layout:
    """`header` has a name, perhaps empty, for each column of `body`."""

    header: list[str]
    body: Grid
    header_line: int | None
    decimal: str | None  # None if a sample of the cells does not tell
    in_rows: bool  # whether the features are
    titles: Sequence[str] = ()  # the first cell of each line above the table
    above: Sequence[list[str]] = ()  # those lines that may be titles of groups of columns
    code_columns: Collection[int] = ()  # columns of codes such as 007
    notices: Sequence[Message] = ()


def find_layout(grid: Grid, options: ReadOptions, ids: Sequence[Ids] = ()) -> Layout:
    """`ids` are the columns of a labels file that may name the samples."""
    if not len(grid):
        raise InputError("The file is empty.")
    count = max(5, min(60, 12_000 // len(grid.row(len(grid) // 2))))
    if options.header_row:
        top, named = _row_at(grid, options.header_row), True
    else:
        top, named = _find_top(grid, count, options)
    header = grid.row(top) if named else []
    if header[:1] == ["#"] and len(header) == usual_width(grid.sample(count)) + 1:
        del header[0]  # a header written as a comment
    levels = [header]
    if named and not options.header_row:
        levels, top = _levels(grid, header, top, count)
    notices = _header_notices(levels[-1], top, options)
    above = _rows_above(grid, top) if named else []
    header, body = stacked_levels(levels), grid.take(range(top + named, len(grid)))
    if len(body) > 1 and (names := index_names(levels, body.row(0))):
        notices.append(describing_notice(body.lines[0]))
        header, body = names + header[len(names) :], body.take(range(1, len(body)))
    if named and len(body) > 3 and is_numbered_half(header, body.row(0), body.sample(count)[1:]):
        header, body = stacked(header, body.row(0)), body.take(range(1, len(body)))
    if not len(body):
        raise InputError("The file has a header but no rows of data.")
    in_rows = options.features_in_rows
    if named:
        # A header of numbers may also be a row of data.
        record = grid.records[top] if any(map(is_word, header)) else None
        body, in_rows, skipped = _data_rows(body, header, record, count, options, ids)
        notices += skipped
    sample = body.sample(count)
    header, min_width = _fit_header(header, sample)
    probed = probed_columns(len(header))
    cells = [(column, row[column]) for row in sample for column in probed if column < len(row)]
    return Layout(
        header,
        replace(body, width=len(header), min_width=min_width),
        grid.lines[top] if named else None,
        options.decimal or decimal_mark(cell for _, cell in cells),
        in_rows,
        [grid.row(row)[0] for row in range(top)],
        [row for row in above if len(row) == len(header)],
        {column for column, cell in cells if is_code(cell)},
        notices,
    )


def _levels(grid: Grid, header: list[str], top: int, count: int) -> tuple[Rows, int]:
    """The rows of a header that was found at `top`, and the place of the lowest."""
    if mostly_repeats(header):
        following = range(top + 1, min(top + _MOST_LEVELS, len(grid) - 1))
        data = grid.take(range(following.stop, len(grid))).sample(count)
        if lower := lower_levels(header, list(map(grid.row, following)), data):
            return [header, *lower], top + len(lower)
    upper = [row for row in _rows_above(grid, top)[-1:] if is_upper_half(row, header)]
    return [*upper, header], top


def _header_notices(header: list[str], top: int, options: ReadOptions) -> list[Message]:
    notices = []
    if not options.header_row and header and not any(map(is_word, header)):
        notices.append(
            warning(
                "The first row was read as names; if it holds data, use {option}.",
                option=Flag("no_header"),
            )
        )
    if top:
        notices.append(Message("Title lines skipped: {count:,}.", count=top))
    if not header and not options.no_header:
        notices.append(
            warning(
                "No header was found; if the first row holds names, use {option}.",
                option=Flag("header_row"),
            )
        )
    return notices


def _rows_above(grid: Grid, top: int) -> Rows:
    """The rows that stand right on the header, are as wide, and have cells past the second."""
    width, first = len(grid.row(top)), top
    while first and top - first < _MOST_TOP_ROWS and grid.lines[first - 1] == grid.lines[first] - 1:
        row = grid.row(first - 1)
        if len(row) != width or not any(row[2:]) or row[0].startswith("#") or row[0].endswith(":"):
            break
        first -= 1
    return [grid.row(row) for row in range(first, top)]


def _data_rows(
    body: Grid,
    header: list[str],
    record: object,
    count: int,
    options: ReadOptions,
    ids: Sequence[Ids],
) -> tuple[Grid, bool, list[Message]]:
    """The rows of data under a header, and whether they are features."""
    notices = []
    if 0 < len(repeats := body.rows_equal_to(record) if record else []) < len(body):
        notices.append(Message("Repeats of the header skipped: {count:,}.", count=len(repeats)))
        body = body.without(repeats)
    comments = [row for row in body.rows_starting("#") if len(body.row(row)) < len(header) - 1]
    if 0 < len(comments) < len(body) / 2:
        notices.append(Message("Comment lines skipped: {count:,}.", count=len(comments)))
        body = body.without(comments)
    in_rows = options.features_in_rows
    undecided = not (in_rows or options.samples_in_rows or options.target in header)
    start = min(_MOST_TOP_ROWS, len(body) // 2)
    data = body.take(range(start, len(body))).sample(count)
    if undecided:
        top = [row for row in map(body.row, range(start)) if len(row) >= len(header)]
        if sign := settling_sign(header, top, data, ids):
            in_rows = True
            notices.append(sign)
    body, skipped = without_asides(body, count, in_rows)
    if undecided and not in_rows:
        notices += doubt_of_first_row(body.row(0), data)
    return body, in_rows, notices + skipped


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
    if (
        not options.no_header
        and (known := _vendor_header(grid, min(last, count), width)) is not None
    ):
        return known, True
    top = next(
        (row for row in range(last) if not is_sparse_or_comment(grid.row(row), full, width)), last
    )
    comments = next((row for row in range(top, last) if grid.row(row)[0][:1] != "#"), top)
    if comments > top + 1 and is_header(grid.row(comments), data, options):
        top = comments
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


def _vendor_header(grid: Grid, rows: int, width: int) -> int | None:
    """The row that has a vendor's headings, whatever stands above it."""
    for row in range(min(rows, 2 * _MOST_TOP_ROWS)):
        if len(cells := grid.row(row)) >= max(3, width - 1) and vendor_in_rows(cells):
            return row
    return None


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
