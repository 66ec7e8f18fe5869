import os
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMessageBox

from immanqt.gui.dialogs.crash import CrashDialog
from immanqt.gui.tabs.rank.tab import RankTab

TABLE = "a,b,class\n1,5,u\n2,6,u\n3,5,v\n4,6,v\n"


@pytest.fixture
def endless(monkeypatch):
    """Make the next ranking run until it is cancelled."""
    compute, tasks = RankTab.compute, []

    def run(tab, datasets, settings, task):
        tasks.append(task)
        while task is tasks[0]:
            task.report(0.5)
            time.sleep(0.005)
        return compute(tab, datasets, settings, task)

    monkeypatch.setattr(RankTab, "compute", run)
    return tasks


def test_an_example_is_one_click_from_the_welcome_page(app):
    assert app.window.welcome.isVisible()
    assert not app.window.menus.run.isEnabled()
    app.window.welcome.examples[0].click()
    app.settle()
    assert app.shown("feature")[0] == "MolLogP"
    assert app.window.tab.view.overview.pane.chart.names[0] == "MolLogP"


def test_dropped_files_open_and_a_bad_one_loses_nothing(app):
    mime = QMimeData()
    paths = [app.file(TABLE, "one.csv"), app.file("", "empty.csv"), app.file(TABLE, "a&b.csv")]
    mime.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    app.window.dropEvent(QDropEvent(QPointF(), *how))
    app.settle()
    assert [data.name for data in app.state.ticked] == ["one", "a&b"]
    assert "empty" in app.window.error.text
    app.window.menus.list_recent()
    assert [action.text() for action in app.window.menus.recent.actions()] == [
        "one.csv",
        "a&&b.csv",
    ]


def test_choosing_a_target_enables_supervised_measures(app):
    app.open(app.file(TABLE.replace("class", "kind")))
    gain = app.window.tab.measures.boxes["IG"]
    assert not gain.isEnabled()
    assert "target" in gain.toolTip()
    target = app.window.datasets.target
    for name in ("a", "kind"):
        target.setEditText(name)
        target.lineEdit().editingFinished.emit()
        app.settle()
    assert app.window.datasets.sizes.text() == "u (2), v (2)"
    app.run()
    assert (app.shown("feature"), app.shown("IG@10")) == (["a", "b"], ["1", "0"])


def test_ticking_and_closing_datasets(app, qtbot):
    app.open(app.file(TABLE, "one.csv"), app.file(TABLE.replace("5", "9"), "two.csv"))
    assert app.run().parts[0].classes.names == ("u", "v")
    groups = app.window.datasets.groups
    groups.setCurrentIndex(groups.findData("datasets"))
    assert app.run().parts[0].classes.names == ("one", "two")
    names = app.window.datasets.list
    middle = names.visualItemRect(names.items[1]).center()
    qtbot.mouseClick(names.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    assert [data.name for data in app.state.ticked] == ["two"]
    assert "Run again" in app.window.tab.stale.text
    app.window.datasets.close_action.trigger()
    app.answer(QMessageBox.StandardButton.Close)
    assert [data.name for data in app.state.ticked] == ["one"]
    assert app.window.tab.view.result is None


def test_cancel_stops_a_run(app, qtbot, endless):
    app.open(app.file(TABLE))
    app.window.run()
    status = app.window.statusBar()
    qtbot.waitUntil(lambda: status.bar.isVisible() and status.bar.value() == 500)
    status.cancel.click()
    app.settle()
    assert app.window.tab.result is None
    assert not status.bar.isVisible()


def test_a_new_run_supersedes_the_old(app, qtbot, endless):
    app.open(app.file(TABLE))
    app.window.run()
    qtbot.waitUntil(lambda: bool(endless))
    assert app.run().features == ["a", "b"]
    assert endless[0].stop.is_set()


def test_closing_in_mid_run_is_safe(app, qtbot, endless):
    app.open(app.file(TABLE))
    app.window.run()
    qtbot.waitUntil(lambda: bool(endless))
    assert app.window.close()
    assert endless[0].stop.is_set()


def test_an_unexpected_error_gives_details_and_keeps_the_work(app, monkeypatch):
    result = app.example("iris").result
    monkeypatch.setattr(RankTab, "compute", lambda *_: 1 / 0)
    assert app.run() is result
    dialog = app.dialog(CrashDialog)
    dialog.copy.click()
    assert "ZeroDivisionError" in QGuiApplication.clipboard().text()
    dialog.reject()


def test_settings_size_and_theme_are_remembered(app):
    tab = app.example("iris")
    tab.measures.boxes["JI"].click()
    tab.bins.setEditText("5;q3")
    app.window.menus.themes["dark"].trigger()
    app.window.dismiss()
    app.window.deleteLater()
    app.start()
    assert app.window.palette().base().color().lightness() < 128
    assert {"JI@5", "JI@q3"} <= set(app.example("wine").result.table.columns)


def test_the_window_fits_a_small_screen(app):
    app.example("wine")
    least = app.window.minimumSizeHint()
    assert least.width() <= 1366
    assert least.height() <= 700


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_says_what_to_do():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run(
        [sys.executable, "-m", "immanqt"], env=env, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 2
    assert "no display" in done.stderr


def test_every_file_that_does_not_open_is_named(app):
    good = app.file(TABLE, "one.csv")
    app.open(app.file("", "first.csv"), good, app.file("a,b\n", "second.csv"))
    assert all(name in app.window.error.text for name in ("first.csv", "second.csv"))
    app.open(good, app.file("", "work.immanqt"))
    assert app.window.error.text == "Open work.immanqt by itself, without other files."
    assert [data.name for data in app.state.datasets] == ["one"]
