"""Match the rows of two tables by their ids.

Ids are compared loosely, so that 007 is 7 and S1 is s1, unless that would confuse two ids of one
table. Where R has respelt one table's ids (`X1.ctl` for `1-ctl`), or they are the names of the
samples' files, they match the plain ones. An empty text is no id, and matches nothing.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import TypeVar

import numpy as np

from immanqt.core.arrays import Ints

K = TypeVar("K")
Ids = Sequence[str]

_SAMPLE_FILE = re.compile(
    r"(?:.*[\\/])?(.+?)(?:[._]?(?:sorted|Aligned|markdup|dedup)[\w.]*)?"
    r"\.(?:[bs]am|cel|mzx?ml|raw)(?:\.gz)?",
    re.IGNORECASE,
)


def could_be_ids(cells: Ids) -> bool:
    """Whether over half the cells are distinct."""
    return 2 * len(set(cells)) > len(cells)


def are_row_numbers(cells: Ids) -> bool:
    """Whether the cells only count the rows, from 0 or from 1."""
    start = int(cells[0] != "0")
    return all(cell == str(row) for row, cell in enumerate(cells, start))


def best_pair(
    left: Mapping[K, Ids],
    right: Mapping[K, Ids],
    preferred: Callable[[K, K], bool] = lambda _one, _other: False,
) -> tuple[K, K, int]:
    """The column of each table to match rows by, and how many ids they loosely share.

    The pair that shares most wins, but row numbers only where no other pair shares any. Ties go
    to a `preferred` pair, and then to the earlier columns.
    """

    @cache
    def sharing(one: K, other: K) -> int:
        return _shared(*_respelt(left[one], right[other]))

    def merit(pair: tuple[K, K]) -> tuple[bool, bool, int, bool]:
        one, other = pair
        shared = sharing(one, other)
        numbered = are_row_numbers(left[one]) or are_row_numbers(right[other])
        return shared > 0, not numbered, shared, preferred(one, other)

    one, other = max(product(left, right), key=merit)
    return one, other, sharing(one, other)


def comparable(left: Ids, right: Ids) -> tuple[list[str], list[str]]:
    """Both columns, spelt so that ids match if and only if they are equal."""
    ours, theirs = _respelt(left, right)
    if len(set(ours)) < len(set(left)) or len(set(theirs)) < len(set(right)):
        return list(left), list(right)
    return ours, theirs


def matching_rows(ids: Ids, among: Ids) -> Ints:
    """For each id, the first row of `among` that matches it, or −1."""
    wanted, offered = comparable(ids, among)
    rows = {text: row for row, text in reversed(list(enumerate(offered))) if text}
    return np.array([rows.get(text, -1) for text in wanted], np.intp)


def folded(text: str) -> str:
    """The text without regard to letter case, or to how its accents are encoded."""
    return unicodedata.normalize("NFC", text).casefold()


def _respelt(left: Ids, right: Ids) -> tuple[list[str], list[str]]:
    """Both sides loosely, with one of them respelt if that matches more."""
    ours, theirs = list(map(_loose, left)), list(map(_loose, right))
    pairs = [(ours, theirs)]
    if _shared(ours, theirs) < min(len(set(ours)), len(set(theirs))):
        for spell in (_as_in_r, _without_file):
            pairs.append(([_loose(spell(text)) for text in left], theirs))
            pairs.append((ours, [_loose(spell(text)) for text in right]))
    return max(pairs, key=lambda pair: _shared(*pair))


def _shared(ours: Ids, theirs: Ids) -> int:
    return len(set(ours).intersection(theirs) - {""})


def _as_in_r(text: str) -> str:
    """As `make.names` spells it."""
    start = "X" if text and not re.match(r"[^\W\d_]|\.(?!\d)", text) else ""
    return start + re.sub(r"[^\w.]", ".", text)


def _without_file(text: str) -> str:
    match = _SAMPLE_FILE.fullmatch(text)
    return match[1] if match else text


def _loose(text: str) -> str:
    whole = text.removesuffix(".0")
    return (whole.lstrip("0") or "0") if whole.isdigit() else folded(text)
