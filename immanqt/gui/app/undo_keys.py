"""Lets Ctrl+Z and Ctrl+Y reach Undo and Redo while a field has the focus."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class UndoKeys(QObject):
    """What is typed in a field is a change of the work, so the field needs no undo of its own."""

    def __init__(self, window: QWidget, but: Collection[QWidget]) -> None:
        super().__init__(window)
        for kind in (QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit):
            for field in window.findChildren(kind):
                if field not in but:
                    field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        claims = event.type() == QEvent.Type.ShortcutOverride
        return claims and isinstance(event, QKeyEvent) and any(map(event.matches, _KEYS))
