"""The main window: datasets on the left, a tab for each job on the right."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabWidget

from immanqt.analysis.job import job_of
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.jobs.model.settings import features_for
from immanqt.analysis.recipe import DataSettings
from immanqt.core.messages import InputError, _
from immanqt.gui.actions.opening import Opener
from immanqt.gui.app.export_menu import ExportMenu
from immanqt.gui.app.menus import Menus
from immanqt.gui.app.undo_keys import UndoKeys
from immanqt.gui.charts.box import ChartBox
from immanqt.gui.charts.pane import ChartPane
from immanqt.gui.dialogs.crash import show_crash
from immanqt.gui.panels.datasets import DatasetsPanel
from immanqt.gui.panels.job_tab import JobTab
from immanqt.gui.panels.status import Status
from immanqt.gui.panels.welcome import Welcome
from immanqt.gui.shared.controller import Controller
from immanqt.gui.shared.worker import Lane
from immanqt.gui.tabs.compare import CompareTab
from immanqt.gui.tabs.data.tab import DataTab
from immanqt.gui.tabs.discretize import DiscretizeTab
from immanqt.gui.tabs.model import ModelTab
from immanqt.gui.tabs.rank.tab import RankTab
from immanqt.gui.tabs.reduct import ReductsTab
from immanqt.gui.tabs.select import SubsetsTab
from immanqt.gui.tabs.validate import ValidateTab
from immanqt.gui.widgets.banner import ERROR, Banner
from immanqt.gui.widgets.controls import allow
from immanqt.gui.widgets.icons import app_icon
from immanqt.gui.widgets.layouts import column, holder, splitter
from immanqt.gui.widgets.wording import worded
from immanqt.workspace.commands import change_settings
from immanqt.workspace.script import command_lines
from immanqt.workspace.workspace import Workspace

_TABS = (RankTab, SubsetsTab, ValidateTab, ModelTab, CompareTab, DiscretizeTab, ReductsTab)
_USUAL_SIZE = QSize(1360, 730)


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, workspace: Workspace, preferences: QSettings) -> None:
        super().__init__()
        self._dismissed = False
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        self.controller = controller = Controller(self, workspace, preferences)
        self.opener = Opener(controller, self)
        self.exports = ExportMenu(controller, self)
        self.error = Banner(ERROR, closable=True)
        self.datasets = DatasetsPanel(
            controller, self.opener
        )  # before the tabs, which need its settings
        self.tabs = QTabWidget()
        self.jobs: dict[str, JobTab] = {kind.job: kind(controller) for kind in _TABS}
        for name, tab in self.jobs.items():
            self.tabs.addTab(tab, _(JOBS[name].title))
            tab.view.kept.connect(self.exports.keep.trigger)
            tab.view.went_on.connect(self.go_on)
        self.data = DataTab(controller)
        self.tabs.insertTab(0, self.data, _("Data"))
        self.tabs.setCurrentWidget(self.jobs["rank"])
        self.datasets.hint.potency_wanted.connect(self.data.potency.trigger)

        self.splitter = splitter(Qt.Orientation.Horizontal, self.datasets, self.tabs, (200, 1160))
        self.splitter.setHandleWidth(2)
        self.splitter.setStretchFactor(1, 1)
        self.welcome = Welcome(controller, self.opener, self.open_example)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.welcome)
        self.pages.addWidget(self.splitter)
        self.setCentralWidget(
            holder(column(self.error, self.datasets.hint, self.pages, grow=self.pages))
        )
        self.setStatusBar(Status(controller.worker))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.menus = Menus(self, self)
        UndoKeys(self, but=[self.data.search, *(tab.view.search for tab in self.jobs.values())])

        controller.changed.connect(self._refresh)
        controller.worker.changed.connect(self._refresh)
        controller.requested.connect(self.run_with)
        controller.failed.connect(self.show_error)
        controller.said.connect(self.statusBar().showMessage)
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
        self.controller.do(change_settings(tab.job, vars(settings)))
        tab.run()

    def go_on(self, job: str) -> None:
        """Run the next step from this tab's result, or a model of the selected rows."""
        state, tab, values = self.controller.state, self.jobs[job], {}
        result = self.tab.result if self.tab else None
        names = (self.tab.view if self.tab else self.data.columns).selected_features()
        names = [name for name in names if all(name in data.positions for data in state.ticked)]
        if job == "model" and len(names) > 1:
            values = features_for(result, names)
        elif result and result.job != job:
            values = tab.values_after(result)
        self.run_with(replace(state.settings_of(job), **values))

    def show_panels(self, datasets: bool, settings: bool) -> None:
        """Fold the side panels away, or bring them back."""
        for box in self.findChildren(ChartBox):
            box.enlarge.setChecked(False)
        self.datasets.setVisible(datasets)
        for panel in (panel for tab in self.jobs.values() for panel in tab.setting_panels):
            panel.setVisible(settings)

    def open_example(self, name: str) -> None:
        self.opener.open_example(name, then=self.rank)

    def copy_command(self) -> None:
        def copy() -> None:
            if self.tab:
                lines = command_lines(self.tab.sources(), self.tab.settings())
                QGuiApplication.clipboard().setText("\n".join(lines))
                self.controller.said.emit(_("The command line is on the clipboard."))

        self.controller.when_settled(copy)

    def rebuild(self) -> None:
        """Show the same work in a new window, in the language now chosen."""
        controller = self.controller
        controller.committing.emit()
        if not all(run.background for run in controller.worker.active):
            controller.said.emit(_("The language will change when the work under way is done."))
        replace_window = partial(controller.replaced.emit, controller.workspace)
        controller.worker.after(lambda run: not run.background, replace_window, regardless=True)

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
            self.controller.workspace.forget_steps()
            self.error.say(_("There is not enough memory for this. Close a dataset and try again."))
        elif error is None or isinstance(error, InputError):
            self.error.say(worded(error) if error else "")
            self.statusBar().clearMessage()
        else:
            show_crash(self, error)

    def _refresh(self) -> None:
        loaded = bool(self.controller.state.datasets)
        self.pages.setCurrentIndex(loaded)
        path = self.controller.workspace.path
        self.setWindowTitle(f"{path.stem}[*] — immanqt" if path else "immanqt[*]")
        self.setWindowModified(self.controller.workspace.unsaved)
        for action in (self.menus.save, self.menus.save_as, self.menus.model):
            allow(action, "" if loaded else _("No dataset is open."))
        self.menus.follow(self.controller.workspace)
        self.exports.follow(self.tab.view if self.tab else None, self.data.chart)
        for action in (self.menus.run, self.menus.command):
            allow(action, self.tab.obstacle() if self.tab else _("This tab has nothing to run."))
        allow(self.menus.stop, "" if self.controller.worker.active else _("Nothing is running."))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open(
            [Path(u.toLocalFile()) for u in event.mimeData().urls() if u.isLocalFile()]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        at_risk = self.controller.workspace.unsaved or self.controller.worker.busy_in(Lane.WRITING)
        if at_risk and not self._dismissed:
            event.ignore()
            self.opener.projects.guard(self.dismiss)
            return
        self.store_preferences()
        self.controller.worker.shutdown()
        for pane in self.findChildren(ChartPane):
            pane.shutdown()
        event.accept()
        self.closed.emit()

    def dismiss(self) -> None:
        """Close without asking."""
        self._dismissed = True
        self.close()

    def store_preferences(self) -> None:
        preferences = self.controller.preferences
        preferences.setValue("geometry", self.saveGeometry())
        preferences.setValue("splitter", self.splitter.saveState())
        preferences.setValue("habits", self.controller.state.habits())
