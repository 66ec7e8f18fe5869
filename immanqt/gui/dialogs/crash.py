"""The dialog for an error that we did not foresee."""

import platform
import sys
import traceback

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialogButtonBox, QWidget

import immanqt
from immanqt.core.messages import _
from immanqt.gui.widgets.controls import button, label
from immanqt.gui.widgets.notices import TextDialog


class CrashDialog(TextDialog):
    def __init__(self, parent: QWidget, error: BaseException) -> None:
        system = f"immanqt {immanqt.__version__}, Python {sys.version}, {platform.platform()}"
        details = "".join([system, "\n\n", *traceback.format_exception(error)])
        super().__init__(parent, _("Unexpected error"), details)
        apology = _(
            "Something went wrong, but your work is still open. To report it, copy these details."
        )
        self.body.insertWidget(0, label(apology))
        self.copy = button(
            _("Copy details"), lambda: QGuiApplication.clipboard().setText(details), "copy"
        )
        self.buttons.addButton(self.copy, QDialogButtonBox.ButtonRole.ActionRole)


def show_crash(parent: QWidget, error: BaseException) -> None:
    """One dialog at a time, even if the error repeats with each repaint."""
    if not any(dialog.isVisible() for dialog in parent.findChildren(CrashDialog)):
        CrashDialog(parent, error).open()
