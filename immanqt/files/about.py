"""The last sheet of our workbooks, as far as it is read back: the roles of the columns."""

from collections.abc import Iterable, Mapping, Sequence

from immanqt.core.dataset import LABELS, Dataset, Role
from immanqt.files.inference.names import (
    is_no_feature,
    is_partition,
    may_be_id,
    names_groups,
    target_like,
)
from immanqt.files.inference.roles import row_counters
from immanqt.files.parsing.cells import is_word
from immanqt.files.parsing.contents import DeclaredRoles
from immanqt.files.parsing.raw import Kind

ABOUT_SHEET = "About"
_SHEET = "Columns of sheet"  # the rows below concern that sheet; without it, any sheet
_NO_TARGET = ("Has a target", "no")
_TITLES = {
    "Target column": (Role.TARGET, Kind.UNKNOWN),
    "Label column": (Role.LABEL, Kind.UNKNOWN),
    "Subject column": (Role.SUBJECT, Kind.UNKNOWN),
    "Batch column": (Role.BATCH, Kind.UNKNOWN),
    "Feature column": (Role.FEATURE, Kind.UNKNOWN),
    "Nominal column": (Role.FEATURE, Kind.NOMINAL),
    "Class column": (Role.TARGET, Kind.NOMINAL),
}


def role_rows(sheets: Mapping[str, Dataset]) -> list[tuple[str, str]]:
    """The rows that declare each sheet's roles."""
    rows = []
    for sheet, dataset in sheets.items():
        if len(sheets) > 1:
            rows.append((_SHEET, sheet))
        rows += _dataset_rows(dataset)
    return rows


def _dataset_rows(dataset: Dataset) -> list[tuple[str, str]]:
    """A row for the target, each label, and each feature that is nominal or could be mistaken."""
    titles = {meaning: title for title, meaning in _TITLES.items()}
    like_targets = set(target_like(dataset.names))
    counters = set(row_counters(dataset.values))
    rows: list[tuple[str, str]] = []
    for at, (name, role) in enumerate(zip(dataset.names, dataset.roles.tolist(), strict=True)):
        nominal = at in dataset.categories and role not in LABELS
        title = titles.get((role, Kind.NOMINAL if nominal else Kind.UNKNOWN))
        mistakable = (
            at in like_targets
            or may_be_id(name)
            or is_partition(name)
            or names_groups(name)
            or is_no_feature(name)
            or at in counters
        )
        like_data = not rows and not is_word(name)  # a declared name marks the header
        if title and (role != Role.FEATURE or nominal or mistakable or like_data):
            rows.append((title, name))
    if dataset.target is None and not like_targets.isdisjoint(dataset.labels.tolist()):
        rows.append(_NO_TARGET)
    return rows


def declared_roles(rows: Iterable[Sequence[object]], sheet: str) -> tuple[DeclaredRoles, bool]:
    """One sheet's roles, and whether it is said to have no target. Other rows are passed over."""
    roles, no_target, current = {}, False, sheet
    for title, name in (map(str, row) for row in rows if len(row) == 2):
        if title == _SHEET:
            current = name
        elif current == sheet:
            no_target |= (title, name) == _NO_TARGET
            if title in _TITLES:
                roles[name] = _TITLES[title]
    return roles, no_target
