"""The main window: datasets on the left, a tab for each job on the right."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabWidget

from immanqt.analysis.job import DataSettings
from immanqt.analysis.jobs import JOBS, job_of
from immanqt.core.messages import InputError, _
from immanqt.gui.banner import ERROR, Banner
from immanqt.gui.chart_pane import ChartPane
from immanqt.gui.crash import show_crash
from immanqt.gui.datasets_panel import DatasetsPanel
from immanqt.gui.desk import Desk
from immanqt.gui.exporting import ExportMenu
from immanqt.gui.icons import app_icon
from immanqt.gui.job_tab import JobTab
from immanqt.gui.menus import Menus
from immanqt.gui.opening import Opener
from immanqt.gui.status import Status
from immanqt.gui.tabs.compare import CompareTab
from immanqt.gui.tabs.data.tab import DataTab
from immanqt.gui.tabs.discretize import DiscretizeTab
from immanqt.gui.tabs.rank.tab import RankTab
from immanqt.gui.tabs.reducts import ReductsTab
from immanqt.gui.tabs.subsets import SubsetsTab
from immanqt.gui.tabs.validate import ValidateTab
from immanqt.gui.welcome import Welcome
from immanqt.gui.widgets import allow, column, holder, splitter
from immanqt.gui.wording import worded
from immanqt.workspace.script import command_lines
from immanqt.workspace.state import Workspace

_TABS = (RankTab, CompareTab, DiscretizeTab, ReductsTab, SubsetsTab, ValidateTab)
_USUAL_SIZE = QSize(1360, 730)


class Window(QMainWindow):
    def __init__(self, workspace: Workspace, preferences: QSettings) -> None:
        super().__init__()
        self._dismissed = False
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        self.desk = desk = Desk(workspace, preferences)
        self.opener = Opener(desk, self)
        self.exports = ExportMenu(desk, self)
        self.error = Banner(ERROR, closable=True)
        self.datasets = DatasetsPanel(desk, self.opener)  # before the tabs, which need its settings
        self.tabs = QTabWidget()
        self.jobs: dict[str, JobTab] = {kind.job: kind(desk) for kind in _TABS}
        for name, tab in self.jobs.items():
            self.tabs.addTab(tab, _(JOBS[name].title))
            tab.changed.connect(self._refresh)
            tab.view.kept.connect(self.exports.keep.trigger)
        self.data = DataTab(desk)
        self.tabs.addTab(self.data, _("Data"))

        self.splitter = splitter(Qt.Orientation.Horizontal, self.datasets, self.tabs, (215, 1100))
        self.splitter.setHandleWidth(2)
        self.splitter.setStretchFactor(1, 1)
        self.welcome = Welcome(desk, self.opener, self.open_example)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.welcome)
        self.pages.addWidget(self.splitter)
        self.setCentralWidget(
            holder(column(self.error, self.datasets.hint, self.pages, grow=self.pages))
        )
        self.setStatusBar(Status(desk.worker))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.menus = Menus(self)

        desk.changed.connect(self._refresh)
        desk.worker.changed.connect(self._refresh)
        desk.requested.connect(self.run_with)
        desk.failed.connect(self.show_error)
        desk.said.connect(self.statusBar().showMessage)
        self.tabs.currentChanged.connect(self._refresh)
        self.resize(self.screen().availableSize().boundedTo(_USUAL_SIZE))
        for name, restore in (
            ("geometry", self.restoreGeometry),
            ("splitter", self.splitter.restoreState),
        ):
            if isinstance(saved := preferences.value(name), QByteArray):
                restore(saved)
        self._refresh()

    @property
    def tab(self) -> JobTab | None:
        current = self.tabs.currentWidget()
        return current if isinstance(current, JobTab) else None

    def run(self) -> None:
        if self.tab:
            self.tab.run()

    def rank(self) -> None:
        self.tabs.setCurrentWidget(self.jobs["rank"])
        self.run()

    def run_with(self, settings: DataSettings) -> None:
        tab = self.jobs[job_of(settings).name]
        self.tabs.setCurrentWidget(tab)
        tab.show_settings(settings)
        tab.refresh()
        tab.run()

    def open_example(self, name: str) -> None:
        self.opener.open_example(name, then=self.rank)

    def copy_command(self) -> None:
        if self.tab:
            lines = command_lines(self.tab.sources(), self.tab.settings())
            QGuiApplication.clipboard().setText("\n".join(lines))
            self.desk.said.emit(_("The command line is on the clipboard."))

    def rebuild(self) -> None:
        """Show the same work in a new window, in the language now chosen."""
        workspace = self.desk.workspace
        workspace.results = {job: replace(result) for job, result in workspace.results.items()}
        self.desk.replaced.emit(workspace)  # the copies have no cached text

    def go_to(self, index: int) -> None:
        """Show a tab, with its first control one Tab away."""
        self.tabs.setCurrentIndex(index)
        self.tabs.setFocus()

    def find_name(self) -> None:
        search = self.tab.view.search if self.tab else self.data.search
        search.setFocus()
        search.selectAll()

    def show_error(self, error: BaseException | None) -> None:
        """A plain sentence for bad input, details for a fault of ours; None clears it."""
        if isinstance(error, MemoryError):
            self.error.say(_("There is not enough memory for this. Close a dataset and try again."))
        elif error is None or isinstance(error, InputError):
            self.error.say(worded(error) if error else "")
            self.statusBar().clearMessage()
        else:
            show_crash(self, error)

    def _refresh(self) -> None:
        loaded = bool(self.desk.workspace.datasets)
        self.pages.setCurrentIndex(loaded)
        path = self.desk.workspace.path
        self.setWindowTitle(f"{path.stem}[*] — immanqt" if path else "immanqt[*]")
        self.setWindowModified(self.desk.workspace.unsaved)
        for action in (self.menus.save, self.menus.save_as):
            allow(action, "" if loaded else _("No dataset is open."))
        self.exports.follow(self.tab.view if self.tab else None)
        for action in (self.menus.run, self.menus.command):
            allow(action, self.tab.obstacle() if self.tab else _("This tab has nothing to run."))
        allow(self.menus.stop, "" if self.desk.worker.active else _("Nothing is running."))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open(
            [Path(u.toLocalFile()) for u in event.mimeData().urls() if u.isLocalFile()]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.desk.workspace.unsaved and not self._dismissed:
            event.ignore()
            self.opener.projects.guard(self.dismiss)
            return
        self.store_preferences()
        self.desk.worker.shutdown()
        for pane in self.findChildren(ChartPane):
            pane.shutdown()
        event.accept()

    def dismiss(self) -> None:
        """Close without asking."""
        self._dismissed = True
        self.close()

    def store_preferences(self) -> None:
        preferences = self.desk.preferences
        preferences.setValue("geometry", self.saveGeometry())
        preferences.setValue("splitter", self.splitter.saveState())
        preferences.setValue("settings", self.desk.workspace.habits())
