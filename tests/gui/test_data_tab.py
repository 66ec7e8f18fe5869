import pytest
from PySide6.QtCore import Qt

import immanqt
from immanqt.gui.widgets import file_dialogs
from immanqt.workspace.commands import tick

TABLE = "name,a1,a2,b,class\np,1,1,5,u\nq,10,,6,u\nr,100,3,5,v\ns,1000,5,6,w\n"


@pytest.fixture
def tab(app):
    app.open(app.file(TABLE))
    app.window.tabs.setCurrentWidget(app.window.data)
    app.settle()
    return app.window.data


def confirm(app, dialog):
    app.qtbot.waitUntil(dialog.ok.isEnabled)
    outcome = dialog.outcome.toPlainText()
    dialog.ok.click()
    app.settle()
    return outcome


def test_browsing_and_changing_many_roles(app, tab):
    assert [tab.model.index(1, column).data() for column in range(3)] == ["q", "10", ""]
    tab.columns.selectRow(3)
    app.settle()
    assert tab.chart.pane.chart.x_label == "b"
    tab.search.setText("a")
    tab.search.setText("a2")
    assert tab.columns.table.rows.tolist() == [2]
    tab.search.setText("a")
    tab.columns.selectAll()
    tab.roles.actions()[-2].trigger()
    app.settle()
    (data,) = app.state.datasets
    assert data.names_of(data.features) == ["b"]


def test_missing_values_are_counted_first_and_the_result_can_be_saved(app, tab):
    tab.missing.trigger()
    assert "Missing cells filled: 1." in confirm(app, app.dialog())
    assert [data.name for data in app.state.datasets] == ["table", "table (treated)"]
    saved = app.save_as("filled.csv")
    tab.save.trigger()
    app.settle()
    assert immanqt.load(saved).values[2].tolist() == [1, 3, 3, 5]


def test_leaving_out_and_logarithm(app, tab):
    tab.cells.selectRow(0)
    tab.leave_out.trigger()
    app.dialog().names.item(2).setCheckState(Qt.CheckState.Checked)
    confirm(app, app.dialog())
    tab.columns.selectRow(1)
    tab.log.trigger()
    confirm(app, app.dialog())
    assert app.state.ticked[0].values[1].tolist() == [1, 2]


def test_split_and_join(app, tab):
    assert not tab.join.isEnabled()
    tab.split.trigger()
    confirm(app, app.dialog())
    assert [data.rows for data in (*app.state.ticked, app.state.test)] == [3, 1]
    app.window.controller.do(tick(app.state.datasets[1:]))
    tab.join.trigger()
    confirm(app, app.dialog())
    assert [data.rows for data in app.state.ticked] == [4]


def test_an_ambiguous_file_is_asked_about(app, qtbot):
    app.open(app.file("a;b\n1,234;5\n2,345;6\n3,456;7\n"))
    dialog = app.dialog()
    qtbot.waitUntil(lambda: "1,234" in dialog.problem.text and dialog.cells.table.rowCount() == 3)
    assert not dialog.ok.isEnabled()
    dialog.decimal.setCurrentIndex(dialog.decimal.findData(","))
    confirm(app, dialog)
    assert app.state.ticked[0].values[0].tolist() == [1.234, 2.345, 3.456]
    app.window.opener.reopen(next(iter(app.window.controller.recent())))
    app.settle()
    assert len(app.state.datasets) == 2


def test_genes_in_rows_with_classes_from_a_second_file(app, monkeypatch):
    genes = app.file("probe,symbol,s1,s2,s3,s4\np1,TP53,1,9,1,9\np2,MYC,1,1,9,9\n")
    monkeypatch.setattr(file_dialogs, "files_to_open", lambda *_: [genes])
    app.window.menus.import_.trigger()
    dialog = app.dialog()
    dialog.in_rows.click()
    dialog.labels.setText(str(app.file("id,outcome\ns3,b\ns1,a\ns2,a\ns4,b\n", "labels.csv")))
    assert "Target: outcome" in confirm(app, dialog)
    app.run()
    assert app.shown("description") == ["MYC", "TP53"]
