"""The second sheet of our workbooks, as far as it is read back: the roles of the columns."""

from collections.abc import Iterable, Sequence

from immanqt.core.dataset import Dataset, Role
from immanqt.files.names import target_like

ABOUT_SHEET = "About"
_ROLES = {
    "Target column": Role.TARGET,
    "Label column": Role.LABEL,
    "Feature column": Role.FEATURE,
}


def role_rows(dataset: Dataset) -> list[tuple[str, str]]:
    """A row for the target, each label, and each feature that is named like a target."""
    titles = {role: title for title, role in _ROLES.items()}
    named = set(target_like(dataset.names))
    return [
        (titles[role], dataset.names[at])
        for at, role in enumerate(dataset.roles.tolist())
        if role in titles and (role != Role.FEATURE or at in named)
    ]


def declared_roles(rows: Iterable[Sequence[object]]) -> dict[str, Role]:
    """The inverse of `role_rows`. Other rows are passed over."""
    pairs = (map(str, row) for row in rows if len(row) == 2)
    return {name: _ROLES[title] for title, name in pairs if title in _ROLES}
