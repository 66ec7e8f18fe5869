"""Several datasets as one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from immanqt.core.arrays import Floats, Mask
from immanqt.core.dataset import (
    SINGLE,
    Dataset,
    Role,
    encode_texts,
    unique_names,
    with_single_roles,
)
from immanqt.core.ids import folded
from immanqt.core.messages import Message, listed


def join_rows(datasets: Sequence[Dataset]) -> tuple[Dataset, Mask]:
    """One dataset under another, columns matched by name, and which columns all of them have.

    A column that some lack is missing there. One that is text in any of them becomes text.
    The first dataset that has a column gives its role.
    """
    names = tuple(dict.fromkeys(name for data in datasets for name in data.names))
    position = {name: column for column, name in enumerate(names)}
    ends = np.cumsum([data.rows for data in datasets])
    values = np.full((len(names), ends[-1]), np.nan)
    roles = np.zeros(len(names), np.uint8)
    holders = np.zeros(len(names), np.intp)
    descriptions = np.full(len(names), "", object)
    for data, end in zip(datasets[::-1], ends[::-1], strict=True):
        columns = [position[name] for name in data.names]
        values[columns, end - data.rows : end] = data.values
        roles[columns] = data.roles
        holders[columns] += 1
        if data.descriptions:
            descriptions[columns] = data.descriptions
    roles = with_single_roles(roles)

    categories = {}
    for name in {data.names[column] for data in datasets for column in data.categories}:
        parts = [_texts_or_blanks(data, name) for data in datasets]
        cells = _spelt_alike(parts) if roles[position[name]] == Role.TARGET else chain(*parts)
        values[position[name]], categories[position[name]] = encode_texts(cells)
    title = " + ".join(data.name for data in datasets)
    described = tuple(descriptions) if descriptions.any() else ()
    keys = np.concatenate([data.keys for data in datasets])
    joined = Dataset(title, names, values, roles, categories, described, keys=keys)
    return joined, holders == len(datasets)


def mixed_notices(joined: Dataset, datasets: Sequence[Dataset]) -> list[Message]:
    """A notice of the features whose numbers became categories, being text in another dataset."""
    nominal = joined.names_of(joined.features[joined.nominal[joined.features]])
    mixed = [name for name in nominal if any(_holds_numbers(data, name) for data in datasets)]
    notice = Message(
        "Numbers in one dataset but text in another, so taken as categories: {names}.",
        names=listed(mixed),
    )
    return [notice] if mixed else []


def _holds_numbers(data: Dataset, name: str) -> bool:
    column = data.positions.get(name)
    if column is None or column in data.categories:
        return False
    return not np.isnan(data.values[column]).all()


def with_source_column(joined: Dataset, datasets: Sequence[Dataset], role: Role) -> Dataset:
    """Add to joined rows a column that names each row's dataset."""
    codes = np.repeat(np.arange(len(datasets), dtype=float), [data.rows for data in datasets])
    sources = tuple(unique_names([data.name for data in datasets]))
    name = target_name(joined) if role is Role.TARGET else "dataset"
    return with_column(joined, name, codes, sources, role)


def target_name(data: Dataset) -> str:
    """A free name for a new target. It is one that readers know, lest it come back as a feature."""
    return next((n for n in ("class", "target", "label") if n not in data.positions), "class")


def with_column(
    data: Dataset, name: str, values: Floats, categories: tuple[str, ...] | None, role: Role
) -> Dataset:
    """Add a column, of numbers if it has no categories. A new target makes the old one a label."""
    roles = data.roles
    if role in SINGLE:
        roles = np.where(roles == role, np.uint8(Role.LABEL), roles)
    return replace(
        data,
        names=tuple(unique_names([*data.names, name])),
        values=np.vstack([data.values, values]),
        roles=np.append(roles, np.uint8(role)),
        categories={
            **data.categories,
            **({} if categories is None else {len(data.names): categories}),
        },
        descriptions=data.descriptions and (*data.descriptions, ""),
    )


def _spelt_alike(parts: list[list[str]]) -> Iterator[str]:
    """Classes that differ between datasets only by case take the first one's spelling."""
    known: dict[str, str] = {}
    for cells in parts:
        distinct = dict.fromkeys(cells)
        earlier = {folded(text): text for text in known.values()}
        known |= {text: earlier.get(folded(text), text) for text in distinct if text not in known}
        yield from map(known.__getitem__, cells)


def _texts_or_blanks(data: Dataset, name: str) -> list[str]:
    return data.cell_texts(data.positions[name]) if name in data.positions else [""] * data.rows
