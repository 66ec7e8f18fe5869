"""With features in rows: which columns are samples, and which describe the features."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Floats, Mask
from immanqt.files.inference.feature_names import (
    is_annotation,
    is_axis,
    names_statistic,
    names_symbols,
    replicate_stem,
)
from immanqt.files.inference.names import is_id, may_be_id
from immanqt.files.inference.vendors import VENDORS, matching, quantities, vendor_in_rows
from immanqt.files.parsing.cells import TEXT
from immanqt.files.parsing.raw import RawTable, columns_with_text

_LONGEST_AXIS_BY_CHANCE = 20  # rows; a sample's values do not run in order for longer


class Division(NamedTuple):
    """`samples` are names by column. The first of `about` names the features, if any does."""

    samples: dict[int, str]
    about: list[int]
    declared: bool = False  # by the format


def declared_division(raw: RawTable, about: list[int]) -> Division:
    return Division({at: name for at, name in enumerate(raw.names) if at not in about}, about, True)


def find_division(raw: RawTable, above: Sequence[list[str]] = ()) -> Division:
    """`above` are the rows over the header. Numbers that describe features are in neither part."""
    names = raw.names
    probe = raw.values[:, :: max(1, raw.values.shape[1] // 500)]
    textual = _textual(probe)
    textual[0] |= _first_holds_ids(raw)
    about = _best_first(np.flatnonzero(textual).tolist(), names)
    samples = {at: names[at] for at in np.flatnonzero(~textual).tolist()}
    if raw.has_header:
        samples = {at: n for at, n in samples.items() if not is_annotation(n) and not is_id(n)}
        samples = _without_statistics(samples, raw, above)
        samples = _first_block(_after_leading_numbers(samples, probe, textual))
    if title := vendor_in_rows(names):
        vendor = VENDORS[title]
        start = max(matching(vendor.last_annotation or "(?!)", names), default=-1)
        samples = quantities(vendor, names) or {at: n for at, n in samples.items() if at > start}
        naming = list(matching(vendor.names or "(?!)", names))[-1:]
        about = [at for at in dict.fromkeys([*naming, *about]) if at not in samples]
    return Division(samples, about)


def _without_statistics(
    samples: dict[int, str], raw: RawTable, above: Sequence[list[str]]
) -> dict[int, str]:
    """Means, ratios and p-values are no samples, unless the table holds little else."""

    def is_summary(at: int) -> bool:
        source = raw.columns[at].source
        titles = [row[source] for row in above if isinstance(source, int)]
        return any(map(names_statistic, [samples[at], *titles]))

    plain = {at: name for at, name in samples.items() if not is_summary(at)}
    return plain if len(plain) > 1 else samples


def _best_first(textual: list[int], names: list[str]) -> list[int]:
    """A spectrum's axis names its features better than row numbers do. Symbols describe best."""
    axis = [1] if len(names) > 1 and not names[0] and is_axis(names[1]) else []
    rest = sorted(textual[1:], key=lambda at: at > 1 and not names_symbols(names[at]))
    return axis or textual[:1] + rest


def _textual(probe: Floats) -> Mask:
    """The columns that hold text where the others hold numbers."""
    words = probe == TEXT
    numbers = ~words & ~np.isnan(probe)
    numeric = numbers[1:].any(axis=0)  # the features that are numbers
    return np.asarray(words[:, numeric].sum(axis=1) > numbers[:, numeric].sum(axis=1))


def _first_holds_ids(raw: RawTable) -> bool:
    first, name = raw.values[0], raw.columns[0].name
    steps = np.diff(first[first != TEXT])
    axis = len(steps) >= _LONGEST_AXIS_BY_CHANCE and ((steps > 0).all() or (steps < 0).all())
    if axis or columns_with_text(raw.values[:1]):
        return True
    whole = (first == np.rint(first)).all() and len(np.unique(first)) == len(first)
    named = not name or may_be_id(name) or is_annotation(name)
    return raw.has_header and (named or (whole and not _has_siblings(name, raw.names[1:])))


def _has_siblings(name: str, others: list[str]) -> bool:
    stem = replicate_stem(name)
    return bool(stem) and stem in map(replicate_stem, others)


def _after_leading_numbers(samples: dict[int, str], probe: Floats, textual: Mask) -> dict[int, str]:
    """Leave out the first few columns if text parts them from the rest, or they alone are whole."""
    columns = np.array(list(samples), np.intp)
    cells = np.where(probe[columns] == TEXT, np.nan, probe[columns])
    whole = ~(np.abs(cells - np.rint(cells)) > 0).any(axis=1) & (np.abs(cells) > 0).any(axis=1)
    parting = np.searchsorted(columns, np.flatnonzero(textual))
    count = int(parting[parting < len(columns)].max(initial=0))
    if 5 * whole[count:].sum() < len(columns) or not whole[len(columns) // 2 :].any():
        count += int(whole[count:].argmin()) if len(columns) else 0
    names = list(samples.values())
    leading = (_has_siblings(name, names[:at] + names[at + 1 :]) for at, name in enumerate(names))
    if 2 * count > len(names) or len(names) < count + 2 or any(islice(leading, count)):
        return samples
    return dict(list(samples.items())[count:])


def _first_block(samples: dict[int, str]) -> dict[int, str]:
    """Where the same samples follow again, as raw values do the normalised ones, keep the first."""
    names = list(samples.values())
    size = len(set(names))
    repeated = size > 3 and names == names[:size] * (len(names) // size)
    return dict(list(samples.items())[:size]) if repeated else samples
