"""Which column tells the subjects, and which the batches."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from immanqt.core.arrays import Ints
from immanqt.core.copies import equal_rows, near_copies
from immanqt.core.dataset import Dataset, Role
from immanqt.core.editing import with_role
from immanqt.core.joining import with_column
from immanqt.core.messages import Flag, InputError, Message, listed, warning
from immanqt.files.inference.names import names_batches, names_groups, names_people, names_things
from immanqt.files.options import AmbiguousFile, ReadOptions

_FEWEST_SUBJECTS = 3  # two values are a flag, such as patient or not
_MOST_REPEATS = 10  # on average, of a molecule's or a sample's id


def with_design(data: Dataset, declared: Sequence[Role | None], options: ReadOptions) -> Dataset:
    """Give those roles as the options say, or else as the file declares or the names suggest."""
    textual = {*data.labels.tolist(), *data.categories}
    named = [
        at
        for at, name in enumerate(data.names)
        if (at in textual or names_groups(name)) and declared[at] is not Role.FEATURE
    ]
    for role, find, wanted in (
        (Role.BATCH, _batch, options.batch),
        (Role.SUBJECT, _subject, options.subject),
    ):
        free = [at for at in named if data.roles[at] not in (Role.BATCH, Role.TARGET)]
        if wanted:
            data = with_group(data, role, wanted)
        elif found := [at for at, given in enumerate(declared) if given is role] or find(
            data, free
        ):
            data = with_role(data, np.array(found[:1]), role)
    return data


def with_group(data: Dataset, role: Role, wanted: str) -> Dataset:
    """`wanted` is a column's name, "none", or for the subject "similar"."""
    if wanted in data.positions:
        if data.column(wanted) == data.target:
            raise InputError("{name} is the target, so it cannot group the rows.", name=wanted)
        return with_role(data, np.array([data.column(wanted)]), role)
    if wanted == "none":
        plain = with_role(data, np.flatnonzero(data.roles == role), Role.LABEL)
        return replace(plain, independent=data.independent or role is Role.SUBJECT)
    if wanted == "similar" and role is Role.SUBJECT:
        if (groups := near_copies(data)) is None:
            raise InputError("{dataset} has no clear groups of near copies.", dataset=data.name)
        return with_column(data, "subject", groups.astype(float) + 1, None, role)
    raise AmbiguousFile(
        "There is no column named {name} for {option}; the columns include {names}.",
        option=Flag(role.name.lower()),
        name=wanted,
        names=listed([*data.names_of(data.labels), *data.names_of(data.features[:3])], 8),
    )


def _sizes(data: Dataset, column: int) -> Ints:
    """The rows of each value; none if the values are measurements."""
    values = data.values[column][~np.isnan(data.values[column])]
    return np.unique(values if (values == values.round()).all() else [], return_counts=True)[1]


def _batch(data: Dataset, columns: list[int]) -> list[int]:
    named = (at for at in columns if names_batches(data.names[at]))
    return [at for at in named if 2 <= len(_sizes(data, at)) <= data.rows / 2]


def _subject(data: Dataset, columns: list[int]) -> list[int]:
    """Patients first, then the ids of molecules or samples that repeat; the fewest groups first."""
    found = []
    classes = max(len(data.categories.get(-1 if data.target is None else data.target, ())), 4)
    for at in columns:
        name, sizes = data.names[at], _sizes(data, at)
        if len(sizes) < _FEWEST_SUBJECTS or sizes.max() == 1 or 2 * sizes.sum() < data.rows:
            continue
        is_id = data.roles[at] == Role.LABEL or (data.nominal[at] and len(sizes) >= 8)
        if names_people(name, data.names):
            found.append((0, len(sizes), at))
        elif (
            names_things(name) and is_id and len(sizes) > classes and sizes.mean() <= _MOST_REPEATS
        ):
            found.append((1, len(sizes), at))
    return [at for *_, at in sorted(found)]


def design_notices(data: Dataset) -> list[Message]:
    notices = []
    if (column := data.holder(Role.BATCH)) is not None:
        notices.append(Message("{name} is the batch, and is not ranked.", name=data.names[column]))
    if (column := data.holder(Role.SUBJECT)) is not None:
        text = Message("Rows with the same {name} are one subject.", name=data.names[column])
        notices.append(text)
    elif not data.independent and (groups := near_copies(data)) is not None:
        exact = equal_rows(data)
        if exact is None or exact.max() > groups.max():
            notices.append(
                warning(
                    "The rows come in {count:,} groups of near copies. If those are replicates, "
                    "findings are overstated until you name the subject, or choose {option}.",
                    count=int(groups.max()) + 1,
                    option=Flag("subject", "similar"),
                )
            )
    return notices
