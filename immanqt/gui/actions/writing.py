"""Writes files in the worker, one after another, and never over one that the work came from."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from immanqt.core.messages import InputError, Message, _, listed
from immanqt.core.task import Task
from immanqt.gui.shared.controller import Controller
from immanqt.gui.shared.worker import Lane
from immanqt.gui.widgets import file_dialogs
from immanqt.gui.widgets.controls import question
from immanqt.gui.widgets.wording import sentences

Write = Callable[[Path, Task], object]


def write_file(
    controller: Controller,
    parent: QWidget,
    stem: str,
    extensions: Sequence[str],
    write: Write,
    files_of: Callable[[Path], list[Path]] = lambda path: [path],
) -> None:
    """Ask for a name, and write. `files_of` gives all the files that the name stands for."""
    excel_first = sorted(extensions, key=lambda extension: extension != ".xlsx")
    path = file_dialogs.file_to_write(
        parent, controller.preferences, _("Export"), stem, excel_first
    )
    if path is None:
        return
    files = files_of(path)
    start = partial(start_writing, controller, files, partial(write, path))
    if taken := [file.name for file in files if file != path and file.exists()]:
        text = _("Replace {names} too?").format(names=listed(taken))
        question(parent, text, "", {QMessageBox.StandardButton.Yes: start})
    else:
        start()


def start_writing(
    controller: Controller,
    files: Sequence[Path],
    write: Callable[[Task], object],
    then: Callable[[], object] | None = None,
) -> None:
    state = controller.state

    def work(task: Task) -> list[Message]:
        for file in files:
            state.refuse_inputs(file)
        notices: list[Message] = []
        write(replace(task, notify=notices.append))
        return notices

    def done(notices: list[Message]) -> None:
        if notices:
            controller.failed.emit(InputError("{facts}", facts=sentences(notices)))
        controller.said.emit(_("Saved {path}").format(path=listed(files)))
        if then:
            then()

    controller.failed.emit(None)
    controller.worker.start(Message("Writing {name}", name=files[0].name), work, done, Lane.WRITING)
