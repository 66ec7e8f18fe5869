from PySide6.QtWidgets import QMessageBox

import immanqt
from immanqt.gui.widgets import file_dialogs


def test_the_reduced_training_set_exports_with_its_test_set(app):
    tab = app.example("wine")
    app.window.data.split.trigger()
    app.qtbot.waitUntil(app.dialog().ok.isEnabled)
    app.dialog().accept()
    tab.output.best.setValue(3)
    best = app.run().features
    old = app.file("old", "out_test.csv")
    app.save_as("out.csv")
    app.window.exports.reduced.trigger()
    assert old.read_text() == "old"
    app.answer(QMessageBox.StandardButton.Yes)
    train, test = immanqt.load(app.folder / "out.csv"), immanqt.load(old)
    assert (train.rows, test.rows) == (133, 45)
    assert train.names == test.names == (*best, "class")


def test_a_result_is_applied_to_a_file_that_is_not_open(app, monkeypatch):
    app.example("wine").output.best.setValue(1)
    app.settle()
    new = app.file("name,hue,flavanoids\np,,2.5\nq,2,3.5\n", "new.csv")
    monkeypatch.setattr(file_dialogs, "files_to_open", lambda *_: [new])
    app.window.exports.apply.trigger()
    dialog = app.dialog()
    dialog.browse.click()
    app.settle()
    assert "new: Missing cells: 1" in dialog.problem.text
    app.save_as("out.csv")
    dialog.ok.click()
    app.settle()
    assert (app.folder / "out_new.csv").read_text() == "name,flavanoids\np,2.5\nq,3.5\n"
