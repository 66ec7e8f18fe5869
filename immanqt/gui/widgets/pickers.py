"""Controls for binning schemes, criteria and missing values."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from immanqt.core.binning.schemes import SCHEME_HELP
from immanqt.core.measures.measure import Measure
from immanqt.core.measures.registry import MEASURES
from immanqt.core.messages import _
from immanqt.gui.widgets.controls import choice, suggestions, tooltip


def bins_field(
    examples: Iterable[str] = SCHEME_HELP, more_help: str = "", blank: str = ""
) -> QComboBox:
    lines = [f"{scheme}: {_(text)}" for scheme, text in SCHEME_HELP.items()]
    field = suggestions(examples, "\n".join([*lines, more_help]).strip(), blank)
    field.setAccessibleName(_("Bins"))
    return field


def measure_help(measure: Measure) -> str:
    lines = [f"{_(measure.name)} ({measure.key})", _(measure.formula)]
    if measure.unit:
        lines.append(_("Unit: {unit}").format(unit=_(measure.unit)))
    lines.append(_("Better: {direction}").format(direction=_(measure.better.value)))
    return "\n".join([*lines, _(measure.remark)]).strip()


def measure_choice() -> QComboBox:
    measures = list(MEASURES.values())
    box = choice({measure.key: f"{_(measure.name)} ({measure.key})" for measure in measures})
    for index, measure in enumerate(measures):
        box.setItemData(index, tooltip(measure_help(measure)), Qt.ItemDataRole.ToolTipRole)
    return box


def missing_rules() -> dict[str, str]:
    return {
        "keep": _("Leave as missing"),
        "mean": _("Fill with the mean"),
        "median": _("Fill with the median"),
        "mode": _("Fill with the mode"),
        "0": _("Fill with zero"),
        "drop-rows": _("Drop incomplete rows"),
        "drop-features": _("Drop incomplete features"),
    }
