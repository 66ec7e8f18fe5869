"""The dialogs that clean a table, and that turn a concentration into a potency."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from immanqt.core.classes import parse_number
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, _
from immanqt.core.steps.potency import unit_in
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tabs.data.steps import StepDialog
from immanqt.gui.widgets.controls import allow, choice, line


class CleanDialog(StepDialog):
    def __init__(self, controller: Controller, parent: QWidget, data: Dataset) -> None:
        super().__init__(controller, parent, _("Clean"), _("clean"), [data])
        form = self.form
        self.constant = form.bind(
            "drop_constant", QCheckBox(_("Drop constant and near-constant features"))
        )
        self.share = form.bind_decimal("constant_share", 1, 1)
        self.copies = form.bind("drop_duplicates", QCheckBox(_("Drop repeated features and rows")))
        self.numbers = {
            name: form.watch(line(_("none"))) for name in ("min_count", "floor", "ceiling")
        }
        self.rows = form.bind_whole("min_rows", _("as many as the smallest class"))
        self.standardise = form.bind("standardize", QCheckBox(_("Standardise each feature")))
        self.constant.setChecked(True)
        self.lay_out(
            self.constant,
            (_("One value in at least (% of rows)"), self.share),
            self.copies,
            (_("Keep features that reach the count"), self.numbers["min_count"]),
            (_("In so many rows"), self.rows),
            (_("Floor"), self.numbers["floor"]),
            (_("Ceiling"), self.numbers["ceiling"]),
            self.standardise,
        )

    def values(self) -> dict[str, Any]:
        typed = {name: field.text().strip() for name, field in self.numbers.items()}
        unused = _("This applies only with the setting above it.")
        allow(self.share, "" if self.constant.isChecked() else unused)
        allow(self.rows, "" if typed["min_count"] else unused)
        boxes = self.constant, self.copies, self.standardise
        if not any(typed.values()) and not any(box.isChecked() for box in boxes):
            raise InputError("Choose at least one step.")
        return super().values() | {name: parse_number(text) for name, text in typed.items() if text}


class PotencyDialog(StepDialog):
    def __init__(self, controller: Controller, parent: QWidget, data: Dataset) -> None:
        super().__init__(controller, parent, _("Potency"), _("potency"), [data])
        self.classes = ""  # any thresholds were in the old unit
        units = {"": "", "M": "M", "mM": "mM", "uM": "µM", "nM": "nM", "pM": "pM"}
        self.unit = self.form.bind("potency", choice(units))
        named = None if data.target is None else unit_in(data.names[data.target])
        self.unit.setCurrentIndex(max(self.unit.findData(named), 0))
        self.lay_out((_("Unit of the target's concentrations"), self.unit))

    def values(self) -> dict[str, Any]:
        if not self.unit.currentData():
            raise InputError("Choose the unit.")
        return super().values()
