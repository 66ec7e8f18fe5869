"""The steps of the breadth suite in the real window. Each gives its seconds and longest stall."""

from functools import cache, partial
from itertools import pairwise
from time import perf_counter
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from immanqt.analysis.jobs import JOBS
from immanqt.gui.app.shell import Shell
from immanqt.gui.charts.pane import ChartPane
from immanqt.gui.dialogs.chart_export import ChartDialog
from immanqt.gui.panels.job_tab import COMPLETING
from immanqt.gui.widgets import file_dialogs


class Driver:
    def __init__(self, folder):
        self.application = QApplication.instance() or QApplication(["immanqt"])
        self.shell = Shell(
            QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat), folder / "recovery"
        )
        self.folder = folder
        self.act(lambda: None)

    @property
    def window(self):
        return self.shell.window

    def act(self, action, chance=False):
        """Time the action until all is drawn. The chance line is waited for only if asked."""
        parts = cache(lambda window: (window.controller.worker, window.findChildren(ChartPane)))
        loop, ticks, calm = QEventLoop(), [perf_counter()], []

        def tick():
            ticks.append(perf_counter())
            worker, panes = parts(self.window)
            if not chance:
                worker.cancel(("rank", COMPLETING))
            calm.append(worker.idle and not any(pane.busy for pane in panes))
            if calm[-3:] == [True] * 3:
                loop.quit()

        timer = QTimer(interval=2, timeout=tick)
        action()
        timer.start()
        loop.exec()
        timer.stop()
        if text := self.window.error.text:
            self.window.show_error(None)
            raise RuntimeError(text)
        return ticks[-1] - ticks[0], max(after - before for before, after in pairwise(ticks))

    def steps(self, csv, files, uses):
        for name, action, *chance in self._actions(csv, files, uses):
            yield name, partial(self.act, action, *chance)
        self.window.dismiss()

    def _actions(self, csv, files, uses):
        window = self.window
        for extension, file in files.items():
            yield f"Load {extension}", partial(window.opener.open, [file])
        self.act(partial(window.opener.open, [csv]))
        yield "Data tab", partial(window.tabs.setCurrentWidget, window.data)
        for use in uses:
            tab = window.jobs[use.job]
            yield use.name, partial(self._run, use), "chance" in use.settings
            if use.name == "All quick measures":
                yield from self._browsing(tab.view)
            if use.charts and tab.result:
                for box in (tab.view.overview, tab.view.detail):
                    for index in range(box.kind.count()):
                        name = f"{use.job}: chart {box.kind.itemData(index)}"
                        yield name, partial(self._draw, tab.view, box, index)
                for kind, extension in use.exports():
                    name = f"{use.job}: {kind} to {extension}"
                    yield name, partial(self._save, kind, extension)
        project = self.folder / "work.immanqt"
        yield "Save the project", partial(self._save_project, project)
        yield "Open the project", lambda: self.window.opener.open([project])
        yield "Switch the language", lambda: self.window.rebuild()

    def _save_project(self, file):
        with patch.object(file_dialogs, "file_to_write", lambda *_: file):
            self.window.opener.projects.save()

    def _browsing(self, view):
        for name, column in (("name", 1), ("score", 3)):
            order = Qt.SortOrder.DescendingOrder
            yield f"Sort by {name}", partial(view.table.sortByColumn, column, order)
        yield "Scroll to the end", view.table.scrollToBottom
        yield "Search", partial(view.search.setText, "x1")
        yield "Clear the search", view.search.clear

    def _run(self, use):
        self.window.run_with(JOBS[use.job].settings(**use.settings))

    def _draw(self, view, box, index):
        box.kind.setCurrentIndex(index)
        view.table.selectRow(0)
        box.kind.activated.emit(index)

    def _save(self, kind, extension):
        file = self.folder / f"out.{extension}"
        with patch.object(file_dialogs, "file_to_write", lambda *_: file):
            getattr(self.window.exports, kind).trigger()
            for dialog in self.window.findChildren(ChartDialog):
                if dialog.isVisible():
                    dialog.accept()
