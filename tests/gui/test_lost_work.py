"""Nothing that the user made or typed goes missing."""

import gc
import threading

import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox

from immanqt.analysis import export, prepare
from immanqt.analysis.jobs.rank import result as rank_result
from immanqt.core.messages import Message
from immanqt.gui.actions import projects
from immanqt.gui.tabs.rank.tab import RankTab
from immanqt.workspace.commands import tick

Answer = QMessageBox.StandardButton
TABLE = "a,b,c,kind,class\n1,5,2,x,u\n2,6,2,y,u\n3,5,1,x,v\n4,6,3,y,v\n"


@pytest.fixture
def hold(app, monkeypatch):
    """Make calls of a function wait until the gate that is returned is set."""
    gates = []

    def patch(owner, name):
        real, gate = getattr(owner, name), threading.Event()
        monkeypatch.setattr(owner, name, lambda *a, **k: gate.wait(5) and real(*a, **k))
        gates.append(gate)
        return gate

    yield patch
    for gate in gates:
        gate.set()


def soon(gate):
    threading.Timer(0.2, gate.set).start()


def set_role(app, column, setting):
    app.window.data.columns.selectRow(column)
    app.window.data.set_role(setting)


def show_data(app):
    app.window.tabs.setCurrentWidget(app.window.data)
    app.settle()


def test_closing_a_dataset_asks_about_its_results(app):
    result = app.example("iris").result
    app.window.datasets.close_action.trigger()
    app.answer(Answer.Cancel)
    assert app.window.tab.result is result
    assert app.window.isWindowModified()


@pytest.mark.parametrize("leave", ["quit", "language"])
@pytest.mark.parametrize("what", ["export", "save"])
def test_leaving_waits_for_a_file_that_is_being_written(app, hold, what, leave):
    app.example("iris")
    old = app.window
    if what == "export":
        app.save_as("first.immanqt")
        old.menus.save.trigger()
        app.settle()
        gate, path = hold(export, "write_table"), app.save_as("ranking.csv")
        old.exports.table.trigger()
    else:
        gate, path = hold(projects, "save_project"), app.save_as("work.immanqt")
        old.menus.save.trigger()
    soon(gate)
    old.close() if leave == "quit" else old.menus.languages["es"].trigger()
    app.qtbot.waitUntil(lambda: app.window is not old or not old.isVisible(), timeout=3000)
    assert path.exists()


@pytest.mark.parametrize("act", ["save", "report", "language"])
def test_the_chance_line_is_not_lost_by_acting_before_it_arrives(app, hold, act):
    gate = hold(rank_result, "with_chance")
    app.window.jobs["rank"].measures.boxes["EV"].click()  # its line takes no time
    app.window.open_example("wine")
    app.qtbot.waitUntil(lambda: app.window.tab.result is not None)
    path = app.save_as("report.html" if act == "report" else "work.immanqt")
    actions = {"save": app.window.menus.save, "report": app.window.exports.report}
    actions.get(act, app.window.menus.languages["es"]).trigger()
    soon(gate)
    app.settle()
    if act == "report":
        assert "beat the chance line" in path.read_text("utf-8")
        return
    if act == "save":
        app.open(path)
    app.settle()
    assert 0 < app.window.tab.view.result.chance < 1


def test_a_typed_target_counts_without_enter(app):
    app.open(app.file(TABLE))
    app.window.datasets.target.setEditText("kind")
    assert app.run().parts[0].classes.names == ("x", "y")


def test_typed_cuts_count_without_apply(app):
    app.example("iris")
    tab = app.tab("discretize")
    app.run()
    tab.cuts.selectAll()
    app.qtbot.keyClicks(tab.cuts, "6")
    app.run()
    assert app.shown("cuts")[0] == "6"


def test_a_half_typed_number_shows_what_the_run_used(app):
    app.example("iris")
    folds = app.tab("validate").folds
    folds.selectAll()
    app.qtbot.keyClicks(folds, "1")  # under the least, but the start of 10
    assert str(app.run().settings.folds) == folds.text()


def test_overlapping_role_changes_both_count(app, hold):
    app.open(app.file(TABLE))
    show_data(app)
    gate = hold(prepare, "run")
    set_role(app, 0, "as_label")
    set_role(app, 1, "as_ignored")
    gate.set()
    app.settle()
    (data,) = app.state.datasets
    assert data.names_of(data.features) == ["c", "kind"]


