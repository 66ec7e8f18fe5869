import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from immanqt.analysis.jobs import JOBS


def activate(app):
    app.window.activateWindow()
    app.qtbot.waitUntil(app.window.isActiveWindow)


def press(app, key):
    app.qtbot.keyClick(QApplication.focusWidget(), key)
    return QApplication.focusWidget()


@pytest.mark.parametrize("job", JOBS)
def test_tab_goes_from_the_controls_through_the_result_and_round(app, job):
    app.example("iris")
    tab = app.tab(job)
    app.run()
    activate(app)
    app.window.go_to(app.window.tabs.currentIndex())
    stops = [press(app, Qt.Key.Key_Tab) for _ in range(70)]
    assert tab.isAncestorOf(stops[0])
    places = [stops.index(w) for w in (tab.run_button, tab.view.table, app.window.datasets.list)]
    assert places == sorted(places)
    assert tab.view.table.selected_rows().tolist() == [tab.view.row]


def test_enter_presses_the_button_in_focus(app):
    activate(app)
    app.window.welcome.examples[-1].setFocus()
    press(app, Qt.Key.Key_Return)
    app.settle()
    assert [data.name for data in app.state.datasets] == ["wine"]
