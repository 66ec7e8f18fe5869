"""Parts of the window that make way: rare settings, and all that stands around a chart."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QMainWindow, QSplitterHandle, QTabBar, QToolButton, QWidget

from immanqt.core.messages import _
from immanqt.gui.widgets.icons import icon
from immanqt.gui.widgets.layouts import column, holder


class More(QWidget):
    """Settings that are out of sight until they are asked for. They count all the same."""

    def __init__(self, content: QLayout) -> None:
        super().__init__()
        self.button, self._content = QToolButton(), holder(content)
        self.button.setText(_("More"))
        self.button.setCheckable(True)
        self.button.setAutoRaise(True)
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.button.toggled.connect(self._open)
        self.setLayout(column(self.button, self._content))
        self._open(False)

    def _open(self, wanted: bool) -> None:
        self.button.setIcon(icon("less" if wanted else "more"))
        self._content.setVisible(wanted)


def hide_all_around(widget: QWidget) -> list[QWidget]:
    """Leave it alone in its window's central part, and give what must be shown to undo that."""
    hidden = []
    while (parent := widget.parentWidget()) and not isinstance(parent, QMainWindow):
        for other in parent.children():
            if not isinstance(other, QWidget) or isinstance(other, QSplitterHandle | QTabBar):
                continue
            if other is not widget and other.isVisible() and not other.isWindow():
                other.hide()
                hidden.append(other)
        widget = parent
    return hidden
