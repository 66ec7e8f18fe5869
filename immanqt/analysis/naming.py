"""What else a feature is known by: its gene symbol, and the table that it was joined from."""

import re
from collections import Counter

from immanqt.analysis.recipe import Recipe
from immanqt.core.arrays import Array, Ints
from immanqt.core.dataset import Dataset, unique_names
from immanqt.core.table import texts

_SYMBOL = re.compile(r"[A-Z](?=.*[A-Z\d]|[a-z]{1,4}$)[A-Za-z\d.@-]{1,14}")
_ACCESSION = re.compile(
    r"ENS[A-Z]*\d+.*|[A-Z]\d[A-Z\d]{3}\d([A-Z][A-Z\d]{2}\d)?(-\d+)?|[A-Z]{1,4}\d{5,}.*"
)
_PROBED = 200


def _is_symbol(text: str) -> bool:
    return bool(_SYMBOL.fullmatch(text)) and not _ACCESSION.fullmatch(text)


def _symbol(description: str) -> str:
    firsts = (re.split(r";| /// ", part)[0] for part in description.split("; "))
    return next(filter(_is_symbol, firsts), "")


def symbols(data: Dataset, columns: Ints) -> list[str]:
    """Each column's gene symbol, or "". Most features must have one, and be named otherwise."""
    some = data.features[:: max(1, len(data.features) // _PROBED)].tolist()
    found = {_symbol(data.descriptions[at]) for at in some} if data.descriptions else set()
    if 2 * len(found - {""}) <= len(some) or 2 * sum(map(_is_symbol, data.names_of(some))) > len(
        some
    ):
        return [""] * len(columns)
    return [_symbol(data.descriptions[at]) for at in columns.tolist()]


def chart_names(data: Dataset, columns: Ints) -> list[str]:
    """Symbols where there are any, with the name too where two share one."""
    found = symbols(data, columns)
    counts, names = Counter(found), data.names_of(columns)
    return [
        name if not symbol else symbol if counts[symbol] == 1 else f"{symbol} ({name})"
        for name, symbol in zip(names, found, strict=True)
    ]


def feature_sources(data: Dataset) -> dict[str, str]:
    """After a join by columns, the dataset that each column came from."""
    origin = data.origin
    if origin is None or not origin.parents:
        return {}
    if len(origin.parents) == 1 or not (
        isinstance(origin.step, Recipe) and origin.step.side_by_side
    ):
        return feature_sources(origin.parents[0])
    sources = []
    for title, parent in zip(
        unique_names([p.name for p in origin.parents]), origin.parents, strict=True
    ):
        earlier = feature_sources(parent)
        sources += [earlier.get(name, title) for name in parent.names]
    names = unique_names([name for parent in origin.parents for name in parent.names])
    return dict(zip(names, sources, strict=True))


def source_column(data: Dataset, columns: Ints) -> dict[str, Array]:
    """A table's column `source`, if there was such a join."""
    sources = feature_sources(data)
    return {"source": texts(sources.get(n, "") for n in data.names_of(columns))} if sources else {}
