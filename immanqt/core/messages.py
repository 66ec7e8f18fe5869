"""Text for the user, kept as a template with values until it is shown."""

import gettext
from collections.abc import Iterable
from dataclasses import dataclass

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


@dataclass(frozen=True, init=False)
class Message:
    """A sentence: `Message("Rows left out: {count:,}.", count=3)`. Values may be messages."""

    template: str
    values: tuple[tuple[str, "str | int | float | Message"], ...]

    def __init__(self, template: str, /, **values: "str | int | float | Message") -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "values", tuple(values.items()))

    def about(self, name: str) -> "Message":
        """The sentence, after the name of what it concerns."""
        return Message("{name}: {notice}", name=name, notice=self)

    def __str__(self) -> str:
        return _(self.template).format(**dict(self.values))


class InputError(ValueError):
    """The data or the settings cannot be used. Takes the arguments of a `Message`."""

    def __init__(self, template: str, /, **values: str | int | float | Message) -> None:
        super().__init__(template)
        self.message = Message(template, **values)

    def __str__(self) -> str:
        return str(self.message)


def listed(names: Iterable[object], limit: int = 5) -> str:
    """The first few names, for use in a sentence."""
    texts = [str(name) for name in names]
    return ", ".join(texts[:limit] + ["…"] * (len(texts) > limit))
