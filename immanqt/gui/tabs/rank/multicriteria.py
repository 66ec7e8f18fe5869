"""The dialog that picks criteria, their weights and the rule that combines them."""

from collections import defaultdict

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QWidget,
)

from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import _
from immanqt.gui.widgets.controls import allow, button, choice, dialog_buttons, label
from immanqt.gui.widgets.form import DecimalBox
from immanqt.gui.widgets.layouts import column, fields, row, scrolled


class MulticriteriaDialog(QDialog):
    def __init__(
        self, parent: QWidget, criteria: list[Criterion], weights: dict[str, float], rule: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Multicriteria ranking"))
        self.rows = {
            c: (
                QCheckBox(f"{_(c.measure.name)}, {c}"),
                DecimalBox(minimum=0.01, maximum=1000, singleStep=0.5),
            )
            for c in criteria
        }
        grid = QGridLayout()
        grid.addWidget(label(_("Criterion"), bold=True), 0, 0)
        grid.addWidget(label(_("Weight"), bold=True), 0, 1)
        for line, (criterion, (box, weight)) in enumerate(self.rows.items(), 1):
            box.setChecked(str(criterion) in weights)
            box.toggled.connect(self._adapt)
            weight.setValue(weights.get(str(criterion), 1))
            weight.setAccessibleName(_("Weight") + " " + str(criterion))
            grid.addWidget(box, line, 0)
            grid.addWidget(weight, line, 1)
        grid.setColumnStretch(0, 1)
        self.rule = choice(
            {
                "median": _("Weighted median of scaled scores"),
                "rank": _("Weighted mean of ranks"),
                "mean": _("Weighted mean of scaled scores"),
                "geometric": _("Weighted geometric mean of scaled scores"),
            }
        )
        self.rule.setCurrentIndex(self.rule.findData(rule))
        self.remark = label(muted=True)
        self.buttons = dialog_buttons(self)
        self.clear = button(_("None"), self._untick)
        listing = scrolled(column(grid, None))
        rest = (
            fields((_("Combine by"), self.rule)),
            self.remark,
            row(self.clear, self.buttons, grow=self.buttons),
        )
        self.setLayout(column(listing, *rest, margin=12, grow=listing))
        self.resize(500, min(210 + 32 * len(criteria), 600))
        self._adapt()

    def weights(self) -> dict[str, float]:
        return {str(c): weight.value() for c, (box, weight) in self.rows.items() if box.isChecked()}

    def _untick(self) -> None:
        for box, _weight in self.rows.values():
            box.setChecked(False)

    def _adapt(self) -> None:
        families = defaultdict(list)
        for criterion, (box, weight) in self.rows.items():
            allow(weight, "" if box.isChecked() else _("Tick the criterion first."))
            if box.isChecked():
                measure = criterion.measure
                families[measure.ranks_like or measure.key, criterion.scheme].append(str(criterion))
        alike = "; ".join(", ".join(names) for names in families.values() if len(names) > 1)
        remark = _("These rank alike, so each group is one criterion with more weight: {groups}.")
        too_few = _("Tick at least two criteria.") if len(self.weights()) < 2 else ""
        self.remark.setText(too_few or (alike and remark.format(groups=alike)))
        allow(self.buttons.button(QDialogButtonBox.StandardButton.Ok), too_few)
