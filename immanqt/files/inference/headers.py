"""Whether a row is a title or a header, judged against the rows of data."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import chain, pairwise

import numpy as np

from immanqt.files.inference.feature_names import is_axis
from immanqt.files.inference.names import may_be_id, names_classes, target_like
from immanqt.files.options import ReadOptions
from immanqt.files.parsing.cells import any_number, is_number, is_word

_UNIT = re.compile(
    r"[(\[].*[)\]]|%|[pnuµμmk]?(m|g|l|mol|da|s)|(kcal|kj|ev|[nuµμmk]?(g|mol))(/\w+)?|°c|å[²³23]?"
    r"|years?|años|days?|min|cm|mmhg",
    re.IGNORECASE,
)

Rows = list[list[str]]


def count_filled(row: list[str]) -> int:
    return len(row) - row.count("")


def filled_width(row: list[str]) -> int:
    """The number of cells up to the last that is filled."""
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell), 0)


def usual_width(rows: Rows) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0]


def probed_columns(width: int) -> Sequence[int]:
    """The columns that stand for a table of this width."""
    return range(width) if width <= 120 else [*range(100), *range(width - 20, width)]


def column_of(rows: Rows, column: int) -> list[str]:
    return [row[column] for row in rows if column < len(row)]


def _has_empty_corner(row: list[str]) -> bool:
    return len(row) > 1 and not row[0] and all(row[1:])


def by_kind_below(row: list[str], below: Rows) -> tuple[list[str], list[str]]:
    """The cells of a row that stand over columns of numbers, and those that stand over text."""
    numeric, textual = [], []
    for column in probed_columns(len(row)):
        cells = column_of(below[:20], column)
        numbers, words = sum(map(is_number, cells)), sum(map(is_word, cells))
        if numbers and numbers >= words:
            numeric.append(row[column])
        elif words:
            textual.append(row[column])
    return numeric, textual


def is_sparse_or_comment(row: list[str], full: int, width: int) -> bool:
    """Whether a row is too empty to be a header, or is a comment."""
    if row[0].endswith(":") and count_filled(row) < full:
        return True
    if row[0].startswith(("#", "//")) and len(row) != width:
        return True
    return 2 * count_filled(row) < full or (
        count_filled(row) == 1 < full and not _has_empty_corner(row)
    )


def _has_gaps_over(upper: list[str], lower: list[str]) -> bool:
    """Whether words stand where the row above is blank or repeats itself, as merged titles do."""
    if len(upper) != len(lower) or any(map(is_number, lower)):
        return False
    return any(
        is_word(lower[at]) and upper[at] in ("", upper[at - 1]) for at in range(1, len(upper))
    )


def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(text)) and len(text) > 1


def is_numbered_half(header: list[str], row: list[str], below: Rows) -> bool:
    """Whether a row numbers the columns under each title, as times or replicates do."""
    if len(row) != len(header) or row[0] not in ("", header[0]) or not all(column_of(below, 0)):
        return False
    spanned = [at for at in range(1, len(row)) if header[at] in ("", header[at - 1])]
    names = stacked(header, row)
    numbered = all(is_number(row[at]) for at in spanned) and 4 * len(spanned) > len(row)
    return numbered and len(set(names)) == len(names)


def spread(titles: list[str]) -> list[str]:
    """Each blank takes the title at its left."""
    last = ""
    return [last := title or last for title in titles]


def stacked(upper: list[str], lower: list[str]) -> list[str]:
    """The names of a header of two rows. A title is added only to a name that needs it."""
    counts = Counter(lower)

    def name(own: str, title: str, cell: str) -> str:
        if not cell or cell == title or not title:
            return cell or own
        if is_unit(cell) and (own or counts[cell] > 1):
            return f"{title} ({cell.strip('()[]')})"
        potency = "50" in title and target_like([title]) and not target_like([cell])
        needed = counts[cell] > 1 or is_number(cell) or potency
        return f"{title} {cell}" if needed else cell

    return list(map(name, upper, spread(upper), lower))


def stacked_levels(levels: Rows) -> list[str]:
    """The names of a header of any number of rows, from the top."""
    return reduce(lambda lower, upper: stacked(upper, lower), reversed(levels))


def mostly_repeats(header: list[str]) -> bool:
    counts = Counter(filter(None, header))
    return 2 * sum(count for count in counts.values() if count > 1) > counts.total()


def lower_levels(header: list[str], following: Rows, data: Rows) -> Rows:
    """The first rows of words under a header, if it takes them to tell its columns apart."""
    for depth, row in enumerate(following, 1):
        if len(row) != len(header) or any(map(is_number, row)) or names_classes(row[0]):
            break
        numeric = by_kind_below(row, data)[0]
        if 2 * sum(map(is_word, numeric)) <= len(numeric):
            break
        names = list(filter(None, stacked_levels([header, *following[:depth]])))
        if len(set(names)) == len(names):
            return following[:depth]
    return []


def index_names(levels: Rows, row: list[str]) -> list[str]:
    """The first columns' names, which pandas puts alone in a `row` under a header of several.

    Over them it leaves blanks, or in the first column it names each level.
    """
    names, corner = row[: filled_width(row)], column_of(levels, 0)
    free = not any(corner) or (all(corner) and len(set(corner)) == len(corner))
    free = free and not any(any(level[1 : len(names)]) for level in levels)
    return names if len(levels) > 1 and free and all(map(is_word, names)) else []


def is_upper_half(upper: list[str], header: list[str]) -> bool:
    """Whether a row holds titles of groups of columns, or the names that the header lacks."""
    return _has_gaps_over(upper, header) and not any(map(is_number, upper))


def is_monotonic(cells: Sequence[str]) -> bool:
    """Whether at least three numbers rise, or fall, but for a few ties from rounding."""
    if len(cells) < 3 or not all(map(is_number, cells)):
        return False
    steps = np.diff([any_number(cell) or 0.0 for cell in cells])
    return bool(steps.min() >= 0 or steps.max() <= 0) and bool((steps != 0).mean() > 0.8)


def runs_like_an_axis(row: list[str], below: Rows) -> bool:
    """Whether a row's numbers run in order, unlike those beneath them and far from them."""
    columns = [at for at in range(min(len(row), 100)) if is_number(row[at])][1:]
    later = below[len(below) // 3 :][:10]  # a second axis may follow
    others = [[other[at] for at in columns] for other in later if len(other) == len(row)]
    if len(columns) < 4 or len(others) < 2 or not is_monotonic([row[at] for at in columns]):
        return False
    if any(map(is_axis, row[:10])):
        return True
    own = [any_number(row[at]) or 0.0 for at in columns]
    rest = [value for cells in others for value in map(any_number, cells) if value is not None]
    apart = bool(rest) and (min(own) > 3 * max(map(abs, rest)) or 3 * max(own) < min(rest))
    return apart and 2 * sum(map(is_monotonic, others)) < len(others)


def is_above_header(row: list[str], below: Rows) -> bool:
    """Whether the next row has a name over each column of numbers, and is the better header."""
    second = stacked(row, below[0]) if _has_gaps_over(row, below[0]) else below[0]
    numeric, textual = by_kind_below(second, below[1:])
    if not numeric or not all(map(is_word, numeric)) or len(set(numeric)) < len(numeric):
        return False
    if any(map(may_be_id, textual)) and not may_be_id(row[0]):
        return True
    fuller = count_filled(second) > count_filled(row) or len(row) > len(second) + 1
    groups = any(cell and cell == after for cell, after in pairwise(row))
    title = groups or second != below[0] or row[0].startswith("# ") or any(map(is_number, row))
    plain = groups or all(name.count(" ") < 2 for name in numeric)  # unlike error sentences
    return (groups or not _has_empty_corner(row)) and (fuller or (title and plain))


def is_header(row: list[str], below: Rows, options: ReadOptions) -> bool:
    """Whether a row holds names. `below` is a sample of the rows under it, and may be empty."""
    if not below:
        return any(map(is_word, row))
    if len(row) == usual_width(below) - 1 and any(other[-1] for other in below):
        return True
    numeric, textual = by_kind_below(row, below)
    markers = {marker.lower() for marker in options.na}
    if any(is_word(cell) and cell.lower() not in markers for cell in numeric):
        return True
    columns = {column: column_of(below, column) for column in probed_columns(len(row))}
    new = [row[column] for column, cells in columns.items() if row[column] not in cells]
    titles = [cell for cell in textual if cell in new]
    if any(cell == options.target or cell in options.ignore for cell in titles):
        return True
    if any(map(may_be_id, titles)) or target_like(titles):
        return True
    if not numeric:
        return 2 * len(new) > len(columns)
    # Words that head columns of a few categories, and are none of them.
    category_headings = sum(
        is_word(row[column]) and row[column] not in cells and 5 * len(set(cells)) <= len(cells)
        for column, cells in columns.items()
    )
    return _numbers_are_names(row, numeric, below, category_headings + options.features_in_rows)


def _numbers_are_names(
    row: list[str], numeric: list[str], below: Rows, category_headings: int
) -> bool:
    """Whether numbers head their columns, as wavelengths, days and sample numbers do."""
    corner = _has_empty_corner(row) and all(other[0] for other in below)
    if corner and not numeric[0]:  # over an index of numbers, as pandas writes an array
        numeric = numeric[1:]
        index = {other[0] for other in below if other[0].isdigit()}
        corner = len(index) == len(below) and (row[1:3] == ["0", "1"] or below[0][0] in ("0", "1"))
    if not all(map(is_number, numeric)) or len(set(numeric)) < len(numeric):
        return False
    if category_headings > 2 or corner or runs_like_an_axis(row, below):
        return True
    values = [any_number(cell) or 0.0 for cell in numeric[:100]]
    steps = [after - before for before, after in pairwise(values)]
    if len(steps) < 2 or not (min(steps) > 0 or max(steps) < 0):
        return False
    cells = chain.from_iterable(other[:100] for other in below)
    fractions = any(is_number(cell) and not cell.lstrip("-").isdigit() for cell in cells)
    even = max(steps) - min(steps) <= 0.05 * abs(steps[0])
    whole = all(cell.isdigit() for cell in numeric)
    long = len(steps) >= 7
    return (even and long) or (whole and (fractions or category_headings > 0) and (even or long))
