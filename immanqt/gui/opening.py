"""Opens files in the worker."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from PySide6.QtWidgets import QWidget

from immanqt.analysis.examples import example_name, example_path
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message, _
from immanqt.core.task import Task
from immanqt.files.options import DEFAULTS, AmbiguousFile, ReadOptions
from immanqt.files.reading import READ_EXTENSIONS, read
from immanqt.gui import file_dialogs
from immanqt.gui.desk import Desk, ready
from immanqt.gui.import_dialog import ImportDialog
from immanqt.gui.projects import Projects
from immanqt.gui.widgets import ask
from immanqt.workspace.project import EXTENSION, is_project


class Opener:
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        self._desk, self._parent = desk, parent
        self.projects = Projects(desk, parent)

    def browse(self) -> None:
        self.open(self._choose())

    def browse_with_options(self) -> None:
        for path in self._choose():
            self.ask_options(path)

    def _choose(self) -> list[Path]:
        return file_dialogs.files_to_open(
            self._parent, self._desk.preferences, _("Open"), [*READ_EXTENSIONS, EXTENSION]
        )

    def open(
        self,
        paths: Sequence[Path],
        options: ReadOptions = DEFAULTS,
        then: Callable[[], object] | None = None,
    ) -> None:
        """A file that fails does not keep the others from opening."""

        def work(task: Task) -> list[Dataset | InputError]:
            return [_attempt(path, options, part) for path, part in task.each(paths)]

        def done(outcomes: list[Dataset | InputError]) -> None:
            if datasets := [outcome for outcome in outcomes if isinstance(outcome, Dataset)]:
                self._add(datasets)
                if then:
                    then()
            for path, outcome in zip(paths, outcomes, strict=True):
                if isinstance(outcome, InputError):
                    self._refused(path, options, outcome)

        if project := next(filter(is_project, paths), None):
            self.projects.open(project)
        elif paths:
            self._desk.failed.emit(None)
            self._desk.worker.start(Message("Opening"), work, done)

    def _refused(self, path: Path, options: ReadOptions, error: InputError) -> None:
        if isinstance(error, AmbiguousFile):
            self.ask_options(path, options)
        else:
            self._desk.failed.emit(error)

    def ask_options(self, path: Path, options: ReadOptions = DEFAULTS) -> None:
        dialog = ImportDialog(self._desk, self._parent, path, options)
        ask(dialog, lambda: self._add([dialog.dataset] if dialog.dataset else []))

    def _add(self, datasets: list[Dataset]) -> None:
        origins = [data.origin for data in datasets if data.origin]
        self._desk.remember(
            {o.path: asdict(o.step) for o in origins if not example_name(Path(o.path))}
        )
        self._desk.add(datasets)

    def open_example(self, name: str, then: Callable[[], object]) -> None:
        self.open([example_path(name)], then=then)

    def reopen(self, path: str) -> None:
        self.open([Path(path)], ReadOptions(**self._desk.recent().get(path, {})))


def _attempt(path: Path, options: ReadOptions, task: Task) -> Dataset | InputError:
    try:
        return ready(
            read(path, options, task.part(0, 1, Message("Opening {name}", name=path.name)))
        )
    except InputError as error:
        return error
