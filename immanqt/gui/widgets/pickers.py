"""Controls for binning schemes, criteria and missing values."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from immanqt.core.binning.schemes import DEFAULT_SCHEME, SCHEME_HELP
from immanqt.core.measures.measure import CountMeasure, Measure
from immanqt.core.measures.registry import MEASURES
from immanqt.core.messages import _
from immanqt.gui.widgets.controls import allow, choice, suggestions, tooltip
from immanqt.gui.widgets.form import Form, Values


def bins_field(examples: Iterable[str] = SCHEME_HELP, more_help: str = "") -> QComboBox:
    lines = [f"{scheme}: {_(text)}" for scheme, text in SCHEME_HELP.items()]
    field = suggestions(examples, "\n".join([*lines, more_help]).strip())
    field.setAccessibleName(_("Bins"))
    return field


def measure_help(measure: Measure) -> str:
    lines = [f"{_(measure.name)} ({measure.key})", _(measure.formula)]
    if measure.unit:
        lines.append(_("Unit: {unit}").format(unit=_(measure.unit)))
    lines.append(_("Better: {direction}").format(direction=_(measure.better.value)))
    return "\n".join([*lines, _(measure.remark)]).strip()


def measure_choice(offered: Callable[[Measure], bool]) -> QComboBox:
    measures = list(filter(offered, MEASURES.values()))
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


class CriterionPicker:
    """A measure and its bins, bound to the field `by`."""

    def __init__(self, form: Form, offered: Callable[[Measure], bool]) -> None:
        self.measure = form.watch(measure_choice(offered))
        self.bins = form.watch(bins_field())
        self.measure.currentIndexChanged.connect(self._adapt)
        form.add(self._read, self._write)

    def rows(self) -> list[tuple[str, QWidget]]:
        return [(_("Measure"), self.measure), (_("Bins"), self.bins)]

    @property
    def chosen(self) -> Measure:
        return MEASURES[self.measure.currentData()]

    def _adapt(self) -> None:
        binned = isinstance(self.chosen, CountMeasure)
        allow(self.bins, "" if binned else _("This measure uses no bins."))

    def _read(self) -> dict[str, str]:
        scheme = self.bins.currentText().strip() if isinstance(self.chosen, CountMeasure) else ""
        return {"by": f"{self.chosen.key}@{scheme}" if scheme else self.chosen.key}

    def _write(self, values: Values) -> None:
        key, _at, scheme = values["by"].partition("@")
        self.measure.setCurrentIndex(max(self.measure.findData(key), 0))
        self.bins.setEditText(scheme or DEFAULT_SCHEME)
