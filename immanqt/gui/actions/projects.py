"""New, Open and Save for projects, and the question before unsaved work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from immanqt.core.messages import Message, _
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets import file_dialogs
from immanqt.workspace.project import EXTENSION, load_project, save_project
from immanqt.workspace.state import Workspace

Then = Callable[[], object]


class Projects:
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        self._controller, self._parent = controller, parent

    def new(self) -> None:
        fresh = Workspace.with_habits(self._controller.workspace.habits())
        self.guard(partial(self._controller.replaced.emit, fresh))

    def browse(self) -> None:
        title = _("Open project")
        for path in file_dialogs.files_to_open(
            self._parent, self._controller.preferences, title, [EXTENSION]
        )[:1]:
            self.open(path)

    def open(self, path: Path) -> None:
        """The present work goes only once the project has been read whole."""

        def done(workspace: Workspace) -> None:
            self._controller.remember({str(path.absolute()): {}})
            self.guard(partial(self._controller.replaced.emit, workspace))

        self._controller.worker.start(
            Message("Opening {name}", name=path.name), partial(load_project, path), done, "project"
        )

    def save(self, then: Then | None = None) -> None:
        if path := self._controller.workspace.path:
            self._write(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        controller = self._controller
        stem = next((data.name for data in controller.workspace.datasets), "immanqt")
        if path := file_dialogs.file_to_write(
            self._parent, controller.preferences, _("Save project"), stem, [EXTENSION]
        ):
            self._write(path, then)

    def _write(self, path: Path, then: Then | None) -> None:
        controller, frozen = self._controller, self._controller.workspace.copy()

        def done(_result: None) -> None:
            controller.workspace.path, controller.workspace.saved = path, frozen.snapshot()
            controller.remember({str(path.absolute()): {}})
            controller.said.emit(_("Saved {path}").format(path=path))
            if then:
                then()

        controller.failed.emit(None)
        controller.worker.start(
            Message("Writing {name}", name=path.name),
            partial(save_project, frozen, path),
            done,
            "save",
        )

    def guard(self, then: Then) -> None:
        """Go on, after asking about unsaved work."""
        if not self._controller.workspace.unsaved:
            then()
            return
        kinds = QMessageBox.StandardButton
        text = _("Save this work as a project first?")
        box = QMessageBox(
            QMessageBox.Icon.Question,
            "immanqt",
            text,
            kinds.Save | kinds.Discard | kinds.Cancel,
            self._parent,
        )
        box.setInformativeText(_("Otherwise its results and the datasets made here are lost."))
        box.setDefaultButton(kinds.Save)

        def answered(answer: int) -> None:
            box.deleteLater()
            if answer == kinds.Save:
                self.save(then)
            elif answer == kinds.Discard:
                then()

        box.finished.connect(answered)
        box.open()
