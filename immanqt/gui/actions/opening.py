"""Opens files in the worker."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from itertools import takewhile
from pathlib import Path

from PySide6.QtWidgets import QWidget

from immanqt.analysis.examples import example_name, example_path
from immanqt.analysis.prepare import with_roles_again
from immanqt.analysis.targets import file_of
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message, _
from immanqt.core.task import Task
from immanqt.files.formats.registry import LABEL_EXTENSIONS
from immanqt.files.inference.orientation import may_be_turned
from immanqt.files.options import DEFAULTS, AmbiguousFile, ReadOptions
from immanqt.files.reading import read
from immanqt.gui.actions.predicting import open_model
from immanqt.gui.actions.projects import Projects
from immanqt.gui.dialogs.reading import ImportDialog
from immanqt.gui.shared.controller import Controller, summarised
from immanqt.gui.widgets import file_dialogs
from immanqt.gui.widgets.controls import ask, tooltip
from immanqt.gui.widgets.wording import sentences
from immanqt.workspace.models import MODEL_EXTENSION, is_model
from immanqt.workspace.project import EXTENSION, is_project


class Opener:
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        self._controller, self._parent = controller, parent
        self.projects = Projects(controller, parent)

    def browse(self) -> None:
        self.open(self._choose())

    def browse_with_options(self) -> None:
        for path, options in _paired(self._choose(), DEFAULTS):
            self.ask_options(path, options)

    def _choose(self) -> list[Path]:
        return file_dialogs.files_to_open(
            self._parent,
            self._controller.preferences,
            _("Open"),
            [*LABEL_EXTENSIONS, EXTENSION, MODEL_EXTENSION],
        )

    def open(
        self,
        paths: Sequence[Path],
        options: ReadOptions = DEFAULTS,
        then: Callable[[], object] | None = None,
    ) -> None:
        lone = next((path for path in paths if is_project(path) or is_model(path)), None)
        if lone and len(paths) > 1:
            self._controller.failed.emit(
                InputError("Open {name} by itself, without other files.", name=lone.name)
            )
        elif lone and is_project(lone):
            self.projects.open(lone)
        elif lone:
            open_model(self._controller, self._parent, lone)
        elif tables := _paired(paths, options):
            self._open_tables(tables, then)
        elif paths:
            self._add_classes(paths[0])

    def _open_tables(
        self, tables: list[tuple[Path, ReadOptions]], then: Callable[[], object] | None
    ) -> None:
        """A file that fails does not keep the others from opening."""

        def work(task: Task) -> list[Dataset | InputError]:
            return [_attempt(*table, part) for table, part in task.each(tables)]

        def done(outcomes: list[Dataset | InputError]) -> None:
            if datasets := [outcome for outcome in outcomes if isinstance(outcome, Dataset)]:
                self._add(datasets)
                if then:
                    then()
            for table, outcome in zip(tables, outcomes, strict=True):
                self._follow_up(*table, outcome, alone=len(tables) == 1)
            if len(tables) > 1:
                self._name_refused([path for path, _options in tables], outcomes)

        self._controller.failed.emit(None)
        self._controller.worker.start(Message("Opening"), work, done)

    def _add_classes(self, labels: Path) -> None:
        """A CLS file on its own is for the ticked dataset."""
        data = next(iter(self._controller.state.ticked), None)
        if data and (source := file_of(data)):
            self.ask_options(source[0], replace(source[1], labels=str(labels), target=""), data)
        else:
            self._controller.failed.emit(
                InputError("{name} holds only classes. Open it with its table.", name=labels.name)
            )

    def _name_refused(self, paths: list[Path], outcomes: list[Dataset | InputError]) -> None:
        causes = [
            outcome.message.about(path.name)
            for path, outcome in zip(paths, outcomes, strict=True)
            if isinstance(outcome, InputError) and not isinstance(outcome, AmbiguousFile)
        ]
        if causes:
            self._controller.failed.emit(InputError("{advice}", advice=sentences(causes)))

    def _follow_up(
        self, path: Path, options: ReadOptions, outcome: Dataset | InputError, *, alone: bool
    ) -> None:
        """Say why a file was refused, or ask what only the user can tell."""
        if isinstance(outcome, AmbiguousFile):
            self.ask_options(path, options)
        elif alone and isinstance(outcome, InputError):
            self._controller.failed.emit(outcome)
        elif alone and isinstance(outcome, Dataset) and may_be_turned(outcome):
            added = self._controller.state.datasets[-1]
            self.ask_options(path, turned(added, options), added)

    def ask_options(
        self, path: Path, options: ReadOptions = DEFAULTS, replacing: Dataset | None = None
    ) -> None:
        dialog = ImportDialog(self._controller, self._parent, path, options)
        ask(dialog, lambda: self._add(dialog.datasets, replacing))

    def read_again(
        self, data: Dataset, change: Callable[[Dataset, ReadOptions], ReadOptions]
    ) -> None:
        """Replace a dataset by its file, read with changed options."""
        if source := file_of(data):
            path, options = source[0], change(data, source[1])
            self._controller.failed.emit(None)
            self._controller.worker.start(
                Message("Opening"),
                lambda task: [summarised(read(path, options, task))],
                lambda datasets: self._add(datasets, data),
            )

    def _add(self, datasets: Sequence[Dataset], replacing: Dataset | None = None) -> None:
        origins = [data.origin for data in datasets if data.origin]
        self._controller.remember(
            {o.path: asdict(o.step) for o in origins if not example_name(Path(o.path))}
        )
        if replacing:
            (data,) = datasets
            self._controller.edit(replacing.name, lambda old, _: with_roles_again(data, old))
        else:
            self._controller.add(datasets)

    def open_example(self, name: str, then: Callable[[], object]) -> None:
        self.open([example_path(name)], then=then)

    def reopen(self, path: str) -> None:
        self.open([Path(path)], ReadOptions(**self._controller.recent().get(path, {})))


def options_tip() -> str:
    return tooltip(_("For genes in rows, classes in a second file, or another sheet."))


def turned(data: Dataset, options: ReadOptions) -> ReadOptions:
    """The options that read its file the other way round, where columns have other names."""
    return replace(
        options,
        features_in_rows=not data.from_rows,
        samples_in_rows=data.from_rows,
        target=None,
        subject=None,
        batch=None,
    )


def undamaged(_data: Dataset, options: ReadOptions) -> ReadOptions:
    return replace(options, drop_damaged=True)


def _paired(paths: Sequence[Path], options: ReadOptions) -> list[tuple[Path, ReadOptions]]:
    """The tables. A CLS file gives the classes of its closest namesake, or of the only table."""
    classes = [path for path in paths if ".cls" in map(str.lower, path.suffixes[-2:])]
    tables = [path for path in paths if path not in classes]

    def own(table: Path) -> ReadOptions:
        def shared(other: Path) -> int:
            pairs = zip(table.name.split("."), other.name.split("."), strict=False)
            return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

        found = [c for c in classes if shared(c) or len(tables) == 1]
        found.sort(key=lambda c: (-shared(c), c.parent != table.parent))
        return replace(options, labels=str(found[0])) if found else options

    return [(table, own(table)) for table in tables]


def _attempt(path: Path, options: ReadOptions, task: Task) -> Dataset | InputError:
    try:
        return summarised(
            read(path, options, task.part(0, 1, Message("Opening {name}", name=path.name)))
        )
    except InputError as error:
        return error
