"""Where the table lies in a grid: title lines, the header, a row of units."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from immanqt.core.messages import InputError, Message
from immanqt.files.cells import MISSING, decimal_mark, is_code, is_number, number
from immanqt.files.grid import Grid
from immanqt.files.names import names_rows, target_like
from immanqt.files.options import AmbiguousFile, ReadOptions

_MOST_TITLES = 500
_UNITS = re.compile(r"|-|units?|unidad(es)?|[(\[].*[)\]]", re.IGNORECASE)
_NOT_A_NAME = MISSING | {"inf", "-inf", "infinity", "-infinity", "none"}

Rows = list[list[str]]


@dataclass(frozen=True)
class Layout:
    """`header` has a name, perhaps empty, for each column of `body`."""

    header: list[str]
    body: Grid
    header_line: int | None
    titles: list[str]  # the first cell of each line above the table
    decimal: str | None  # None if a sample of the cells does not tell
    padded: set[int]  # columns of codes such as 007
    notices: list[Message]


def find_layout(grid: Grid, options: ReadOptions) -> Layout:
    if not len(grid):
        raise InputError("The file is empty.")
    count = max(6, min(60, 100_000 // len(grid.row(len(grid) // 2))))
    if options.header_row:
        top, named = _row_at(grid, options.header_row), True
    else:
        top, named = _find_top(grid, count, options)
    header = grid.row(top) if named else []
    notices = []
    if top:
        notices.append(Message("Title lines skipped: {count:,}.", count=top))
    if not named and not options.no_header:
        notices.append(
            Message("No header was found; if the first row holds names, use --header-row.")
        )
    rows = list(range(top + named, len(grid)))
    if named:
        rows = [row for row in rows if grid.records[row] != grid.records[top]]
    if repeats := len(grid) - top - named - len(rows):
        notices.append(Message("Repeats of the header skipped: {count:,}.", count=repeats))
    if not rows:
        raise InputError("The file has a header but no rows of data.")
    body = grid.take(rows)
    sample = body.sample(count)
    if named and _is_units(sample[0], sample[1:]):
        notices.append(Message("Line {line} was skipped as a row of units.", line=body.lines[0]))
        body, sample = grid.take(rows[1:]), sample[1:]
    header, least = _fit_header(header, sample)
    probed = _probed(len(header))
    cells = [(column, row[column]) for row in sample for column in probed if column < len(row)]
    return Layout(
        header,
        replace(body, width=len(header), least=least),
        grid.lines[top] if named else None,
        [grid.row(row)[0] for row in range(top)],
        options.decimal or decimal_mark(cell for _, cell in cells),
        {column for column, cell in cells if is_code(cell)},
        notices,
    )


def _row_at(grid: Grid, line: int) -> int:
    row = bisect_left(grid.lines, line)
    if row == len(grid) or grid.lines[row] != line:
        raise AmbiguousFile(
            "Line {line} is empty; give the line of the names with --header-row.",
            option="header_row",
            line=line,
        )
    return row


def _find_top(grid: Grid, count: int, options: ReadOptions) -> tuple[int, bool]:
    """The table's first row, and whether it holds names."""
    data = grid.take(range(len(grid) // 2, len(grid))).sample(count)
    width = _usual_width(data)
    full = sorted(map(_filled, data))[len(data) // 2]
    last = min(len(grid) - 1, _MOST_TITLES)
    top = next((row for row in range(last) if not _is_thin(grid.row(row), full, width)), last)
    while True:
        first = grid.row(top)
        below = grid.take(range(top + 1, len(grid))).sample(count)
        if len(below) < 2 or top >= last or not _is_over_header(first, below):
            break
        top += 1
    if not options.no_header and _is_header(first, below, options):
        return top, True
    # With no header beneath them, thin rows are a sparse header or sparse data.
    while top and len(above := grid.row(top - 1)) == width and any(map(is_number, above)):
        top -= 1
    if top and not options.no_header and width == 2 and len(grid.row(top - 1)) == 1:
        return top - 1, True
    return top, False


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _reach(row: list[str]) -> int:
    """The number of cells up to the last that is filled."""
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell), 0)


def _usual_width(rows: Rows) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0]


def _probed(width: int) -> Sequence[int]:
    """The columns that stand for a table of this width."""
    return range(width) if width <= 120 else [*range(100), *range(width - 20, width)]


