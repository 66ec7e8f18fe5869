"""What the window shows while nothing is loaded."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from immanqt.analysis.examples import EXAMPLES
from immanqt.core.messages import _
from immanqt.gui.actions.opening import Opener, options_tip
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.controls import button, label, menu_text, tooltip
from immanqt.gui.widgets.icons import app_icon
from immanqt.gui.widgets.layouts import column, row

_SHOWN = 4


class Welcome(QWidget):
    def __init__(
        self, controller: Controller, opener: Opener, open_example: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._controller, self._opener = controller, opener
        logo, title = QLabel(), label("immanqt", bold=True, wrap=False)
        logo.setPixmap(app_icon().pixmap(QSize(64, 64), self.devicePixelRatioF()))
        font = title.font()
        font.setPointSizeF(font.pointSizeF() * 2.2)
        title.setFont(font)
        motto = label(_("Rank descriptors and genes by information theory"), muted=True, wrap=False)
        self.open_button = button(_("Open a table…"), opener.browse, "open")
        self.open_button.setMinimumHeight(40)
        options = button(_("With options…"), opener.browse_with_options, "settings")
        options.setMinimumHeight(40)
        options.setToolTip(options_tip())
        drop = label(_("or drop CSV, Excel or ARFF files on this window"), muted=True, wrap=False)
        drop.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.examples = [
            _link(_(text), partial(open_example, name), "example")
            for name, text in list(EXAMPLES.items())[:_SHOWN]
        ]
        self._recent_title = label(_("Recent files"), bold=True)
        self._recent = column()
        parts = column(
            row(logo, column(title, motto), None),
            column(row(self.open_button, options, grow=self.open_button), drop),
            column(label(_("Try an example"), bold=True), *self.examples),
            column(self._recent_title, self._recent),
        )
        for place in (3, 2, 1):
            parts.insertSpacing(place, 18)
        self.setLayout(row(None, column(None, parts, None), None))

    def showEvent(self, event: QShowEvent) -> None:
        self.open_button.setFocus()
        while item := self._recent.takeAt(0):
            if old := item.widget():
                old.deleteLater()
        recent = list(self._controller.recent())[:_SHOWN]
        self._recent_title.setVisible(bool(recent))
        for path in recent:
            link = _link(Path(path).name, partial(self._opener.reopen, path), "table")
            link.setToolTip(tooltip(path))
            self._recent.addWidget(link)


def _link(text: str, clicked: Callable[[], object], icon_name: str) -> QPushButton:
    link = button(" " + menu_text(text), clicked, icon_name)
    link.setFlat(True)
    link.setStyleSheet("text-align: left")
    link.setCursor(Qt.CursorShape.PointingHandCursor)
    return link
