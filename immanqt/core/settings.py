"""Frozen settings. Each field is declared once, for the API, the command line and the window."""

import math
import operator
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from immanqt.core.messages import Flag, InputError, listed


@dataclass(frozen=True)
class Option:
    """How a field is offered and checked."""

    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    least: float = -math.inf
    most: float = math.inf
    file: bool = False  # whether its value is the path of a file that is read


def option(default: Any, help: str, metavar: str | None = None, **checks: Any) -> Any:
    """Declare a field of type bool, int, float, str or tuple[str, ...], perhaps `| None`."""
    return field(default=default, metadata={"option": Option(help, metavar, **checks)})


def option_of(settings: type, name: str) -> Any:
    """Declare a field as another settings class has it."""
    (same,) = (item for item in fields(settings) if item.name == name)
    return field(default=same.default, metadata=same.metadata)


@dataclass(frozen=True)
class Field:
    """A declared field. `kind` is bool, int, float, str or tuple."""

    name: str
    kind: type
    default: Any
    option: Option

    @property
    def flag(self) -> str:
        """Its command-line spelling: `--max-missing`, `-k`, or `--no-prune` for a true default."""
        name = self.name.replace("_", "-")
        if self.default is True:
            return f"--no-{name}"
        return f"-{name}" if len(name) == 1 else f"--{name}"

    def checked(self, value: Any) -> Any:
        """The value as this field's type. A list given for text is joined by semicolons."""
        if value is None or (self.option.choices and value == ""):
            return self.default
        try:
            value = _convert(self.kind, value)
        except (TypeError, ValueError):
            raise InputError(
                "{value} is not a valid value for {name}.", value=repr(value), name=self.name
            ) from None
        limits = self.option
        if limits.choices and value not in limits.choices:
            raise InputError(
                "{name} must be one of {choices}, not {value}.",
                name=self.name,
                choices=listed(limits.choices, 20),
                value=value,
            )
        if self.kind in (int, float) and not limits.least <= value <= limits.most:
            raise InputError(
                "{name} must be between {least:g} and {most:g}, not {value:g}.",
                name=Flag(self.name),
                least=limits.least,
                most=limits.most,
                value=value,
            )
        return value


def _convert(kind: type, value: Any) -> Any:
    if kind is int:
        return operator.index(value)
    if kind in (bool, float):
        return kind(value)
    if kind is str and isinstance(value, str):  # a path keeps its file's copy
        return value
    if isinstance(value, Mapping):  # {"IG": 2} is IG:2 among weights, and {"MW": 3} is MW=3
        value = [f"{key}{'=' if kind is tuple else ':'}{item}" for key, item in value.items()]
    several = hasattr(value, "__iter__") and not isinstance(value, str)
    texts = tuple(map(str, value if several else [value]))
    return texts if kind is tuple else ";".join(texts)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The base of all settings: values are converted and checked once, on creation."""

    def __post_init__(self) -> None:
        for declared in fields_of(type(self)):
            object.__setattr__(self, declared.name, declared.checked(getattr(self, declared.name)))

    def files(self) -> dict[str, str]:
        """The paths of the files that these settings name, by field."""
        names = (item.name for item in fields_of(type(self)) if item.option.file)
        return {name: getattr(self, name) for name in names if getattr(self, name)}

    def stated(self) -> list[tuple[str, str]]:
        """The name and value of each field that has one, for people to read."""
        return [
            (name, str(value))
            for name, value in asdict(self).items()
            if value not in (None, "", ())
        ]

    def to_arguments(self) -> list[str]:
        """The command-line arguments for the fields that differ from their defaults."""
        arguments = []
        for declared in fields_of(type(self)):
            value = getattr(self, declared.name)
            if value == declared.default:
                continue
            if declared.kind is bool:
                arguments.append(declared.flag)
                continue
            for item in map(str, value if declared.kind is tuple else [value]):
                dashed = item.startswith("-")
                arguments += [f"{declared.flag}={item}"] if dashed else [declared.flag, item]
        return arguments


def fields_of(settings: type) -> tuple[Field, ...]:
    """The declared fields of a settings class, in order."""
    return _declared(settings)


@cache
def _declared(settings: type) -> tuple[Field, ...]:
    hints = get_type_hints(settings)
    return tuple(
        Field(item.name, _kind(hints[item.name]), item.default, item.metadata["option"])
        for item in fields(settings)
    )


def _kind(hint: Any) -> type:
    if isinstance(hint, UnionType):
        (hint,) = set(get_args(hint)) - {NoneType}
    kind: type = get_origin(hint) or hint
    return kind
