import shutil

import pytest
from PySide6.QtWidgets import QMessageBox

from immanqt.gui.app.shell import Shell

Answer = QMessageBox.StandardButton


def copied(app):
    """The recovery files once they are up to date, each with what tells it from a rewrite."""
    app.shell.autosave.copy()
    app.qtbot.waitUntil(lambda: app.shell.autosave.worker.idle)
    files = (app.folder / "recovery").glob("*/**/*.*")
    return {file: (file.stat().st_ino, file.stat().st_mtime_ns) for file in files}


def restart(app):
    app.window.dismiss()
    app.window.deleteLater()
    app.start()


@pytest.fixture
def crashed(app):
    """The ranking that was on show when a crash left the recovery folder as it was."""
    table = app.example("wine").result.to_frame()
    app.qtbot.waitUntil(lambda: any(app.folder.glob("recovery/*/project.json")))
    copied(app)
    (folder,) = (app.folder / "recovery").glob("*/")
    shutil.copytree(folder, folder.with_name("left"))
    restart(app)
    return table


def test_unsaved_work_is_offered_back(app, crashed):
    app.answer(Answer.Open)
    app.settle()
    assert app.window.tab.view.result.to_frame().equals(crashed)
    assert app.window.isWindowModified()
    assert copied(app) and not (app.folder / "recovery/left").exists()


def test_it_is_offered_until_it_is_discarded(app, crashed):
    app.answer(Answer.Cancel)
    restart(app)
    app.answer(Answer.Discard)
    restart(app)
    assert not app.window.findChildren(QMessageBox)


def test_unchanged_arrays_are_not_written_again(app):
    tab = app.example("wine")
    before = copied(app)
    tab.output.best.setValue(3)
    app.settle()
    after = copied(app)
    assert [file.name for file in after if after[file] != before.get(file)] == ["project.json"]
    assert len(after) > 5


def test_saved_work_leaves_nothing_behind(app):
    app.example("wine")
    assert copied(app)
    app.save_as("work.immanqt")
    app.window.menus.save.trigger()
    app.settle()
    assert not copied(app)


def test_the_work_of_another_running_window_is_left_alone(app):
    app.example("wine")
    before = copied(app)
    other = Shell(app.preferences, app.folder / "recovery")
    assert not other.window.findChildren(QMessageBox)
    other.window.dismiss()
    assert copied(app) == before
