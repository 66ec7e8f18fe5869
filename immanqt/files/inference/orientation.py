"""Whether the features lie in rows: the signs that settle it, and those that raise a doubt."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from immanqt.core.dataset import Dataset
from immanqt.core.ids import Ids, matching_rows
from immanqt.core.messages import N_, Flag, Message, warning
from immanqt.files.inference.feature_names import (
    are_feature_ids,
    are_genes,
    are_sample_names,
    heads_features,
    is_annotation,
    is_axis,
    names_statistic,
    replicate_stem,
)
from immanqt.files.inference.headers import Rows, by_kind_below, column_of, probed_columns
from immanqt.files.inference.names import names_classes, names_samples, target_like
from immanqt.files.inference.vendors import vendor_in_rows
from immanqt.files.parsing.cells import is_number, is_word

DOUBT = N_(
    "Each row looks like a gene or another feature, and each column like a sample. "
    "If so, read the table with features in rows ({option})."
)
_FEWEST_SAMPLES = 4


def settling_sign(header: list[str], top: Rows, data: Rows, ids: Sequence[Ids]) -> Message | None:
    """Why the features must be in rows. `top` are the first rows, and `ids` a labels file's."""
    vendor = vendor_in_rows(header)
    if vendor and not target_like(header[-1:]):  # else it is the genes that are to be classified
        return Message("Features were read from rows, as in every {name} table.", name=vendor)
    if any(_heads_the_columns(each, header, data) for each in ids):
        return Message("Features were read from rows, as the labels' ids head the columns.")
    if any(_holds_classes(row, data) and names_classes(row[0]) for row in top):
        return Message("Features were read from rows, as a row gives each column's class.")
    return None


def doubt_of_first_row(row: list[str], data: Rows) -> list[Message]:
    """A warning if a row of unknown name looks like the classes of the columns."""
    words = by_kind_below(row, data)[0]
    named = is_word(row[0]) and row[0].replace(" ", "").isalpha()
    likely = named and _holds_classes(row, data)
    plain = all(word.count(" ") < 3 for word in words)  # unlike error sentences
    return [warning(DOUBT, option=Flag("features_in_rows"))] if likely and plain else []


def _heads_the_columns(ids: Ids, header: list[str], data: Rows) -> bool:
    headings = list(dict.fromkeys(header))
    found = int((matching_rows(headings, ids) >= 0).sum())
    if found < 2 or 3 * found < min(len(set(ids)), len(headings)):
        return False
    columns = (column_of(data, at) for at in probed_columns(len(header)))
    distinct = (cells for cells in columns if 2 * len(set(cells)) > len(cells))
    return not any((matching_rows(cells, ids) >= 0).mean() > 0.5 for cells in distinct)


def _holds_classes(row: list[str], data: Rows) -> bool:
    """Whether a few values repeat over the columns of numbers, as they do in no row of data."""
    cells = by_kind_below(row, data)[0]
    kinds = len(set(cells) - {""})
    if len(cells) < _FEWEST_SAMPLES or kinds < 2 or 3 * kinds > 2 * len(cells):
        return False
    if any(map(is_word, cells)):
        return all(map(is_word, filter(None, cells)))
    others = {cell for other in data for cell in other[1:100] if is_number(cell)}
    small = all(cell.lstrip("-").isdigit() and len(cell) < 3 for cell in filter(None, cells))
    return small and 2 * sum(not cell.isdigit() or len(cell) > 2 for cell in others) > len(others)


def doubts(data: Dataset) -> list[Message]:
    """A warning for a table that was not turned, though it looks as if it should be."""
    return [warning(DOUBT, option=Flag("features_in_rows"))] if _looks_turned(data) else []


def may_be_turned(data: Dataset) -> bool:
    """Whether it was read with that warning."""
    return any(notice.template == DOUBT for notice in data.notices)


def _looks_turned(data: Dataset) -> bool:
    columns = data.names_of(data.numeric_features[:200])
    columns = [name for name in columns if not is_annotation(name) and not names_statistic(name)]
    if len(columns) < 2:
        return False
    labels = data.labels[:3].tolist()
    ids = [data.categories[at][:100] for at in labels if at in data.categories]
    named_ids = any(map(are_feature_ids, ids))
    headed = any(map(heads_features, data.names_of(data.labels)))
    as_samples = are_sample_names(columns)
    if data.target is not None:  # it may be the class of a lipid, or of a gene to be predicted
        return (named_ids or headed) and (as_samples or _are_replicates(columns))
    if named_ids or as_samples or (headed and data.rows > 20 * len(data.features)):
        return True
    if not _on_one_scale(data, columns):
        return False
    if _starts_with_an_axis(data) or (headed and data.rows > len(data.features)):
        return True
    if not ids or data.rows <= len(data.features) or names_samples(data.names[labels[0]]):
        return False
    symbols = are_genes(ids[0]) and 2 * sum(
        len(name) > 2 and name.isupper() for name in ids[0]
    ) > len(ids[0])
    return symbols or _are_replicates(columns, 2) or _rows_have_levels(data)


def _on_one_scale(data: Dataset, columns: list[str]) -> bool:
    """Whether most columns span about as much as the others, as samples do and descriptors not."""
    chosen = list(map(data.column, columns))
    sizes = np.nan_to_num(data.summary.magnitude[chosen]) / 2  # the median adds two of them
    usual = np.median(sizes)
    return bool(np.mean((sizes > usual / 4) & (sizes / 4 < usual)) > 0.75)


def _are_replicates(columns: list[str], fewest: int = 1) -> bool:
    """Whether all but a few are numbered within their groups, as in ctrl_1, ctrl_2, drug_1."""
    stems = Counter(map(replicate_stem, columns))
    sizes = [size for stem, size in stems.items() if stem and size > 1]
    return len(sizes) >= fewest and sum(sizes) >= max(_FEWEST_SAMPLES, 0.9 * len(columns))


def _starts_with_an_axis(data: Dataset) -> bool:
    steps = np.diff(data.values[(first := data.numeric_features[0])])
    return is_axis(data.names[first]) and bool((steps > 0).all() or (steps < 0).all())


def _rows_have_levels(data: Dataset) -> bool:
    """Whether the columns are all on one scale, while each row has a level of its own."""
    if data.rows < max(100, 5 * len(data.features)) or len(data.numeric_features) < _FEWEST_SAMPLES:
        return False
    block = data.values[data.numeric_features[-30:], :: max(1, data.rows // 500)]
    block = np.arcsinh(block[:, ~np.isnan(block).any(axis=0)])
    return block.shape[1] > 50 and bool(block.mean(axis=0).var() > 0.7 * block.var())
