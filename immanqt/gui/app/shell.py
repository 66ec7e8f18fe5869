"""What outlives a window: the look of the application, the preferences and the autosave."""

import sys
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Qt
from PySide6.QtWidgets import QApplication

from immanqt.gui.app.autosave import Autosave
from immanqt.gui.app.garbage import Collector
from immanqt.gui.app.language import use_language
from immanqt.gui.app.window import Window
from immanqt.gui.widgets.theme import use_theme
from immanqt.workspace.state import State
from immanqt.workspace.workspace import Workspace


class Shell(QObject):
    def __init__(self, preferences: QSettings, recovery: Path) -> None:
        super().__init__()
        self._preferences = preferences
        # The window waits this long for the interpreter each time that a busy worker holds it.
        sys.setswitchinterval(0.0002)
        self._collector, self.autosave = Collector(self), Autosave(self, recovery)
        QApplication.setStyle("Fusion")
        QApplication.setDesktopFileName("immanqt")
        QApplication.styleHints().colorSchemeChanged.connect(self._use_theme)
        self._use_theme()
        habits = str(preferences.value("habits", "{}"))
        self.window = self._window(Workspace(State.with_habits(habits)))
        self.autosave.offer(self.window)

    def _window(self, workspace: Workspace) -> Window:
        use_language(str(self._preferences.value("language", "system")))
        window = Window(workspace, self._preferences)
        window.controller.replaced.connect(self._replace, Qt.ConnectionType.QueuedConnection)
        window.closed.connect(self._end)
        self.autosave.follow(window.controller)
        window.show()
        return window

    def _replace(self, workspace: Workspace) -> None:
        """Another project or another language gets a new window in place of the old."""
        old = self.window
        old.store_preferences()
        old.closed.disconnect(self._end)
        old.controller.worker.cancel()
        if workspace is old.controller.workspace:
            workspace.forget_texts()
        self.window = self._window(workspace)
        if workspace is old.controller.workspace:
            self.window.tabs.setCurrentIndex(old.tabs.currentIndex())
        old.dismiss()
        old.deleteLater()

    def _end(self) -> None:
        self.autosave.end()
        self._collector.end()

    def _use_theme(self) -> None:
        use_theme(str(self._preferences.value("theme", "system")))