def test_reading_options_outlast_a_role_change(app):
    app.open(app.file(TABLE))
    show_data(app)
    set_role(app, 0, "as_label")
    app.settle()
    app.window.datasets.reread.click()
    app.qtbot.waitUntil(app.dialog().ok.isEnabled)
    app.dialog().accept()
    app.settle()
    (data,) = app.state.datasets
    assert data.names_of(data.labels) == ["a"]


def test_a_mistyped_target_stops_the_run(app):
    app.open(app.file(TABLE))
    app.window.datasets.target.setEditText("knd")
    app.window.run()
    app.settle()
    assert "no column named knd" in app.window.error.text
    assert (app.window.datasets.target.currentText(), app.window.tab.result) == ("class", None)


def test_a_failed_export_keeps_the_window_open(app, hold):
    app.example("iris")
    gate = hold(export, "write_table")
    app.save_as("no folder/ranking.csv")
    app.window.exports.table.trigger()
    app.window.close()
    gate.set()
    app.settle()
    assert app.window.isVisible() and "folder does not exist" in app.window.error.text


def test_closing_a_dataset_in_mid_run_leaves_no_result(app, hold):
    app.open(app.file(TABLE))
    gate = hold(RankTab, "compute")
    app.window.run()
    app.window.datasets.close_action.trigger()
    gate.set()
    app.settle()
    assert not app.state.results


def test_an_export_spares_the_file_of_another_open_dataset(app):
    app.open(other := app.file(TABLE, "other.csv"))
    app.example("iris")
    app.save_as(other.name)
    app.window.exports.table.trigger()
    app.settle()
    assert other.read_text() == TABLE
    assert "input file" in app.window.error.text


def test_qt_objects_die_in_the_main_thread(app):
    threads, gate = [], threading.Event()

    def churn(_task):
        gate.wait(5)
        return [[] for _ in range(500_000)]

    app.window.controller.worker.start(Message("Working"), churn, len)
    gc.collect()
    cycle = QObject()
    cycle.itself = cycle
    cycle.destroyed.connect(
        lambda: threads.append(threading.current_thread()), Qt.ConnectionType.DirectConnection
    )
    del cycle
    gate.set()
    threading.Event().wait(0.3)
    gc.collect()
    assert threads == [threading.main_thread()]


def test_a_typed_target_counts_in_a_step_of_the_data_tab(app):
    app.open(app.file(TABLE))
    app.window.datasets.target.setEditText("kind")
    app.window.data.split.trigger()
    app.settle()
    app.qtbot.waitUntil(app.dialog().ok.isEnabled)
    assert [data.names[data.target] for data in app.dialog().datasets] == ["kind", "kind"]


def test_a_look_at_another_dataset_changes_no_setting(app):
    rank = app.example("iris")
    rank.measures.boxes["JI"].click()
    app.run()
    picker = app.tab("select").picker
    picker.method.setCurrentIndex(picker.method.findData("uncorrelated"))
    picker.measure.setCurrentIndex(picker.measure.findData("GR"))
    app.run()
    cuts = app.tab("discretize")
    app.run()
    cuts.cuts.setText("6")
    cuts.apply.click()
    app.settle()
    app.open(app.file("u,v\n1.5,2\n2.5,4\n"))
    assert (rank.settings().measures, picker.measure.currentData()) == ("SE", "SE")
    app.window.controller.do(tick(app.state.datasets[:1]))
    app.settle()
    assert [app.tab(job).stale.text for job in ("rank", "select", "discretize")] == [""] * 3


def test_a_project_s_copy_of_a_file_outlasts_an_edit_and_other_ticks(app):
    app.open(app.file(TABLE, "other.csv"), app.file(TABLE))
    app.window.controller.do(tick(app.state.datasets[1:]))
    app.tab("compare").table.path.setText(str(app.file("a,old\nb,old\n", "families.csv")))
    app.run()
    app.file("a,new\n", "families.csv")
    path = app.save_as("work.immanqt")
    app.window.menus.save.trigger()
    app.settle()
    app.open(path)
    app.settle()
    for ticked in (app.state.datasets, app.state.datasets[1:]):
        app.window.controller.do(tick(ticked))
    app.tab("compare")
    app.run()
    assert app.shown("dataset") == ["old", "other"]
    assert "has changed since" in app.window.tab.view.warning.text
