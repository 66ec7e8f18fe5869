"""Find columns and rows by name, and change the roles and kinds of columns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

import numpy as np

from immanqt.core.arrays import Ints
from immanqt.core.classes import parse_number
from immanqt.core.dataset import SINGLE, Dataset, Role, encode_texts
from immanqt.core.messages import InputError


def matching(data: Dataset, patterns: Iterable[str], *, strict: bool = True) -> Ints:
    """The columns of these names. A text that names none is a pattern for features: `MATS*`."""
    columns: set[int] = set()
    for text in patterns:
        if text in data.positions:
            columns.add(data.positions[text])
        elif found := [c for c in data.features.tolist() if fnmatchcase(data.names[c], text)]:
            columns.update(found)
        elif strict:
            data.column(text)
    return np.array(sorted(columns), np.intp)


def matching_names(data: Dataset, patterns: Iterable[str]) -> tuple[str, ...]:
    """The names that `matching` finds. In a fold, an earlier step may have dropped some."""
    return tuple(data.names_of(matching(data, patterns, strict=False)))


def with_role(data: Dataset, columns: Ints, role: Role) -> Dataset:
    """A new target, subject or batch makes the old one a label."""
    roles = data.roles.copy()
    if role in SINGLE and columns.size:
        if len(columns) > 1:
            raise InputError("Only one column can be the target, the subject or the batch.")
        roles[roles == role] = Role.LABEL
    roles[columns] = role
    return replace(data, roles=roles)


def as_nominal(data: Dataset, columns: Ints) -> Dataset:
    """Each distinct number becomes a category."""
    numeric = columns[~data.nominal[columns]].tolist()
    if not numeric:
        return data
    values, categories = data.values.copy(), dict(data.categories)
    for column in numeric:
        values[column], categories[column] = encode_texts(data.cell_texts(column))
    return replace(data, values=values, categories=categories)


def as_numeric(data: Dataset, columns: Ints) -> Dataset:
    """Categories become the numbers that they spell."""
    nominal = columns[data.nominal[columns]].tolist()
    if not nominal:
        return data
    values, categories = data.values.copy(), dict(data.categories)
    for column in nominal:
        try:
            numbers = np.array([*map(parse_number, categories.pop(column)), np.nan])
        except InputError as error:
            raise InputError(
                "{name} cannot be numeric: {cause}", name=data.names[column], cause=error.message
            ) from None
        values[column] = numbers[data.codes(column)]
    return replace(data, values=values, categories=categories)


def rows_named(data: Dataset, names: Sequence[str]) -> Ints:
    """Rows by their id, or else by their number from 1. `#3` is always the third row."""
    ids = {name: row for row, name in enumerate(data.row_names())}
    rows = []
    for name in names:
        number = name.removeprefix("#")
        if name in ids:
            rows.append(ids[name])
        elif number.isdecimal() and 1 <= int(number) <= data.rows:
            rows.append(int(number) - 1)
        else:
            raise InputError("{dataset} has no row {name}.", dataset=data.name, name=name)
    return np.array(rows, np.intp)
