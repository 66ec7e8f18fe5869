import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QDialog, QMessageBox

from immanqt.gui.app.language import use_language
from immanqt.gui.app.shell import Shell
from immanqt.gui.charts.pane import ChartPane
from immanqt.gui.dialogs.crash import CrashDialog
from immanqt.gui.widgets import file_dialogs


class Driver:
    """The application, as a user would handle it."""

    def __init__(self, qtbot, monkeypatch, folder):
        self.qtbot, self.monkeypatch, self.folder = qtbot, monkeypatch, folder
        self.preferences = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        self.preferences.setValue("language", "en")
        self.start()

    def start(self):
        self.shell = Shell(self.preferences, self.folder / "recovery")

    @property
    def window(self):
        return self.shell.window

    @property
    def workspace(self):
        return self.window.controller.workspace

    @property
    def state(self):
        return self.workspace.state

    def settle(self):
        for _ in range(2):  # work that has just ended may have queued a new window
            self.qtbot.wait(1)
            self.qtbot.waitUntil(
                lambda: (
                    self.window.controller.worker.idle
                    and not any(pane.busy for pane in self.window.findChildren(ChartPane))
                ),
                timeout=60_000,
            )

    def file(self, text, name="table.csv"):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def open(self, *paths):
        self.monkeypatch.setattr(file_dialogs, "files_to_open", lambda *_: list(paths))
        self.window.menus.open.trigger()
        self.settle()

    def example(self, name):
        self.window.open_example(name)
        self.settle()
        return self.window.jobs["rank"]

    def tab(self, job):
        self.window.tabs.setCurrentWidget(self.window.jobs[job])
        return self.window.jobs[job]

    def run(self):
        self.window.menus.run.trigger()
        self.settle()
        assert self.window.error.text == ""
        return self.window.tab.result

    def dialog(self, kind=QDialog):
        (shown,) = [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]
        return shown

    def answer(self, button):
        self.dialog(QMessageBox).button(button).click()
        self.settle()

    def save_as(self, name):
        """Answer the next file dialog with this name."""
        self.monkeypatch.setattr(file_dialogs, "file_to_write", lambda *_: self.folder / name)
        return self.folder / name

    def shown(self, column):
        """A column of the current tab's table, as the user reads it."""
        model = self.window.tab.view.table.model()
        at = model.names.index(column)
        return [model.index(row, at).data() for row in range(model.rowCount())]


@pytest.fixture
def app(qtbot, monkeypatch, tmp_path):
    driver = Driver(qtbot, monkeypatch, tmp_path)
    yield driver
    window = driver.window
    crashes = [d.view.toPlainText() for d in window.findChildren(CrashDialog) if d.isVisible()]
    window.dismiss()
    use_language("en")
    assert window.controller.worker.idle
    window.deleteLater()
    assert not crashes, crashes[0]
