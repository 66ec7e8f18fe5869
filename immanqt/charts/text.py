"""Make any text drawable, measure it and shorten it. Sizes are in points."""

import unicodedata
from functools import cache

from immanqt.core.messages import _

SIZE = 8.0
LEADING = 12.0

_FONT = "DejaVu Sans"  # comes with matplotlib
_FALLBACKS = ("Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS", "Droid Sans Fallback")


@cache
def families() -> tuple[str, ...]:
    """Our font, then the installed ones that add East Asian scripts."""
    from matplotlib.font_manager import fontManager

    installed = set(fontManager.get_font_names())
    return (_FONT, *(name for name in _FALLBACKS if name in installed))


@cache
def _glyph(character: str) -> tuple[str, float]:
    """What is drawn for a character, and its width in ems."""
    from matplotlib.font_manager import FontProperties, findfont, get_font
    from matplotlib.ft2font import LoadFlags

    if character != " " and unicodedata.category(character) in ("Cc", "Zl", "Zp"):
        return _glyph(" ")
    for family in families():
        font = get_font(findfont(FontProperties(family=[family])))
        if unicodedata.category(character)[0] != "C" and font.get_char_index(ord(character)):
            font.set_size(64, 72)
            glyph = font.load_char(ord(character), LoadFlags.NO_HINTING)
            return character, glyph.linearHoriAdvance / 65536 / 64  # 16.16 fixed point
    return _glyph("\N{REPLACEMENT CHARACTER}")


def width(text: str, size: float = SIZE) -> float:
    return size * sum(_glyph(character)[1] for character in text)


def fitted(text: str, room: float, size: float = SIZE) -> str:
    """One drawable line no wider than `room`, with its middle left out if need be."""
    text = "".join(_glyph(character)[0] for character in text)
    if width(text, size) <= room + 1e-6:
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
