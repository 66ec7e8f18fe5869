"""The application, to which macOS hands the files that are opened from the Finder or the Dock."""

from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    files_opened = Signal(list)

    def __init__(self, arguments: list[str]) -> None:
        self._files: list[Path] = []
        super().__init__(arguments)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return super().event(event)
        if not self._files:  # each file has an event, but a table and its classes belong together
            QTimer.singleShot(0, self._hand_over)
        self._files.append(Path(event.file()))
        return True

    def _hand_over(self) -> None:
        files, self._files = self._files, []
        self.files_opened.emit(files)
