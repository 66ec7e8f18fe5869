import json


def test_own_cuts_are_shown_saved_and_undone(app):
    app.example("iris")
    tab = app.tab("discretize")
    app.run()
    tab.view.table.selectRow(2)
    assert tab.cuts.text() == "2.45; 4.75"
    tab.cuts.setText("3")
    tab.apply.click()
    app.settle()
    assert app.shown("cuts")[2] == "3"
    assert tab.view.detail.pane.chart.cuts == (3,)
    assert tab.view.row_table.table.columns[1].tolist() == [50, 0]
    saved = app.save_as("cuts.json")
    tab.save.click()
    app.settle()
    assert list(json.loads(saved.read_text())["features"].values())[2]["cuts"] == [3]
    tab.reset.click()
    app.settle()
    assert app.shown("cuts")[2] == "2.45; 4.75"
    tab.saved.path.setText(str(saved))
    app.run()
    assert app.shown("cuts")[2] == "3"
