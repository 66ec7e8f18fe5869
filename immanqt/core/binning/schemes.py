"""The grammar of binning schemes: `10;20;q5`."""

import math
import re
from dataclasses import dataclass
from enum import Enum

from immanqt.core.messages import N_, InputError

DEFAULT_SCHEME = "10"
MOST_BINS = 10**12


class Kind(Enum):
    WIDTH = "width"
    FREQUENCY = "frequency"
    RAW = "raw"
    SUPERVISED = "supervised"


@dataclass(frozen=True)
class Scheme:
    text: str
    kind: Kind

    def __str__(self) -> str:
        return self.text

    @property
    def supervised(self) -> bool:
        return self.kind is Kind.SUPERVISED

    @property
    def closed(self) -> str:
        """The side on which its intervals are closed."""
        return "left" if self.kind is Kind.WIDTH else "right"

    def bins(self, rows: int) -> int | None:
        """The number of bins asked for, or None where the data decide."""
        if self.kind not in (Kind.WIDTH, Kind.FREQUENCY):
            return None
        rows = max(rows, 1)
        rules = {
            "n": rows,
            "sqrt": math.isqrt(rows - 1) + 1,
            "sturges": (rows - 1).bit_length() + 1,
        }
        return rules.get(self.text) or int(self.text.removeprefix("q"))


_NAMED = {
    **dict.fromkeys(["n", "sqrt", "sturges"], Kind.WIDTH),
    **dict.fromkeys(["caim", "mdl", "mdl-weka"], Kind.SUPERVISED),
    "raw": Kind.RAW,
}

SCHEME_HELP = {
    "10": N_("ten bins of equal width"),
    "q10": N_("ten bins of equal frequency"),
    "n": N_("as many bins as rows"),
    "sqrt": N_("the square root of the row count"),
    "sturges": N_("Sturges's rule"),
    "raw": N_("each distinct value is a state"),
    "caim": N_("cuts that follow the classes, by CAIM"),
    "mdl": N_("cuts that follow the classes, by Fayyad and Irani's MDL rule"),
    "mdl-weka": N_("the MDL rule as Weka applies it"),
}


def parse_scheme(text: str) -> Scheme:
    word = text.strip().lower()
    if word in _NAMED:
        return Scheme(word, _NAMED[word])
    match = re.fullmatch(r"(q?)0*([1-9][0-9]{0,12})", word)
    if not match or int(match[2]) > MOST_BINS:
        raise InputError(
            "“{text}” is not a binning scheme. Use a whole number of bins from 1, or {others}.",
            text=text,
            others=", ".join(list(SCHEME_HELP)[1:]),
        )
    return Scheme(match[1] + match[2], Kind.FREQUENCY if match[1] else Kind.WIDTH)


def words(text: str) -> list[str]:
    """The items of a list written with semicolons, commas or spaces."""
    return re.findall(r"[^;,\s]+", text)


def parse_schemes(text: str) -> list[Scheme]:
    """Several schemes without repeats; the default for an empty text."""
    return list(dict.fromkeys(map(parse_scheme, words(text) or [DEFAULT_SCHEME])))
