"""Messages as the window shows them: they name its controls, and warnings stand apart."""

from collections.abc import Iterable

from immanqt.core.messages import N_, Flag, InputError, Message, Value, _

# The label of the control that does what an option does.
CONTROLS = {
    Flag("sheet"): N_("Sheet"),
    Flag("sep"): N_("Separator"),
    Flag("decimal"): N_("Decimal mark"),
    Flag("header_row"): N_("Header line"),
    Flag("no_header"): N_("There is no header"),
    Flag("features_in_rows"): N_("Features are in rows"),
    Flag("samples_in_rows"): N_("Samples are in rows"),
    Flag("encoding"): N_("Encoding"),
    Flag("not_na"): N_("Not missing"),
    Flag("drop_damaged"): N_("Set damaged columns aside"),
    Flag("labels"): N_("Classes file"),
    Flag("target"): N_("Target"),
    Flag("subject"): N_("Subject"),
    Flag("subject", "similar"): N_("Subject: similar"),
    Flag("batch"): N_("Batch"),
    Flag("normalize", "none"): N_("Normalize samples: Never"),
    Flag("censored"): N_("Targets like >10000"),
    Flag("censored", "bound"): N_("Take as the bound"),
    Flag("censored", "missing"): N_("Take as missing"),
    Flag("na"): N_("Missing markers"),
    Flag("ignore"): N_("Columns to drop"),
    Flag("learner"): N_("Learner"),
    Flag("positive"): N_("Positive class"),
    Flag("all"): N_("List all the reducts"),
    Flag("potency"): N_("Potency…"),
    Flag("classes"): N_("Classes"),
}


def control(option: str, choice: str = "") -> str:
    return _(CONTROLS[Flag(option, choice)])


def worded(message: Message | InputError) -> str:
    if isinstance(message, InputError):
        message = message.message
    return _(message.template).format(**{name: _shown(value) for name, value in message.values})


def _shown(value: Value) -> object:
    if isinstance(value, Flag) and value in CONTROLS:
        return f"“{_(CONTROLS[value])}”"
    return worded(value) if isinstance(value, Message) else value


def sentences(messages: Iterable[Message], between: str = " ") -> str:
    return between.join(map(worded, messages))


def warnings_in(messages: Iterable[Message]) -> list[Message]:
    return [message for message in messages if message.is_warning]


def notes_in(messages: Iterable[Message]) -> list[Message]:
    return [message for message in messages if not message.is_warning]
