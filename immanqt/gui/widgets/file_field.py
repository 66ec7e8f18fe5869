"""A path that can be typed or browsed for."""

from collections.abc import Sequence

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from immanqt.core.messages import _
from immanqt.files.formats.registry import READ_EXTENSIONS
from immanqt.gui.widgets import file_dialogs
from immanqt.gui.widgets.controls import button, line
from immanqt.gui.widgets.layouts import row


class FileField(QWidget):
    """Bind `path` to a form."""

    def __init__(
        self, preferences: QSettings, title: str, extensions: Sequence[str] = READ_EXTENSIONS
    ) -> None:
        super().__init__()
        self.path = line(_("none"), title)
        self.path.setClearButtonEnabled(True)
        self.setFocusProxy(self.path)

        def browse() -> None:
            for path in file_dialogs.files_to_open(self, preferences, title, extensions):
                self.path.clear()  # the same file again is read afresh
                self.path.setText(str(path))

        self.setLayout(row(self.path, button(_("Browse…"), browse)))
