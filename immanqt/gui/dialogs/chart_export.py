"""Which chart to export, and at what size."""

from PySide6.QtWidgets import QDialog, QWidget

from immanqt.analysis import export
from immanqt.core.messages import _
from immanqt.gui.widgets.controls import choice, dialog_buttons
from immanqt.gui.widgets.form import Form
from immanqt.gui.widgets.layouts import column, fields


class ChartDialog(QDialog):
    def __init__(self, parent: QWidget, titles: dict[str, str], current: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Export chart"))
        self.form = form = Form(self, export.ChartSize)
        self.kind = choice(titles)
        self.kind.setMinimumContentsLength(24)
        self.kind.setCurrentIndex(max(self.kind.findData(current), 0))
        controls = fields(
            (_("Chart"), self.kind),
            (_("Width (cm)"), form.bind_decimal("width", 0.5, 1)),
            (_("Height (cm)"), form.bind_decimal("height", 0.5, 1, _("to fit"))),
            (_("Resolution (dpi)"), form.bind_whole("dpi")),
        )
        self.setLayout(column(controls, dialog_buttons(self), margin=12))
