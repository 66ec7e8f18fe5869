"""The second sheet of our workbooks, as far as it is read back: the roles of the columns."""

from collections.abc import Iterable, Sequence

from immanqt.core.dataset import Dataset, Role
from immanqt.files.names import target_like
from immanqt.files.raw import Kind

ABOUT_SHEET = "About"
Declared = dict[str, tuple[Role, Kind]]
_TITLES = {
    "Target column": (Role.TARGET, Kind.UNKNOWN),
    "Label column": (Role.LABEL, Kind.UNKNOWN),
    "Feature column": (Role.FEATURE, Kind.UNKNOWN),
    "Nominal column": (Role.FEATURE, Kind.NOMINAL),
    "Class column": (Role.TARGET, Kind.NOMINAL),
}


def role_rows(dataset: Dataset) -> list[tuple[str, str]]:
    """A row for the target, each label, and each feature that is nominal or named like a target."""
    titles = {meaning: title for title, meaning in _TITLES.items()}
    named = set(target_like(dataset.names))
    rows = []
    for at, role in enumerate(dataset.roles.tolist()):
        nominal = at in dataset.categories and role != Role.LABEL
        title = titles.get((role, Kind.NOMINAL if nominal else Kind.UNKNOWN))
        if title and (role != Role.FEATURE or nominal or at in named):
            rows.append((title, dataset.names[at]))
    return rows


def declared_roles(rows: Iterable[Sequence[object]]) -> Declared:
    """The inverse of `role_rows`. Other rows are passed over."""
    pairs = (map(str, row) for row in rows if len(row) == 2)
    return {name: _TITLES[title] for title, name in pairs if title in _TITLES}
