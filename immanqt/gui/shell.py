"""What outlives a window: the look of the application and the user's preferences."""

import sys

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QApplication

from immanqt.gui.theme import use_theme
from immanqt.gui.window import Window
from immanqt.workspace.state import Workspace


class Shell(QObject):
    def __init__(self, preferences: QSettings) -> None:
        super().__init__()
        self._preferences = preferences
        # The window waits this long for the interpreter each time that a busy worker holds it.
        sys.setswitchinterval(0.001)
        QApplication.setStyle("Fusion")
        QApplication.setDesktopFileName("immanqt")
        QApplication.styleHints().colorSchemeChanged.connect(self._use_theme)
        self._use_theme()
        workspace = Workspace.with_habits(str(preferences.value("settings", "{}")))
        self.window = Window(workspace, preferences)
        self.window.show()

    def _use_theme(self) -> None:
        use_theme(str(self._preferences.value("theme", "system")))
