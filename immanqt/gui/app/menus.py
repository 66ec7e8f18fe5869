"""The menu bar and the tool bar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox, QTabWidget, QToolButton

import immanqt
from immanqt.analysis.examples import EXAMPLES
from immanqt.core.messages import _
from immanqt.gui.actions.opening import Opener
from immanqt.gui.app.export_menu import ExportMenu
from immanqt.gui.app.language import LANGUAGES, language_of
from immanqt.gui.dialogs.manual import Manual
from immanqt.gui.panels.datasets import DatasetsPanel
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tabs.data.tab import DataTab
from immanqt.gui.widgets.controls import menu_text
from immanqt.gui.widgets.icons import icon
from immanqt.gui.widgets.theme import use_theme
from immanqt.workspace.workspace import Workspace

_PANELS = ("show_datasets", "show_settings")


class Parts(Protocol):
    """What the menus use of the main window."""

    controller: Controller
    opener: Opener
    exports: ExportMenu
    datasets: DatasetsPanel
    data: DataTab
    tabs: QTabWidget

    def run(self) -> None: ...
    def open_example(self, name: str) -> None: ...
    def copy_command(self) -> None: ...
    def go_on(self, job: str) -> None: ...
    def show_panels(self, datasets: bool, settings: bool) -> None: ...
    def find_name(self) -> None: ...
    def go_to(self, index: int) -> None: ...
    def rebuild(self) -> None: ...


def _add(
    menu: QMenu, text: str, slot: Callable[[], object], keys: str = "", sign: str = ""
) -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(keys))
    action.triggered.connect(lambda: slot())
    if sign:
        action.setIcon(icon(sign))
    if keys:
        shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{action.iconText()} ({shown})")
    return action


class Menus:
    def __init__(self, frame: QMainWindow, window: Parts) -> None:
        self._frame, self._window = frame, window
        titles = _("&File"), _("&Edit"), _("&Data"), _("&Analysis"), _("&View"), _("&Help")
        file, edit, data, analysis, view, help_ = map(frame.menuBar().addMenu, titles)
        self._file_menu(file)
        self.undo = _add(edit, "", window.controller.undo, "Ctrl+Z")
        self.redo = _add(edit, "", window.controller.redo)
        self.redo.setShortcuts([QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")])
        data.setToolTipsVisible(True)
        data.addActions(window.data.steps)
        data.addSeparator()
        data.addActions(window.datasets.list.actions())
        self.run = _add(analysis, _("&Run"), window.run, "F5", "run")
        self.stop = _add(analysis, _("&Stop"), window.controller.worker.cancel, "Esc", "stop")
        self.model = _add(analysis, _("Build a &model"), partial(window.go_on, "model"), "Ctrl+M")
        analysis.addSeparator()
        _add(analysis, _("&Find by name"), window.find_name, "Ctrl+F", "search")
        self.command = _add(
            analysis, _("&Copy the command line"), window.copy_command, "Ctrl+Shift+C", "copy"
        )
        self._view_menu(view)
        self.manual = _add(help_, _("&Manual"), self._manual, "F1", "help")
        _add(help_, _("&About immanqt"), self._about, sign="info")
        self._tool_bar()

    def follow(self, workspace: Workspace) -> None:
        for action, text, title in (
            (self.undo, _("&Undo"), workspace.undo_title),
            (self.redo, _("&Redo"), workspace.redo_title),
        ):
            action.setText(f"{text}: {menu_text(str(title))}" if title else text)
            action.setEnabled(title is not None)

    def _file_menu(self, menu: QMenu) -> None:
        window = self._window
        self.open = _add(menu, _("&Open…"), window.opener.browse, "Ctrl+O", "open")
        self.import_ = _add(
            menu, _("Open &with options…"), window.opener.browse_with_options, "Ctrl+Shift+O"
        )
        self.recent = menu.addMenu(_("Open &recent"))
        menu.aboutToShow.connect(self.list_recent)
        examples = menu.addMenu(icon("example"), _("Open e&xample"))
        for name, text in EXAMPLES.items():
            _add(examples, _(text), partial(window.open_example, name))
        menu.addSeparator()
        projects = window.opener.projects
        self.new = _add(menu, _("&New project"), projects.new, "Ctrl+N")
        _add(menu, _("Open &project…"), projects.browse)
        self.save = _add(menu, _("&Save project"), projects.save, "Ctrl+S", "save")
        self.save_as = _add(menu, _("Save project &as…"), projects.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        menu.addMenu(window.exports)
        menu.addSeparator()
        _add(menu, _("&Quit"), self._frame.close, "Ctrl+Q")

    def list_recent(self) -> None:
        opener = self._window.opener
        self.recent.clear()
        for path in self._window.controller.recent():
            _add(
                self.recent, menu_text(Path(path).name), partial(opener.reopen, path)
            ).setStatusTip(path)
        self.recent.setEnabled(not self.recent.isEmpty())

    def _view_menu(self, menu: QMenu) -> None:
        tabs = self._window.tabs
        for index in range(tabs.count()):
            _add(menu, tabs.tabText(index), partial(self._window.go_to, index), f"Ctrl+{index + 1}")
        menu.addSeparator()
        self.panels = [
            _add(menu, _("&Datasets"), self._fold, "F9", "panel"),
            _add(menu, _("&Settings"), self._fold, "Ctrl+F9", "settings"),
        ]
        for action, key in zip(self.panels, _PANELS, strict=True):
            action.setCheckable(True)
            action.setChecked(bool(self._window.controller.preferences.value(key, True, bool)))
        self._fold()
        menu.addSeparator()
        themes = {"system": _("As the system"), "light": _("Light"), "dark": _("Dark")}
        self.themes = self._preference(menu.addMenu(_("&Theme")), "theme", themes, use_theme)
        languages = {"system": _("As the system"), **LANGUAGES}
        self.languages = self._preference(
            menu.addMenu(_("&Language")), "language", languages, lambda _: self._window.rebuild()
        )

    def _fold(self) -> None:
        shown = [action.isChecked() for action in self.panels]
        for key, wanted in zip(_PANELS, shown, strict=True):
            self._window.controller.preferences.setValue(key, wanted)
        self._window.show_panels(*shown)

    def _preference(
        self, menu: QMenu, key: str, choices: dict[str, str], use: Callable[[str], object]
    ) -> dict[str, QAction]:
        preferences = self._window.controller.preferences

        def choose(value: str) -> None:
            preferences.setValue(key, value)
            use(value)

        group = QActionGroup(menu)
        actions = {
            value: _add(menu, text, partial(choose, value)) for value, text in choices.items()
        }
        for value, action in actions.items():
            group.addAction(action).setCheckable(True)
            action.setChecked(value == preferences.value(key, "system"))
        return actions

    def _tool_bar(self) -> None:
        bar = self._frame.addToolBar(_("Tools"))
        bar.setMovable(False)
        bar.setIconSize(QSize(18, 18))
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.addActions([self.open, self.save])
        bar.addSeparator()
        bar.addActions([self.run, self.stop])
        bar.addSeparator()
        bar.addAction(exports := self._window.exports.menuAction())
        if isinstance(export := bar.widgetForAction(exports), QToolButton):
            export.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        bar.addSeparator()
        bar.addActions(self.panels)

    def _manual(self) -> None:
        choice = str(self._window.controller.preferences.value("language", "system"))
        Manual(self._frame, language_of(choice)).show()

    def _about(self) -> None:
        text = _(
            "Ranks descriptors and genes by information theory, after IMMAN (Pino Urias, 2013)."
        )
        QMessageBox.about(
            self._frame, _("About immanqt"), f"immanqt {immanqt.__version__}\n\n{text}"
        )
