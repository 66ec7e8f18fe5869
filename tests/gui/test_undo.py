from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from immanqt.workspace import workspace


def undo(app):
    app.window.menus.undo.trigger()
    app.settle()


def redo(app):
    app.window.menus.redo.trigger()
    app.settle()


def test_a_closed_dataset_comes_back_with_its_result(app):
    result = app.example("iris").result
    app.window.datasets.close_action.trigger()
    app.answer(QMessageBox.StandardButton.Close)
    assert app.window.menus.undo.text() == "&Undo: Close iris"
    undo(app)
    assert app.window.tab.view.result is result
    assert app.window.isWindowModified()
    redo(app)
    assert app.window.welcome.isVisible()


def test_keystrokes_undo_as_one_and_the_controls_and_result_follow(app):
    tab = app.example("wine")
    app.qtbot.keyClicks(tab.output.cutoff, "120")
    app.settle()
    shown = app.shown("feature")
    assert 0 < len(shown) < 13
    undo(app)
    assert tab.output.all.isChecked() and len(app.shown("feature")) == 13
    redo(app)
    assert (tab.output.by_cutoff.isChecked(), app.shown("feature")) == (True, shown)


def test_every_step_of_a_piece_of_work_is_undone_and_redone(app):
    tab = app.example("wine")
    panel = app.window.datasets
    states = [app.state]
    for act in (
        tab.measures.boxes["SE"].click,
        lambda: tab.bins.setEditText("q4"),
        lambda: panel.missing.setCurrentIndex(1),
        app.window.run,
        lambda: (panel.target.setEditText("hue"), panel.target.activated.emit(0)),
        lambda: panel.classes.setEditText("q2"),
        app.window.exports.keep.trigger,
    ):
        act()
        app.settle()
        states.append(app.state)
    for state in states[-2::-1]:
        undo(app)
        assert app.state == state
    shown = tab.bins.currentText(), panel.target.currentText(), tab.measures.boxes["SE"].isChecked()
    assert shown == ("10", "class", False)
    for state in states[1:]:
        redo(app)
        assert app.state == state
    assert not app.window.menus.redo.isEnabled()


def test_undoing_to_the_saved_state_counts_as_saved(app):
    tab = app.example("iris")
    tab.bins.setEditText("4")
    app.save_as("work.immanqt")
    app.window.menus.save.trigger()
    app.settle()
    tab.bins.setEditText("5")
    assert app.window.isWindowModified()
    undo(app)
    assert (tab.bins.currentText(), app.window.isWindowModified()) == ("4", False)


def test_undo_lets_go_of_old_arrays_but_never_of_the_last_step(app, monkeypatch):
    monkeypatch.setattr(workspace, "_MOST_BYTES", 1000)
    app.example("iris")
    app.window.datasets.close_action.trigger()
    app.answer(QMessageBox.StandardButton.Close)
    undo(app)
    assert app.state.datasets and not app.window.menus.undo.isEnabled()


def test_the_keys_reach_undo_from_a_field(app):
    tab = app.example("iris")
    app.window.activateWindow()
    app.qtbot.waitUntil(app.window.isActiveWindow)
    tab.measures.boxes["JI"].click()
    tab.bins.setFocus()
    QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert not tab.measures.boxes["JI"].isChecked()


def test_no_cuts_can_be_typed_while_no_feature_is_selected(app):
    app.example("iris")
    tab = app.tab("discretize")
    app.run()
    app.run()
    undo(app)
    assert (tab.cuts.text(), tab.cuts.isEnabled()) == ("", False)
