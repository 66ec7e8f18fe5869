"""New, Open and Save for projects, and the question before unsaved work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from immanqt.core.messages import Message, _
from immanqt.gui.actions.writing import start_writing
from immanqt.gui.shared.controller import Controller
from immanqt.gui.shared.worker import Lane
from immanqt.gui.widgets import file_dialogs
from immanqt.gui.widgets.controls import question
from immanqt.workspace.project import EXTENSION, load_project, save_project
from immanqt.workspace.state import State
from immanqt.workspace.workspace import Workspace

Then = Callable[[], object]


class Projects:
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        self._controller, self._parent = controller, parent
        self._next: Then | None = None

    def new(self) -> None:
        fresh = Workspace(State.with_habits(self._controller.state.habits()))
        self.guard(partial(self._controller.replaced.emit, fresh))

    def browse(self) -> None:
        title = _("Open project")
        for path in file_dialogs.files_to_open(
            self._parent, self._controller.preferences, title, [EXTENSION]
        )[:1]:
            self.open(path)

    def open(self, path: Path) -> None:
        """The present work goes only once the project has been read whole."""

        def done(state: State) -> None:
            self._controller.remember({str(path.absolute()): {}})
            self.guard(partial(self._controller.replaced.emit, Workspace(state, path)))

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
        stem = next((data.name for data in controller.state.datasets), "immanqt")
        if path := file_dialogs.file_to_write(
            self._parent, controller.preferences, _("Save project"), stem, [EXTENSION]
        ):
            self._write(path, then)

    def _write(self, path: Path, then: Then | None) -> None:
        controller, workspace = self._controller, self._controller.workspace

        def start() -> None:
            write = partial(save_project, workspace.state, path)
            start_writing(controller, [path], write, partial(done, workspace.revision))

        def done(revision: int) -> None:
            workspace.path, workspace.saved = path, revision
            controller.remember({str(path.absolute()): {}})
            controller.changed.emit()
            if then:
                self.guard(then)  # the work may have gone on meanwhile

        controller.when_settled(start)

    def guard(self, then: Then) -> None:
        """Go on, once all files are written and after asking about unsaved work."""
        self._next = then
        worker = self._controller.worker
        if worker.busy_in(Lane.WRITING):
            self._controller.said.emit(_("Waiting for a file to be written."))
        worker.after(lambda run: run.lane is Lane.WRITING, self._ask)

    def _ask(self) -> None:
        then, self._next = self._next, None  # only the latest wish counts
        if then and self._controller.workspace.unsaved:
            kinds = QMessageBox.StandardButton
            question(
                self._parent,
                _("Save this work as a project first?"),
                _("Otherwise its results and the datasets made here are lost."),
                {kinds.Save: partial(self.save, then), kinds.Discard: then},
            )
        elif then:
            then()
