"""What a project calls each kind of record and its parts. Those names never change.

Classes and attributes may be renamed freely. A key that is added or removed needs a new format
version and a migration: see docs/projects.md.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from immanqt.core.settings import Settings

T = TypeVar("T", bound=type[Any])


@dataclass(frozen=True)
class Schema:
    kind: str
    keys: dict[str, str]  # by attribute


SCHEMAS: dict[type[Any], Schema] = {}


def stored(kind: str, keys: str = "", **renamed: str) -> Callable[[T], T]:
    """Declare a dataclass as a kind of record.

    `keys` are those that are spelt as their attributes; `renamed` gives each other key's
    attribute. Settings need neither, since their options' names are already a promise to users.
    """

    def declare(cls: T) -> T:
        attributes = [field.name for field in fields(cls)]
        alike = attributes if issubclass(cls, Settings) else keys.split()
        named = {name: name for name in alike} | {name: key for key, name in renamed.items()}
        if differing := set(named) ^ set(attributes):
            raise TypeError(f"the keys of {kind} do not fit {cls.__name__}: {sorted(differing)}")
        SCHEMAS[cls] = Schema(kind, named)
        return cls

    return declare
