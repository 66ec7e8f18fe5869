"""What one cell means: a number, a gap, a date or text."""

import datetime
import math
import re
import string
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from immanqt.core.arrays import Floats
from immanqt.core.table import number_text

# Stands in a matrix of numbers for a cell that holds text. No table holds this number.
TEXT = -1.2345678912345677e-307

_MISSING = (
    "|na|nan|-nan|+nan|n.a.|n.a|n/a|<na>|?|-|null|#n/a|#div/0!|#value!|#ref!|#name?|#num!|#null!|"
    "#spill!|#calc!|#n/d|#¡div/0!|#¡valor!|#¡ref!|#¿nombre?|#¡num!|#¡nulo!|"
    "1.#inf|-1.#inf|1.#ind|-1.#ind|1.#qnan|-1.#qnan|nan(ind)|-nan(ind)"  # Visual C++ prints these
)
MISSING = frozenset(_MISSING.split("|"))
_INFINITE = frozenset(sign + word for sign in ("", "+", "-") for word in ("inf", "infinity", "∞"))
_NO_WORDS = MISSING | _INFINITE | {"none"}
_PLAIN = {
    mark: re.compile(rf"[-+]?(?:\d+(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?", re.ASCII)
    for mark in ".,"
}
_GROUP_GAPS = " \u00a0\u202f'’"


def _number_pattern(mark: str, group: str) -> re.Pattern[str]:
    """A number, perhaps with Fortran's exponent, a percent sign, or an error: 5 ± 1 or 5 (1)."""
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{group}{_GROUP_GAPS}]\d{{3}})+|\d+)"
    digits = rf"(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)"
    error = rf"(?:±|\+/-) ?{digits}|\((?:± ?)?{digits}(?: ?[-–] ?{digits}| ?%)?\)"
    after = rf"(?:[ \u00a0]?(?:{error}))?(?:[ \u00a0]?%)?"
    return re.compile(rf"([-+−–]?{digits}(?:[eE][-+]?\d+|D[-+]\d\d)?){after}", re.ASCII)


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_RESPELL = {
    ".": str.maketrans("−–D", "--e", _GROUP_GAPS + ","),
    ",": str.maketrans("−–D,", "--e.", _GROUP_GAPS + "."),
}
OTHER_MARK = {".": ",", ",": "."}

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|sept|oct|nov|dec|ene|abr|ago|dic)"
DATE = re.compile(
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
    rf"|\d\d?[- ]{_MONTH}(?:[- ]\d{{2,4}})?|{_MONTH}-\d\d)"
    r"(?:[ T]\d\d?:\d\d[-+:.\dZ]*(?: ?[ap]m)?)?",
    re.IGNORECASE,
)
_FORMULA = re.compile(r"'*[-+=@\t\r].", re.DOTALL)


def number(text: str, mark: str) -> float | None:
    """The number that a text spells with this decimal mark, thousands separators allowed."""
    match = _NUMBER[mark].fullmatch(text)
    return float(match[1].translate(_RESPELL[mark])) if match else None


def any_number(text: str) -> float | None:
    """The number that a text spells with whichever mark it needs, by default a point."""
    return number(text, decimal_mark([text]) or ".")


@lru_cache(maxsize=10_000)  # the layout looks at the same cells many times
def is_number(text: str) -> bool:
    return bool(_NUMBER["."].fullmatch(text) or _NUMBER[","].fullmatch(text))


def is_word(text: str) -> bool:
    """Whether a text could be a name, being neither a number nor a gap."""
    return not is_number(text) and text.lower() not in _NO_WORDS


def is_code(text: str) -> bool:
    """Whether digits have a leading zero, as in 007, which a number would lose."""
    return len(text) > 1 and text[0] == "0" and text.isdigit()


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark that most texts need. `1,234` reads either way and is no evidence."""
    votes = 0
    for text in texts:
        if "," in text or "." in text:
            votes += bool(_NUMBER["."].fullmatch(text)) - bool(_NUMBER[","].fullmatch(text))
    return None if not votes else "." if votes > 0 else ","


class Converter(dict[str, float]):
    """Maps a cell to a plain number, NaN for a gap, an infinity, or else `TEXT`."""

    def __init__(
        self, mark: str = ".", markers: Iterable[str] = (), kept: Iterable[str] = ()
    ) -> None:
        self.mark = mark
        self.markers = (MISSING | _lowered(markers)) - _lowered(kept)

    def __missing__(self, cell: str) -> float:
        value = self._value(cell.strip())
        if len(self) < 100_000:
            self[cell] = value
        return value

    def many(self, cells: list[str]) -> Floats:
        """Each cell's value. Most names are known for text by their first letter."""
        starts = {word[:1] for word in self.markers | _INFINITE}
        letters = [c for c in string.ascii_letters if c.lower() not in starts]
        unsure = np.flatnonzero(~np.isin(np.array(cells, "U1"), letters))
        values = np.full(len(cells), TEXT)
        values[unsure] = [self[cells[at]] for at in unsure.tolist()]
        return values

    def _value(self, text: str) -> float:
        if _PLAIN[self.mark].fullmatch(text):
            return float(text.replace(",", "."))
        word = text.lower()
        return math.nan if word in self.markers else math.inf if word in _INFINITE else TEXT


def _lowered(texts: Iterable[str]) -> set[str]:
    return {text.strip().lower() for text in texts} - {""}


def text_of(cell: object) -> str:
    """A cell of a sheet or a frame, as it would be typed."""
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, (float, np.floating)):
        return number_text(float(cell)) if cell == cell else ""
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return "" if cell is None else str(cell).strip()


def escape_formula(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would take it for a formula."""
    return "'" + text if _FORMULA.match(text) and not _PLAIN["."].fullmatch(text) else text


def unescape_formula(text: str) -> str:
    """The inverse of `escape_formula`."""
    return text[1:] if text[:1] == "'" and escape_formula(text[1:]) == text else text
