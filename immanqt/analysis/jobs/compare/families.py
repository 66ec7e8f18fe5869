"""Split one dataset's features into families."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from immanqt.analysis.feature_lists import read_feature_list
from immanqt.analysis.naming import feature_sources
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message, _, listed

_HEADINGS = ("family", "familia", "block", "bloque", "group", "grupo")


def split_into_families(
    data: Dataset, table: str, rules: Sequence[str], by_source: bool = False
) -> tuple[list[Dataset], list[Message]]:
    """The table decides first, then the first rule that matches. The rest go by source, if asked,
    or are "other"."""
    listed_families, notices = read_feature_list(table, data, _HEADINGS) if table else ({}, [])
    spellings: dict[str, str] = {}  # families that differ only by case are one
    for name, family in listed_families.items():
        listed_families[name] = spellings.setdefault(family.casefold(), family)
    patterns = [pair for rule in rules for pair in _patterns(rule)]
    sources = feature_sources(data) if by_source else {}
    if by_source and not sources:
        raise InputError(
            "{dataset} was not joined here by columns. Compare the files that it came from.",
            dataset=data.name,
        )
    members: dict[str, list[int]] = defaultdict(list, {family: [] for family, _ in patterns})
    others: list[int] = []
    for column in data.features.tolist():
        name = data.names[column]
        matches = (
            family for family, pattern in patterns if name == pattern or fnmatchcase(name, pattern)
        )
        family = listed_families.get(name) or next(matches, sources.get(name, ""))
        (members[family] if family else others).append(column)
    if len(others) == len(data.features):
        raise InputError(
            "No feature of {dataset} belongs to any of the families.", dataset=data.name
        )
    if empty := [family for family, columns in members.items() if not columns]:
        notices.append(Message("Families that match no feature: {names}.", names=listed(empty)))
    families = [*members.items(), (_("other"), others)]
    return [replace(data.keep_features(c), name=family) for family, c in families if c], notices


def _patterns(rule: str) -> list[tuple[str, str]]:
    """`Chi=Chi*,Kappa*`, or a pattern alone, which then names its family."""
    family, _, patterns = rule.partition("=")
    return [
        (family.strip(), text.strip()) for text in (patterns or family).split(",") if text.strip()
    ]
