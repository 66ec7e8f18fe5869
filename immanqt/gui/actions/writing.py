"""Writes files in the worker."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from immanqt.core.messages import Message, _
from immanqt.core.task import Task
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets import file_dialogs


def write_file(
    controller: Controller,
    parent: QWidget,
    stem: str,
    extensions: Sequence[str],
    write: Callable[[Path, Task], object],
) -> None:
    """Ask for a name, and write in the worker."""
    excel_first = sorted(extensions, key=lambda extension: extension != ".xlsx")
    if path := file_dialogs.file_to_write(
        parent, controller.preferences, _("Export"), stem, excel_first
    ):
        controller.failed.emit(None)
        controller.worker.start(
            Message("Writing {name}", name=path.name),
            lambda task: write(path, task),
            lambda _result: controller.said.emit(_("Saved {path}").format(path=path)),
        )
