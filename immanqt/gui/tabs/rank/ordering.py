"""The Ranking box. Changing it re-sorts without recomputing."""

from typing import Any

from PySide6.QtWidgets import QGridLayout, QGroupBox, QRadioButton

from immanqt.analysis.jobs.rank.settings import RankSettings, spelt_weights
from immanqt.core.measures.registry import Criterion
from immanqt.core.messages import _
from immanqt.gui.tabs.rank.multicriteria import MulticriteriaDialog
from immanqt.gui.widgets.controls import allow, ask, button, choice
from immanqt.gui.widgets.form import Form, Values


class RankingBox(QGroupBox):
    def __init__(self, form: Form) -> None:
        super().__init__(_("Ranking"))
        self._form = form
        self._criteria: list[Criterion] = []
        self._picked = ""  # the user's own choice, which outlasts changes of the list
        self._weights: dict[str, float] = {}
        self._rule: str = form.fields["combine"].default
        self.simple, self.several = QRadioButton(_("Simple")), QRadioButton(_("Multicriteria"))
        self.criterion = choice({}, _("The criterion that sets the order."))
        self.criterion.setMinimumContentsLength(9)
        self.criterion.currentIndexChanged.connect(self._pick)
        self.configure = button(_("Configure…"), self._configure)
        grid = QGridLayout(self)
        grid.addWidget(self.simple, 0, 0)
        grid.addWidget(self.criterion, 0, 1)
        grid.addWidget(form.watch(self.several), 1, 0)
        grid.addWidget(self.configure, 1, 1)
        grid.setColumnStretch(1, 1)
        form.add(self._read, self._write)

    def adapt(self, criteria: list[Criterion]) -> None:
        if criteria != self._criteria:
            self._criteria = criteria
            self._list_criteria()
        few = _("Tick at least two measures, or give several bins.") if len(criteria) < 2 else ""
        allow(self.several, few)
        allow(self.configure, few)

    def _list_criteria(self) -> None:
        self.criterion.blockSignals(True)
        self.criterion.clear()
        self.criterion.addItems(list(map(str, self._criteria)))
        self.criterion.setCurrentIndex(max(self.criterion.findText(self._picked), 0))
        self.criterion.blockSignals(False)

    def _current_weights(self) -> dict[str, float]:
        names = list(map(str, self._criteria))
        kept = {name: weight for name, weight in self._weights.items() if name in names}
        return kept if len(kept) > 1 else dict.fromkeys(names, 1.0)

    def _pick(self) -> None:
        self._picked = self.criterion.currentText()
        self.simple.setChecked(True)
        self._form.changed.emit()

    def _configure(self) -> None:
        dialog = MulticriteriaDialog(self, self._criteria, self._current_weights(), self._rule)

        def accept() -> None:
            self._weights, self._rule = dialog.weights(), dialog.rule.currentData()
            self.several.setChecked(True)
            self._form.changed.emit()

        ask(dialog, accept)

    def _read(self) -> dict[str, Any]:
        if self.several.isChecked() and self.several.isEnabled():
            return {"by": spelt_weights(self._current_weights()), "combine": self._rule}
        by = self.criterion.currentText() if self.criterion.currentIndex() > 0 else ""
        return {"by": by, "combine": None}

    def _write(self, values: Values) -> None:
        weights = RankSettings(by=values["by"]).weights()
        self._weights = {str(criterion): weight for criterion, weight in weights.items()}
        self._picked, self._rule = next(iter(self._weights), ""), values["combine"]
        (self.several if len(weights) > 1 else self.simple).setChecked(True)
        self._list_criteria()
