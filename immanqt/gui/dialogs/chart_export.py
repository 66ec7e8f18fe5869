"""Which chart to export, at what size, and under what titles."""

from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from immanqt.analysis.export import COLUMN_WIDTHS, ChartStyle
from immanqt.core.messages import _
from immanqt.gui.widgets.controls import choice, dialog_buttons, line
from immanqt.gui.widgets.form import Form
from immanqt.gui.widgets.layouts import column, fields


class ChartDialog(QDialog):
    def __init__(self, parent: QWidget, titles: dict[str, str], current: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Export chart"))
        self.form = form = Form(self, ChartStyle)
        self.kind = choice(titles)
        self.kind.setCurrentIndex(max(self.kind.findData(current), 0))
        widths = {str(width): f"{_(name)} ({width} cm)" for width, name in COLUMN_WIDTHS.items()}
        self.columns = choice({"": _("Any width")} | widths)
        self.columns.currentIndexChanged.connect(self._take_width)
        self.breadth = form.bind_decimal("width", 0.5, 1)
        self.texts = {name: line(_("as on the chart")) for name in ("title", "x_label", "y_label")}
        form.add(
            lambda: {name: own.text() or None for name, own in self.texts.items()}, lambda _: None
        )
        controls = fields(
            (_("Chart"), self.kind),
            (_("For a journal"), self.columns),
            (_("Width (cm)"), self.breadth),
            (_("Height (cm)"), form.bind_decimal("height", 0.5, 1, _("to fit"))),
            (_("Resolution (dpi)"), form.bind_whole("dpi")),
            (_("Title"), self.texts["title"]),
            (_("Horizontal axis"), self.texts["x_label"]),
            (_("Vertical axis"), self.texts["y_label"]),
            form.bind("grey", QCheckBox(_("Black and white"))),
        )
        self.setLayout(column(controls, dialog_buttons(self), margin=12))

    def _take_width(self) -> None:
        if width := self.columns.currentData():
            self.breadth.setValue(float(width))
