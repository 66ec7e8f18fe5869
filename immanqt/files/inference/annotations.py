"""With features in rows: which columns are samples, and which describe the features."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from immanqt.core.arrays import Floats, Mask
from immanqt.core.ids import Ids, matching_rows
from immanqt.core.task import SILENT
from immanqt.files.inference.feature_names import (
    is_annotation,
    is_axis,
    names_statistic,
    names_symbols,
    replicate_stem,
)
from immanqt.files.inference.names import is_id, may_be_id, names_classes
from immanqt.files.inference.types import is_unmeasured
from immanqt.files.inference.vendors import VENDORS, Vendor, matching, quantities, vendor_in_rows
from immanqt.files.parsing.cells import TEXT, is_word
from immanqt.files.parsing.coded import Coded
from immanqt.files.parsing.raw import RawTable, columns_with_text

_LONGEST_AXIS_BY_CHANCE = 20  # rows; a sample's values do not run in order for longer


class Division(NamedTuple):
    """`samples` are names by column. The first of `about` names the features, if any does."""

    samples: dict[int, str]
    about: list[int]
    declared: bool = False  # by the format


class Clues(NamedTuple):
    """The rows over and under the header, by the file's columns; and a labels file's ids."""

    above: Sequence[list[str]] = ()
    top: Sequence[list[str]] = ()
    ids: Sequence[Ids] = ()


NO_CLUES = Clues()


def declared_division(raw: RawTable, about: list[int]) -> Division:
    return Division(
        {at: name for at, name in enumerate(raw.names) if at not in about},
        _best_first(about, raw.names),
        True,
    )


def find_division(raw: RawTable, clues: Clues = NO_CLUES) -> Division:
    """Numbers that describe the features are in neither part."""
    names, vendor = raw.names, VENDORS.get(vendor_in_rows(raw.names) or "", Vendor())
    probe = raw.values[:, :: max(1, raw.values.shape[1] // 500)]
    start = max(matching(vendor.last_annotation, names), default=-1)
    sure = _sure_samples(raw, clues) | (np.arange(len(names)) > start) * (start >= 0)
    textual = _textual(raw, probe)
    textual[0] |= _first_holds_ids(raw) and not sure[0]
    samples = {at: names[at] for at in np.flatnonzero(~textual).tolist() if at > start}
    if raw.has_header:
        likely = _first_block(_after_leading_numbers(_by_name(samples), probe, textual))
        samples = {at: name for at, name in samples.items() if at in likely or sure[at]}
        samples = quantities(vendor, names) or _without_summaries(samples, raw, clues.above)
    naming = list(matching(vendor.names, names))[-1:]
    about = dict.fromkeys([*naming, *_best_first(np.flatnonzero(textual).tolist(), names)])
    return Division(samples, [at for at in about if at not in samples])


def _cells_at(raw: RawTable, row: list[str]) -> list[str]:
    return [row[c.source] if isinstance(c.source, int) else "" for c in raw.columns]


def _sure_samples(raw: RawTable, clues: Clues) -> Mask:
    """The columns that have a class, or that a labels file lists."""
    sure = np.zeros(len(raw.columns), bool)
    for ids in clues.ids:
        sure |= matching_rows(raw.names, ids) >= 0
    for row in clues.top:
        if names_classes(row[0]):
            sure[1:] |= np.array(list(map(bool, _cells_at(raw, row)[1:])), bool)
    return sure


def _textual(raw: RawTable, probe: Floats) -> Mask:
    """The columns that hold text where the others hold numbers. ND or <LOD is no such text."""
    words = probe == TEXT
    numbers = ~words & ~np.isnan(probe)
    numeric = numbers[1:].any(axis=0)  # the features that are numbers
    textual: Mask = words[:, numeric].sum(axis=1) > numbers[:, numeric].sum(axis=1)
    columns = np.flatnonzero(textual).tolist()
    for at, cells in zip(columns, raw.texts(columns, SILENT), strict=True):
        coded = Coded.of(cells)
        used = (coded.texts[code] for code in set(coded.codes[len(cells) // 4 :].tolist()))
        textual[at] = not all(map(is_unmeasured, filter(is_word, used))) or not at
    return textual


def _first_holds_ids(raw: RawTable) -> bool:
    first, name = raw.values[0], raw.columns[0].name
    steps = np.diff(first[(first != TEXT) & ~np.isinf(first)])
    axis = len(steps) >= _LONGEST_AXIS_BY_CHANCE and ((steps > 0).all() or (steps < 0).all())
    if axis or columns_with_text(raw.values[:1]):
        return True
    whole = (first == np.rint(first)).all() and len(np.unique(first)) == len(first)
    named = not name or may_be_id(name) or is_annotation(name)
    return raw.has_header and (named or (whole and name not in _replicates(raw.names)))


def _replicates(names: Sequence[str]) -> set[str]:
    """The names that are numbered along with another, as SD_1 is with SD_2."""
    stems = Counter(map(replicate_stem, names))
    return {name for name in names if (stem := replicate_stem(name)) and stems[stem] > 1}


def _by_name(samples: dict[int, str]) -> dict[int, str]:
    """Means, ratios and p-values are no samples either, unless the table holds little else."""
    numbered = _replicates(list(samples.values()))
    samples = {
        at: name
        for at, name in samples.items()
        if name in numbered or not (is_annotation(name) or is_id(name))
    }
    plain = {
        at: name for at, name in samples.items() if name in numbered or not names_statistic(name)
    }
    return plain if len(plain) > 1 else samples


def _without_summaries(
    samples: dict[int, str], raw: RawTable, above: Sequence[list[str]]
) -> dict[int, str]:
    """Less the columns under a title such as Average. SD may be a diet."""
    titles = [_cells_at(raw, row) for row in above]
    summaries = {
        at for row in titles for at in samples if names_statistic(row[at]) and row[at] != "SD"
    }
    plain = {at: name for at, name in samples.items() if at not in summaries}
    return plain if len(plain) > 1 else samples


def _after_leading_numbers(samples: dict[int, str], probe: Floats, textual: Mask) -> dict[int, str]:
    """Leave out the first few columns if text parts them from the rest, or only they are counts."""
    if len(samples) < 3:
        return samples
    columns, names = np.array(list(samples), np.intp), list(samples.values())
    cells = np.abs(np.nan_to_num(np.where(probe[columns] == TEXT, 0, probe[columns])))
    whole = (cells == np.rint(cells)).all(axis=1) & cells.any(axis=1)
    if whole[len(columns) // 2 :].any():  # then it takes counts of samples among intensities
        largest = cells.max(axis=1)
        whole &= (largest <= len(columns)) & (np.median(largest) > 1000 * len(columns))
    parting = np.searchsorted(columns, np.flatnonzero(textual))
    count = int(parting[parting < len(columns)].max(initial=0))
    count += int(whole[count:].argmin())
    if 2 * count > len(names) or not _replicates(names).isdisjoint(names[:count]):
        return samples
    return dict(list(samples.items())[count:])


def _first_block(samples: dict[int, str]) -> dict[int, str]:
    """Where the same samples follow again, as raw values do the normalised ones, keep the first."""
    names = list(samples.values())
    size = len(set(names))
    repeated = size > 3 and names == names[:size] * (len(names) // size)
    return dict(list(samples.items())[:size]) if repeated else samples


def _best_first(textual: list[int], names: list[str]) -> list[int]:
    """A spectrum's axis names its features better than row numbers do. Symbols describe best."""
    axis = [1] if len(names) > 1 and not names[0] and is_axis(names[1]) else []
    rest = sorted(textual[1:], key=lambda at: at > 1 and not names_symbols(names[at]))
    return axis or textual[:1] + rest
