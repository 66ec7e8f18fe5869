"""Messages as the window shows them: they name its controls, and some are warnings."""

import re
from collections.abc import Iterable

from immanqt.core.messages import N_, InputError, Message, _

# The label of the control that does what a flag does.
CONTROLS = {
    "--sheet": N_("Sheet"),
    "--sep": N_("Separator"),
    "--decimal": N_("Decimal mark"),
    "--header-row": N_("Header line"),
    "--no-header": N_("There is no header"),
    "--features-in-rows": N_("Features are in rows"),
    "--labels": N_("Classes file"),
    "--target": N_("Target"),
    "--censored": N_("Targets like >10000"),
    "--censored bound": N_("Take as the bound"),
    "--censored missing": N_("Take as missing"),
    "--na": N_("Missing markers"),
    "--ignore": N_("Columns to drop"),
    "--classes": N_("Classes"),
}
_FLAG = re.compile("|".join(rf"{flag}\b" for flag in sorted(CONTROLS, reverse=True)))

# How the messages begin that put a result in doubt.
DOUBTS = (
    "No feature beats the chance line",
    "Classes with fewer than",
    "Rows not found in the labels file",
    "The labels were joined by position",
    "The quality of all the features is low",
    "This set is no shorter, so",
)


def control(flag: str) -> str:
    return _(CONTROLS[flag])


def worded(message: Message | InputError) -> str:
    """Only templates are reworded, so a column that is named like a flag keeps its name."""
    if isinstance(message, InputError):
        message = message.message
    template = _FLAG.sub(lambda flag: f"“{control(flag[0])}”", _(message.template))
    return template.format(
        **{name: worded(v) if isinstance(v, Message) else v for name, v in message.values}
    )


def sentences(messages: Iterable[Message], between: str = " ") -> str:
    return between.join(map(worded, messages))


def is_warning(message: Message) -> bool:
    """Whether it casts doubt, or says which control to set if a guess was wrong."""
    return bool(
        message.template.startswith(DOUBTS)
        or _FLAG.search(message.template)
        or any(isinstance(value, Message) and is_warning(value) for _name, value in message.values)
    )
