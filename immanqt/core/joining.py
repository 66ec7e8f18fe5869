"""Several datasets as one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from immanqt.core.arrays import Floats, Mask
from immanqt.core.dataset import Dataset, Role, encode_texts, unique_names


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
    roles[np.flatnonzero(roles == Role.TARGET)[1:]] = Role.LABEL

    categories = {}
    for name in {data.names[column] for data in datasets for column in data.categories}:
        cells = [cell for data in datasets for cell in _texts_or_blanks(data, name)]
        values[position[name]], categories[position[name]] = encode_texts(cells)
    title = " + ".join(data.name for data in datasets)
    described = tuple(descriptions) if descriptions.any() else ()
    keys = np.concatenate([data.keys for data in datasets])
    joined = Dataset(title, names, values, roles, categories, described, keys=keys)
    return joined, holders == len(datasets)


def with_source_column(joined: Dataset, datasets: Sequence[Dataset], role: Role) -> Dataset:
    """Add to joined rows a column that names each row's dataset."""
    codes = np.repeat(np.arange(len(datasets), dtype=float), [data.rows for data in datasets])
    sources = tuple(unique_names([data.name for data in datasets]))
    name = "class" if role is Role.TARGET else "dataset"
    return with_column(joined, name, codes, sources, role)


def with_column(
    data: Dataset, name: str, values: Floats, categories: tuple[str, ...] | None, role: Role
) -> Dataset:
    """Add a column, of numbers if it has no categories. A new target makes the old one a label."""
    roles = data.roles
    if role is Role.TARGET:
        roles = np.where(roles == Role.TARGET, np.uint8(Role.LABEL), roles)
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


def _texts_or_blanks(data: Dataset, name: str) -> list[str]:
    return data.cell_texts(data.positions[name]) if name in data.positions else [""] * data.rows
