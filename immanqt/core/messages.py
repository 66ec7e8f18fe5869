"""Text for the user, kept as a template with values until it is shown."""

import gettext
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

_catalogue = gettext.NullTranslations()


def use_catalogue(catalogue: gettext.NullTranslations) -> None:
    """Show all text from now on in the language of this catalogue."""
    global _catalogue
    _catalogue = catalogue


def _(text: str) -> str:
    """Translate text now."""
    return _catalogue.gettext(text) if text else ""


def N_(text: str) -> str:
    """Mark text that is translated later, by `_`."""
    return text


class Severity(Enum):
    NOTE = "note"
    WARNING = "warning"  # it puts a result in doubt, or a guess about a file


@dataclass(frozen=True)
class Flag:
    """An option as a sentence names it, perhaps with a choice. The window shows its control."""

    option: str
    choice: str = ""

    def __str__(self) -> str:
        return f"--{self.option.replace('_', '-')} {self.choice}".strip()


Value: TypeAlias = "str | int | float | Flag | Message"


@dataclass(frozen=True, init=False)
class Message:
    """A sentence: `Message("Rows left out: {count:,}.", count=3)`. Values may be messages."""

    template: str
    severity: Severity
    values: tuple[tuple[str, Value], ...]

    def __init__(
        self, template: str, severity: Severity = Severity.NOTE, /, **values: Value
    ) -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "severity", severity)
        object.__setattr__(self, "values", tuple(values.items()))

    @property
    def is_warning(self) -> bool:
        return self.severity is Severity.WARNING

    @property
    def options(self) -> list[str]:
        """The options that it refers to."""
        return [value.option for _name, value in self.values if isinstance(value, Flag)]

    def about(self, name: str) -> "Message":
        """The sentence, after the name of what it concerns."""
        return Message("{name}: {notice}", self.severity, name=name, notice=self)

    def __str__(self) -> str:
        return _(self.template).format(**dict(self.values))


def warning(template: str, /, **values: Value) -> Message:
    return Message(template, Severity.WARNING, **values)


class InputError(ValueError):
    """The data or the settings cannot be used. Takes the arguments of a `Message`."""

    def __init__(self, template: str, /, **values: Value) -> None:
        super().__init__(template)
        self.message = Message(template, **values)

    def __str__(self) -> str:
        return str(self.message)


def listed(names: Iterable[object], limit: int = 5) -> str:
    """The first few names, for use in a sentence."""
    texts = [str(name) for name in names]
    return ", ".join(texts[:limit] + ["…"] * (len(texts) > limit))
