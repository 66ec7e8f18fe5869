"""A strip with one sentence: an error, a warning or a hint."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from immanqt.core.messages import InputError, _
from immanqt.gui.widgets.controls import label, tool
from immanqt.gui.widgets.icons import icon
from immanqt.gui.widgets.layouts import row
from immanqt.gui.widgets.wording import worded

ERROR, HINT = QColor(220, 60, 50, 48), QColor(230, 159, 0, 52)  # translucent, for either theme


class Banner(QWidget):
    closed = Signal()  # by the user

    def __init__(self, colour: QColor, *remedies: QWidget, closable: bool = False) -> None:
        super().__init__()
        self._colour = colour
        self._label = label()
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._sign = QLabel()
        close = tool("close", _("Close"))
        close.clicked.connect(self.hide)
        close.clicked.connect(self.closed)
        self.setLayout(row(self._sign, self._label, *remedies, close, margin=4, grow=self._label))
        close.setVisible(closable)
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self._label.text()

    def say(self, text: str) -> None:
        """Show the sentence, or go away if there is none."""
        self._sign.setPixmap(icon("warning").pixmap(QSize(16, 16), self.devicePixelRatioF()))
        self._label.setText(text)
        self.setVisible(bool(text))

    def explain(self, error: Exception, otherwise: Callable[[Exception], object]) -> None:
        """Say what is wrong with the user's input, and pass any other error on."""
        if isinstance(error, InputError):
            self.say(worded(error))
        else:
            otherwise(error)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._colour)
