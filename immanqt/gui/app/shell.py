"""What outlives a window: the look of the application and the user's preferences."""

import gc
import sys

from PySide6.QtCore import QObject, QSettings, Qt
from PySide6.QtWidgets import QApplication

from immanqt.gui.app.language import use_language
from immanqt.gui.app.window import Window
from immanqt.gui.widgets.theme import use_theme
from immanqt.workspace.state import Workspace


class Shell(QObject):
    def __init__(self, preferences: QSettings) -> None:
        super().__init__()
        self._preferences = preferences
        # The window waits this long for the interpreter each time that a busy worker holds it.
        sys.setswitchinterval(0.001)
        gc.freeze()  # or a full collection would stall the window to walk all that was imported
        QApplication.setStyle("Fusion")
        QApplication.setDesktopFileName("immanqt")
        QApplication.styleHints().colorSchemeChanged.connect(self._use_theme)
        self._use_theme()
        self.window = self._window(Workspace.with_habits(str(preferences.value("settings", "{}"))))

    def _window(self, workspace: Workspace) -> Window:
        use_language(str(self._preferences.value("language", "system")))
        window = Window(workspace, self._preferences)
        window.controller.replaced.connect(self._replace, Qt.ConnectionType.QueuedConnection)
        window.show()
        return window

    def _replace(self, workspace: Workspace) -> None:
        """Another project or another language gets a new window in place of the old."""
        old = self.window
        old.store_preferences()
        old.controller.worker.cancel()
        self.window = self._window(workspace)
        if workspace is old.controller.workspace:
            self.window.tabs.setCurrentIndex(old.tabs.currentIndex())
        elif workspace.path:
            workspace.saved = workspace.snapshot()  # as the controls now spell its settings
            self.window.controller.changed.emit()
        old.dismiss()
        old.deleteLater()

    def _use_theme(self) -> None:
        use_theme(str(self._preferences.value("theme", "system")))