def _is_thin(row: list[str], full: int, width: int) -> bool:
    """Whether a row is too empty to be a header, or is a comment."""
    if row[0].startswith(("#", "//")) and len(row) != width:
        return True
    return 2 * _filled(row) < full or (_filled(row) == 1 < full and not _is_corner(row))


def _is_corner(row: list[str]) -> bool:
    return len(row) > 1 and not row[0] and all(row[1:])


def _is_word(cell: str) -> bool:
    return not is_number(cell) and cell.lower() not in _NOT_A_NAME


def _over_numbers(row: list[str], below: Rows) -> tuple[list[str], list[str]]:
    """The cells of a row that stand over columns of numbers, and those that stand over text."""
    numeric, wordy = [], []
    for column in _probed(len(row)):
        cells = [other[column] for other in below[:20] if column < len(other)]
        numbers, words = sum(map(is_number, cells)), sum(map(_is_word, cells))
        if numbers and numbers >= words:
            numeric.append(row[column])
        elif words:
            wordy.append(row[column])
    return numeric, wordy


def _is_over_header(row: list[str], below: Rows) -> bool:
    """Whether the next row is a fuller header than this one."""
    if _is_corner(row) or (_filled(below[0]) <= _filled(row) and len(row) <= len(below[0]) + 1):
        return False
    numeric, _ = _over_numbers(below[0], below[1:])
    return bool(numeric) and all(map(_is_word, numeric)) and len(set(numeric)) == len(numeric)


def _is_header(row: list[str], below: Rows, options: ReadOptions) -> bool:
    if not below:
        return any(map(_is_word, row))
    if len(row) == _usual_width(below) - 1 and any(other[-1] for other in below):
        return True
    numeric, wordy = _over_numbers(row, below)
    markers = {marker.lower() for marker in options.na}
    if any(_is_word(cell) and cell.lower() not in markers for cell in numeric):
        return True
    if options.target in wordy or any(cell in options.ignore for cell in wordy):
        return True
    if any(map(names_rows, wordy)) or target_like(wordy):
        return True
    if numeric:
        return _numbers_are_names(row, numeric, below)
    seen = [
        any(other[column : column + 1] == [row[column]] for other in below)
        for column in _probed(len(row))
    ]
    return 2 * sum(seen) < len(seen)


def _numbers_are_names(row: list[str], numeric: list[str], below: Rows) -> bool:
    """Whether numbers head their columns, as wavelengths, days and sample numbers do."""
    if not all(map(is_number, numeric)) or len(set(numeric)) < len(numeric):
        return False
    if _is_corner(row) and all(other[0] for other in below):
        return True
    values = [number(cell, decimal_mark([cell]) or ".") or 0.0 for cell in numeric[:100]]
    steps = [after - before for before, after in pairwise(values)]
    if len(steps) < 2 or not (min(steps) > 0 or max(steps) < 0):
        return False
    cells = chain.from_iterable(other[:100] for other in below)
    fractions = any(is_number(cell) and not cell.lstrip("-").isdigit() for cell in cells)
    even = max(steps) - min(steps) <= 0.05 * abs(steps[0])
    whole = all(cell.isdigit() for cell in numeric)
    return (even and len(steps) >= 7) or (whole and fractions and (even or len(steps) >= 7))


def _is_units(row: list[str], below: Rows) -> bool:
    """Whether a row has short words over the numbers, and nothing over the text."""
    if len(below) < 2 or any(map(is_number, row)):
        return False
    numeric, wordy = _over_numbers(row, below)
    words = [cell for cell in numeric if _is_word(cell)]
    short = bool(words) and all(len(word) <= 20 and word.count(" ") < 2 for word in words)
    return short and len(row) > 1 and all(_UNITS.fullmatch(cell) for cell in wordy)


def _fit_header(header: list[str], sample: Rows) -> tuple[list[str], int]:
    """A name for each column, and the number of cells that every row must have."""
    width = _usual_width(sample)
    usual = [row for row in sample if len(row) == width]
    reach = max(map(_reach, usual))
    if not header:
        return [""] * width, reach
    if len(header) == width - 1 and reach == width and 2 * len(usual) > len(sample):
        if len({row[0] for row in usual}) < len(usual):
            raise AmbiguousFile(
                "The header has {names:,} names but the rows have {cells:,} cells; "
                "check --sep and --header-row.",
                option="sep",
                names=len(header),
                cells=width,
            )
        header = ["", *header]  # R leaves out the name of its column of row names
    trailing = width - len(header) if reach <= len(header) else 0
    return header + [""] * trailing, _reach(header)
