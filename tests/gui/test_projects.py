from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from immanqt.gui.dialogs.manual import Manual

Answer = QMessageBox.StandardButton


def test_every_tab_comes_back_as_it_was(app):
    rank = app.example("iris")
    rank.ranking.several.click()
    rank.output.cutoff.setText("3")
    app.settle()
    tables = {}
    for job in app.window.jobs:
        app.tab(job)
        app.run()
        tables[job] = app.window.tab.result.to_frame()
    path = app.save_as("work.immanqt")
    app.window.menus.save.trigger()
    app.settle()
    assert not app.window.isWindowModified()
    app.window.menus.new.trigger()
    app.settle()
    assert app.window.welcome.isVisible()
    app.open(path)
    app.settle()
    assert not app.window.isWindowModified()
    for job, table in tables.items():
        assert app.tab(job).view.result.to_frame().equals(table)
        assert app.window.tab.stale.text == ""


def test_closing_asks_about_unsaved_work(app):
    app.example("iris")
    assert not app.window.close()
    app.answer(Answer.Cancel)
    assert app.window.isVisible()
    app.save_as("no folder/work.immanqt")
    app.window.close()
    app.answer(Answer.Save)
    assert app.window.isVisible()
    assert "folder does not exist" in app.window.error.text
    path = app.save_as("work.immanqt")
    app.window.close()
    app.answer(Answer.Save)
    assert path.exists()
    assert not app.window.isVisible()


def test_a_damaged_project_loses_nothing(app):
    result = app.example("iris").result
    app.open(app.file("text", "work.immanqt"))
    assert "damaged" in app.window.error.text
    assert app.window.tab.result is result
    app.open(Path(__file__).parents[1] / "workspace/version-1.immanqt")
    app.answer(Answer.Discard)
    app.settle()
    assert len(app.state.datasets) == 4


def test_the_command_line_is_copied(app):
    app.example("wine").bins.setEditText("5;q3")
    app.window.menus.command.trigger()
    assert QGuiApplication.clipboard().text().startswith("immanqt rank --example wine --bins ")


def test_the_manual_opens_offline(app):
    app.window.menus.manual.trigger()
    manual = app.dialog(Manual)
    assert manual.page.toPlainText().startswith("User guide")
    manual.follow(QUrl("validation.md#chance"))
    assert manual.page.toPlainText().startswith("Can I trust")
    manual.reject()
