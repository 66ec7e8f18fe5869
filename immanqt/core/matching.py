"""Two datasets side by side, their rows matched by id."""

import operator
from dataclasses import replace

import numpy as np

from immanqt.core.arrays import Ints
from immanqt.core.dataset import Dataset, Role, encode_texts, unique_names, with_single_roles
from immanqt.core.ids import are_row_numbers, best_pair, comparable, could_be_ids, matching_rows
from immanqt.core.messages import InputError, Message, listed


def join_columns(left: Dataset, right: Dataset) -> tuple[Dataset, list[Message]]:
    """All rows of both. A label or target that both have, and agree on, is kept once."""
    places, notices = _row_places(left, right)
    rows = max(left.rows, int(places.max()) + 1)
    if lone := 2 * rows - left.rows - right.rows:
        notices.append(
            Message("Rows in only one dataset, missing in the other: {count:,}.", count=lone)
        )
    values = np.full((len(left.names) + len(right.names), rows), np.nan)
    values[: len(left.names), : left.rows] = left.values
    values[len(left.names) :, places] = right.values
    keys = np.zeros(rows, np.intp)
    keys[places] = right.keys
    keys[: left.rows] = left.keys
    roles = np.concatenate([left.roles, right.roles])
    roles = with_single_roles(roles)
    shifted = {len(left.names) + column: texts for column, texts in right.categories.items()}
    described = [d.descriptions or ("",) * len(d.names) for d in (left, right)]
    joined = Dataset(
        f"{left.name} + {right.name}",
        left.names + right.names,
        values,
        roles,
        {**left.categories, **shifted},
        described[0] + described[1] if left.descriptions or right.descriptions else (),
        keys=keys,
    )
    joined = _merge_shared_columns(joined, left, right)
    names = tuple(unique_names(joined.names))
    if renamed := [new for old, new in zip(joined.names, names, strict=True) if old != new]:
        notices.append(
            Message("Renamed, as both datasets have the name: {names}.", names=listed(renamed))
        )
    return replace(joined, names=names), notices


def _merge_shared_columns(joined: Dataset, left: Dataset, right: Dataset) -> Dataset:
    """Merge the labels and targets that share a name and agree. Ids keep the left's spelling."""
    values, categories = joined.values.copy(), dict(joined.categories)
    ids = _id_columns(left).keys() & _id_columns(right).keys()
    kept = np.ones(len(values), bool)
    for column in np.flatnonzero(right.roles != Role.FEATURE).tolist():
        one, other = left.positions.get(right.names[column]), len(left.names) + column
        if one is None or left.roles[one] == Role.FEATURE:
            continue
        texts = joined.cell_texts(one), joined.cell_texts(other)
        compared = comparable(*texts) if right.names[column] in ids else texts
        if any(a and b and a != b for a, b in zip(*compared, strict=True)):
            continue
        kept[other] = False
        if one in categories or other in categories:
            values[one], categories[one] = encode_texts(a or b for a, b in zip(*texts, strict=True))
        else:
            values[one] = np.fmax(values[one], values[other])
    return replace(joined, values=values, categories=categories).take_columns(np.flatnonzero(kept))


def _row_places(left: Dataset, right: Dataset) -> tuple[Ints, list[Message]]:
    """Where each row of `right` goes: on its match, or else after the rows of `left`."""
    ours, theirs = _candidates(left), _candidates(right)
    if not ours or not theirs:
        if left.rows != right.rows:
            raise InputError(
                "There are no ids to match rows by, and {one:,} rows do not fit {other:,}.",
                one=left.rows,
                other=right.rows,
            )
        return np.arange(left.rows), [Message("Rows were matched by position: there are no ids.")]

    one, other, _ = best_pair(ours, theirs, preferred=operator.eq)
    notices = [Message("Rows were matched by {name}.", name=one)]
    if operator.eq(*comparable(ours[one], theirs[other])):
        return np.arange(left.rows), notices
    for name, ids in ((one, ours[one]), (other, theirs[other])):
        if len(set(ids)) < len(ids):
            raise InputError("Rows cannot be matched by {name}: some ids repeat.", name=name)
    places = matching_rows(theirs[other], ours[one])
    if (places < 0).all():
        raise InputError(
            "{one} and {other} have no row id in common.", one=left.name, other=right.name
        )
    places[places < 0] = left.rows + np.arange(np.sum(places < 0))
    return places, notices


def _id_columns(data: Dataset) -> dict[str, list[str]]:
    labels = {data.names[column]: data.cell_texts(column) for column in data.labels.tolist()}
    return {name: cells for name, cells in labels.items() if could_be_ids(cells)}


def _candidates(data: Dataset) -> dict[str, list[str]]:
    """The columns to match by. Row numbers fit any dataset, so they serve only for want of ids."""
    columns = _id_columns(data)
    return {name: ids for name, ids in columns.items() if not are_row_numbers(ids)} or columns
