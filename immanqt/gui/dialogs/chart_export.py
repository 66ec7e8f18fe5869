"""Which chart to export, and at what size."""

from dataclasses import asdict

from PySide6.QtWidgets import QDialog, QWidget

from immanqt.analysis import export
from immanqt.core.messages import _
from immanqt.gui.widgets.controls import choice, decimal, dialog_buttons, whole
from immanqt.gui.widgets.form import Form
from immanqt.gui.widgets.layouts import column, fields


class ChartDialog(QDialog):
    def __init__(self, parent: QWidget, titles: dict[str, str], current: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Export chart"))
        self.form = form = Form(self)
        self.kind = choice(titles)
        self.kind.setMinimumContentsLength(24)
        self.kind.setCurrentIndex(max(self.kind.findData(current), 0))
        height = decimal(3.5, 100, 0.5, 1)
        height.setSpecialValueText(_("to fit"))
        controls = fields(
            (_("Chart"), self.kind),
            (_("Width (cm)"), form.bind("width", decimal(4, 100, 0.5, 1))),
            (_("Height (cm)"), form.bind("height", height)),
            (_("Resolution (dpi)"), form.bind("dpi", whole(50, 1200))),
        )
        form.show(asdict(export.ChartSize()))
        self.setLayout(column(controls, dialog_buttons(self), margin=12))
