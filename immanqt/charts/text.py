"""Make any text drawable, measure it and shorten it. Sizes are in points."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Array
from immanqt.core.messages import _

SIZE = 8.0
FONT = "DejaVu Sans"  # comes with matplotlib


class _Glyph(NamedTuple):
    character: str
    family: str
    width: float  # in ems


@cache
def _glyph(character: str) -> _Glyph:
    """What is drawn for a character: itself if any installed font has it."""
    category = unicodedata.category(character)
    if category in ("Cc", "Zl", "Zp"):
        return _glyph(" ")
    if not category.startswith("C"):
        if glyph := _glyph_in(FONT, character):
            return glyph
        for family, path in _installed_fonts():
            if ord(character) in _code_points(path) and (glyph := _glyph_in(family, character)):
                return glyph
    return _glyph("\N{REPLACEMENT CHARACTER}")


def _glyph_in(family: str, character: str) -> _Glyph | None:
    from matplotlib.font_manager import FontProperties, findfont, get_font
    from matplotlib.ft2font import LoadFlags

    with suppress(OSError, RuntimeError):  # a damaged font, or one of bitmaps
        font = get_font(findfont(FontProperties(family=[family])))
        if font.get_char_index(ord(character)):
            font.set_size(64, 72)
            advance = font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance
            return _Glyph(character, family, advance / 65536 / 64)  # 16.16 fixed point
    return None


@cache
def _installed_fonts() -> list[tuple[str, str]]:
    """Each family and a file of it, those with a regular sans-serif face first."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    # matplotlib lists the fonts once, and never notices those installed later.
    for path in sorted(set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}):
        with suppress(Exception):  # as matplotlib does, since a font can fail in many ways
            fontManager.addfont(path)
    files: dict[str, str] = {}
    for font in sorted(
        fontManager.ttflist,
        key=lambda f: (f.style != "normal", f.weight != 400, "Sans" not in f.name, f.name, f.fname),
    ):
        if "LastResort" not in font.name.replace(" ", ""):  # a placeholder for every character
            files.setdefault(font.name, font.fname)
    return list(files.items())


@cache
def _code_points(path: str) -> Array:
    from matplotlib.ft2font import FT2Font

    with suppress(OSError, RuntimeError):
        return np.fromiter(FT2Font(path).get_charmap(), np.int32)
    return np.empty(0)


def families(text: str) -> list[str]:
    """The font families that the text needs, ours first."""
    return list(dict.fromkeys([FONT, *(_glyph(character).family for character in text)]))


def drawable(text: str) -> str:
    """One line, with spaces for control characters and � for those that no font has."""
    return "".join(_glyph(character).character for character in text)


def width(text: str, size: float = SIZE) -> float:
    return size * sum(_glyph(character).width for character in text)


def widest(texts: Iterable[str]) -> float:
    return max(map(width, texts), default=0.0)


def shortened(text: str, room: float, size: float = SIZE) -> str:
    """One drawable line no wider than `room`, with its middle left out if need be."""
    text = drawable(text)
    if width(text, size) <= max(room, 0) + 1e-6:
        return text
    half = (room - width("…", size)) / 2
    head = _start(text, half, size)
    tail = _start(text[::-1], 2 * half - width(head, size), size)[::-1]
    return f"{head}…{tail}"


def _start(text: str, room: float, size: float) -> str:
    for count, character in enumerate(text):
        room -= width(character, size)
        if room < 0:
            return text[:count]
    return text


def numbers(values: list[float], digits: int = 3) -> list[str]:
    """Short texts for numbers, with enough digits to tell them apart."""
    while digits < 17 and len({f"{value:.{digits}g}" for value in values}) < len(set(values)):
        digits += 1
    return [_number(value, digits) for value in values]


def _number(value: float, digits: int) -> str:
    text = f"{value + 0.0:.{digits}g}"
    if 1000 <= abs(float(text)) < 1e7 and float(text).is_integer():
        text = _("{value:,.0f}").format(value=value)  # Spanish reads a comma as a point
    mantissa, _e, exponent = text.partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")
