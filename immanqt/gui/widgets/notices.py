"""A button that counts notices and shows them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QPushButton, QWidget

from immanqt.core.messages import Message, _
from immanqt.gui.widgets.controls import tooltip
from immanqt.gui.widgets.icons import icon
from immanqt.gui.widgets.layouts import column
from immanqt.gui.widgets.wording import sentences


class NoticeButton(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.setAutoDefault(True)
        self.setIcon(icon("info"))
        self.clicked.connect(self._open)
        self.show_notices(())

    def show_notices(self, notices: Sequence[Message]) -> None:
        self._text = sentences(notices, "\n\n")
        self.setText(_("Notices ({count})").format(count=len(notices)))
        self.setToolTip(tooltip(sentences(notices[:8], "\n\n")))
        self.setVisible(bool(notices))

    def _open(self) -> None:
        TextDialog(self, _("Notices"), self._text).open()


class TextDialog(QDialog):
    """Plain text to read or copy."""

    def __init__(self, parent: QWidget, title: str, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.view = QPlainTextEdit(text)
        self.view.setReadOnly(True)
        self.view.setTabChangesFocus(True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.buttons.rejected.connect(self.reject)
        self.finished.connect(self.deleteLater)
        self.body = column(self.view, self.buttons, margin=12)
        self.setLayout(self.body)
        self.resize(600, 340)
