"""The Output box: which of the ranked features are shown, without recomputing."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QGroupBox, QRadioButton

from immanqt.core.messages import _
from immanqt.gui.widgets.controls import choice, label, line, tooltip
from immanqt.gui.widgets.form import Form, Values
from immanqt.gui.widgets.layouts import row


class OutputBox(QGroupBox):
    """Editing a number ticks the choice that it belongs to."""

    def __init__(self, form: Form) -> None:
        super().__init__(_("Output"))
        self.all, self.ends = QRadioButton(_("All")), QRadioButton(_("Best"))
        self.by_cutoff, self.by_level = QRadioButton(_("Cut-off")), QRadioButton(_("By level"))
        self.best, self.worst = form.whole("best"), form.whole("worst")
        self.best.setValue(20)
        tip = _("A score, or a percentage of the criterion's theoretical maximum.")
        self.cutoff = line(_("0.5 or 80%"), tip)
        self.cutoff.setFixedWidth(7 * self.fontInfo().pixelSize())
        self.levels = choice(
            {
                "high": _("high"),
                "high,medium": _("high and medium"),
                "medium": _("medium"),
                "low": _("low"),
            }
        )
        rules = {"means": _("split by means"), "deviation": _("mean ± SD")}
        rule = form.bind_choice("level_rule", rules, _("How the contribution levels are set."))
        hide = form.bind("hide_constant", QCheckBox(_("Hide constants")))
        hide.setToolTip(tooltip(_("Also features with 90% of their rows in one state.")))
        for signal, owner in (
            (self.best.valueChanged, self.ends),
            (self.worst.valueChanged, self.ends),
            (self.cutoff.textChanged, self.by_cutoff),
            (self.levels.currentIndexChanged, self.by_level),
        ):
            signal.connect(owner.click)
        for radio in (self.all, self.ends, self.by_cutoff, self.by_level):
            radio.clicked.connect(form.changed)
            form.watch(radio)
        grid = QGridLayout(self)
        ends = row(self.best, label(_("and worst"), wrap=False), self.worst, None, hide)
        grid.addWidget(self.all, 0, 0)
        grid.addWidget(self.ends, 0, 1)
        grid.addLayout(ends, 0, 2)
        grid.addLayout(row(self.by_cutoff, self.cutoff), 1, 0)
        grid.addWidget(self.by_level, 1, 1)
        grid.addLayout(row(self.levels, rule), 1, 2)
        grid.setColumnStretch(2, 1)
        form.add(self._read, self._write)

    def _read(self) -> dict[str, Any]:
        chosen: dict[QRadioButton, dict[str, Any]] = {
            self.all: {},
            self.ends: {"best": self.best.value(), "worst": self.worst.value() or None},
            self.by_cutoff: {"cutoff": self.cutoff.text().strip()},
            self.by_level: {"keep_levels": self.levels.currentData()},
        }
        unset = {name: None for values in chosen.values() for name in values}
        return unset | next((v for r, v in chosen.items() if r.isChecked()), {}) | {"levels": True}

    def _write(self, values: Values) -> None:
        self.all.setChecked(True)
        if values["best"] is not None or values["worst"] is not None:
            self.best.setValue(values["best"] or 0)
            self.worst.setValue(values["worst"] or 0)
            self.ends.setChecked(True)
        elif values["cutoff"]:
            self.cutoff.setText(values["cutoff"])
            self.by_cutoff.setChecked(True)
        elif values["keep_levels"]:
            self.levels.setCurrentIndex(max(self.levels.findData(values["keep_levels"]), 0))
            self.by_level.setChecked(True)
