"""The groups and subjects that samples' names spell, as in `control_mouse3_rep2.bam`."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from immanqt.core.dataset import Role
from immanqt.core.messages import Message, listed
from immanqt.files.parsing.raw import Column, Kind, RawTable

_INDIVIDUAL = re.compile(
    r"(m|p|pt|pat|s|id|mouse|rat|animal|patient|subject|donor|sample|paciente|rat[oó]n|muestra)\d+",
    re.IGNORECASE,
)
_REPLICATE = re.compile(r"(r|br|tr|rep|replicate|r[eé]plica|l|lane|run|tech)\d+", re.IGNORECASE)
_NUMBERINGS = ("$", r"_\d+$", r"_[A-Za-z]$", r"\d+$", r"^\d+_")  # the first that fits is taken


def with_named_groups(raw: RawTable, names: Sequence[str]) -> RawTable:
    """With a label `group` and perhaps a `subject`, if the samples' names fall into groups."""
    words = [re.split(r"[\s_.-]+", re.split(r"[/\\]", name)[-1]) for name in names]
    ending = len(list(takewhile(_alike, zip(*map(reversed, words), strict=False))))  # .sorted.bam
    words = [own[: len(own) - ending] for own in words]
    rests = ["_".join(w for w in own if not _counts(w)) for own in words]
    guesses = ([re.sub(numbering, "", rest) for rest in rests] for numbering in _NUMBERINGS)
    if (classes := next(filter(_are_classes, guesses), None)) is None:
        return raw
    columns = [Column("group", classes, Kind.TEXT, Role.LABEL)]
    subjects = [next(filter(_INDIVIDUAL.fullmatch, own), "") for own in words]
    if all(subjects) and 3 <= len(set(subjects)) < len(subjects):
        columns.append(Column("subject", subjects, Kind.TEXT, Role.SUBJECT))
    return raw.with_columns(after=columns).with_notices(
        Message(
            "Groups read from the samples' names: {names}.", names=listed(dict.fromkeys(classes), 8)
        )
    )


def _counts(word: str) -> bool:
    return bool(_INDIVIDUAL.fullmatch(word) or _REPLICATE.fullmatch(word))


def _alike(words: Sequence[str]) -> bool:
    return len(set(words)) == 1


def _are_classes(groups: list[str]) -> bool:
    sizes = Counter(groups)
    return len(sizes) >= 2 and min(sizes.values()) >= 2 and all(map(_has_letters, sizes))


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
