"""The list from which a tab's external test set is chosen."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from immanqt.core.dataset import Dataset
from immanqt.core.messages import _
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.controls import tooltip
from immanqt.gui.widgets.form import Form
from immanqt.workspace.commands import choose_test


class HeldOutChoice(QComboBox):
    def __init__(self, controller: Controller, form: Form) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setToolTip(tooltip(_("An open dataset that is not ticked.")))
        self._controller = controller
        self._tests: list[Dataset | None] = []
        self.currentIndexChanged.connect(self._choose)
        form.add(lambda: {"last_is_test": controller.state.test is not None}, lambda _: None)

    @property
    def chosen(self) -> list[Dataset]:
        return list(filter(None, [self._controller.state.test]))

    def refresh(self) -> None:
        state = self._controller.state
        tests = [None, *(data for data in state.datasets if data not in state.ticked)]
        with QSignalBlocker(self):
            if tests != self._tests:
                self._tests = tests
                self.clear()
                self.addItems([_short(data.name) if data else _("none") for data in tests])
            self.setCurrentIndex(tests.index(state.test))

    def _choose(self, index: int) -> None:
        self._controller.do(choose_test(self._tests[index]))


def _short(name: str) -> str:
    """Names differ most at their ends."""
    return name if len(name) <= 20 else f"{name[:7]}…{name[-12:]}"
