"""The rows under a header that are not data: types, units, limits, totals and footnotes."""

import re

from immanqt.core.messages import Message
from immanqt.files.inference.feature_names import heads_features, is_axis
from immanqt.files.inference.headers import (
    Rows,
    by_kind_below,
    column_of,
    count_filled,
    filled_width,
    is_unit,
    probed_columns,
    runs_like_an_axis,
)
from immanqt.files.inference.names import may_be_id
from immanqt.files.inference.vendors import any_vendor
from immanqt.files.parsing.cells import is_number, is_word
from immanqt.files.parsing.grid import Grid

_MOST_ASIDES = 12
_DESCRIBING = re.compile(
    r"units?|unidad(es)?|(data[ _]?)?types?|tipo|description|descripci[oó]n"
    r"|[lu]?lo[dq]([ (].*)?|mdl|ldd|.*(detection|quantifi?cation) limits?.*|l[ií]mite? (of|de) .*"
    f"|{any_vendor(lambda vendor: vendor.describing)}",
    re.IGNORECASE,
)
_NO_TEXT = re.compile(r"|-|[(\[].*[)\]]|string|text|char(acter)?|nominal|factor", re.IGNORECASE)
_TOTAL = re.compile(
    r"((grand )?totals?|sum|suma|mean|media|average|promedio|median|min(imum)?|max(imum)?"
    r"|r?s\.?d|sem|std?\.? ?(dev)?|standard (deviation|error)|%? ?cv ?\(?%?\)?|n|count|range)[:.]?",
    re.IGNORECASE,
)
_PLAIN_TOTAL = re.compile(r".*total|sum|mean|average|promedio|median|standard", re.IGNORECASE)
_FOOTNOTE = re.compile(
    r"([#*†‡§ᵃᵇᶜ¹²³]|[(\[]?([a-d][)\].:]?|\d[)\].:]) "
    r"|(notes?|notas?|abbreviations?|source|fuente)\b).*",
    re.IGNORECASE,
)


def without_asides(body: Grid, count: int, in_rows: bool) -> tuple[Grid, list[Message]]:
    """`count` rows are sampled. With features `in_rows`, rows of words may tell of the samples."""
    notices = []
    usual, last = body.row(len(body) // 3), len(body) - 1
    while last and _is_note(body.row(last), usual, _gap_before(body, last)):
        notices.append(Message("Line {line} was skipped as a note.", line=body.lines[last]))
        last -= 1
    start = min(_MOST_ASIDES, (last + 1) // 2)
    data = body.take(range(start, last + 1)).sample(count)
    above = body.take(range(max(1, last + 1 - start))).sample(count)
    end = last
    while last > 1 and _is_total(body.row(last), above, in_rows):
        last -= 1
    totals = range(last + 1, end + 1)
    if not any(_PLAIN_TOTAL.match(cell) for row in totals for cell in body.row(row)[:9]):
        last, totals = end, range(0)  # alone, SD is a state and Max a patient
    notices += [
        Message("Line {line} was skipped as a row of totals.", line=body.lines[row])
        for row in totals
    ]
    first = _describing_rows(body.take(range(start)), data, in_rows) if len(data) > 1 else 0
    notices += map(describing_notice, body.lines[:first])
    return body.take(range(first, last + 1)), notices


def describing_notice(line: int) -> Message:
    return Message("Line {line} was skipped, as it describes the columns.", line=line)


def _describing_rows(top: Grid, data: Rows, in_rows: bool) -> int:
    """How many of the `top` rows describe the columns. Those without an id stand together."""
    has_ids = all(cell and cell[-1] != ":" for cell in column_of(data, 0))
    count = 0
    for at in range(len(top)):
        row = top.row(at)
        if _describes(row, data, in_rows):
            count = at + 1
        elif not has_ids or (row[0] and row[0][-1] != ":"):
            break
        elif count and (not any(map(is_number, row)) or not any(by_kind_below(row, data)[1])):
            count = at + 1
    return count


def _describes(row: list[str], data: Rows, in_rows: bool) -> bool:
    numeric, textual = by_kind_below(row, data)
    words = [cell for cell in numeric if is_word(cell) or cell == "-"]
    leading = enumerate(row[:40])
    titled = any(
        _DESCRIBING.fullmatch(cell) and cell not in column_of(data, at) for at, cell in leading
    )
    if in_rows:  # a row named Type may hold the samples' classes
        return len(set(numeric)) == 1 and (titled or (bool(words) and heads_features(row[0])))
    if titled and numeric:
        return True
    if any(map(is_number, row)):
        unnamed = not row[0] or any(map(is_axis, row[:10]))
        return unnamed and runs_like_an_axis(row, data)
    if count_filled(row) == 1 < len(row) and may_be_id(row[0]):
        return True  # pandas names its index on a line of its own
    short = all(len(word) <= 20 and word.count(" ") < 2 for word in words)
    plain = all(map(_NO_TEXT.fullmatch, textual))
    units = 2 * sum(map(is_unit, words)) > len(numeric)
    return bool(words) and len(row) > 1 and (units or (plain and (short or bool(textual))))


def _gap_before(body: Grid, row: int) -> bool:
    """Whether an empty line comes shortly before a row."""
    earlier = max(0, row - 5)
    return body.lines[row] - body.lines[earlier] > row - earlier


def _is_note(row: list[str], data: list[str], apart: bool) -> bool:
    """Whether a last row is a comment, a footnote, or a remark that stands `apart`."""
    filled = [cell for cell in row if cell]
    if not filled or count_filled(data) < 2:
        return False
    alone = len(filled) == 1
    if alone and apart and (" " in filled[0] or (count_filled(data) > 2 and not row[0])):
        return True
    # Commas cut a sentence into cells.
    prose = filled_width(row) == len(filled) and not any(map(is_number, filled))
    prose = prose and (alone or any(map(is_number, data)))
    spaces = " ".join(filled).count(" ") - data[0].count(" ")
    marked = bool(_FOOTNOTE.fullmatch(row[0])) and (spaces > 1 or row[0][0] == "#")
    sentence = row[0].count(" ") - data[0].count(" ") > 2 and filled[-1].endswith(".")
    remark = alone and count_filled(data) > 2 and (spaces > 2 or bool(re.search("[:,;=] ", row[0])))
    return prose and (marked or sentence or remark)


def _is_total(row: list[str], above: Rows, in_rows: bool) -> bool:
    """Whether a row's only word is Total or the like, and no category of its column."""
    words = [column for column in probed_columns(len(row)) if is_word(row[column])]
    return (
        len(words) == 1
        and not any(row[: words[0]])
        and bool(_TOTAL.fullmatch(row[words[0]]))
        and row[words[0]] not in column_of(above, words[0])
        and any(map(is_number, row))
        and (not in_rows or "total" in row[words[0]].lower())  # MAX is a gene
    )
