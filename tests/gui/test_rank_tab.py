import pandas as pd
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication

import immanqt
from immanqt.gui.dialogs.chart_export import ChartDialog

GAPS = "Beta,alpha,empty,=x,class\n1,1,,1,u\n2,1,,2,u\n3,1,,1,v\n4,2,,2,v\n"


def test_all_of_immans_measures_give_the_apis_numbers(app):
    tab = app.example("wine")
    for box in tab.measures.boxes.values():
        box.setChecked(not box.text().endswith(("(CORR)", "(SPEARMAN)")))  # wine has three classes
    tab.bins.setEditText("10; q5")
    assert "Run again" in tab.stale.text
    result = app.run()
    expected = immanqt.rank(
        immanqt.example("wine"), measures=tab.measures.ticked(), bins="10;q5", levels=True
    )
    pd.testing.assert_frame_equal(result.to_frame()[list(expected.to_frame())], expected.to_frame())
    assert tab.stale.text == ""


def test_ranking_and_output_re_sort_without_recomputing(app):
    tab = app.example("wine")
    scores = tab.result.parts[0].scores
    tab.ranking.criterion.setCurrentText("GR@10")
    tab.output.best.setValue(3)
    app.settle()
    wine = immanqt.example("wine")
    assert app.shown("feature") == immanqt.rank(wine, by="GR", best=3).features
    tab.output.cutoff.setText("0,3")
    app.settle()
    assert app.shown("feature") == immanqt.rank(wine, by="GR", cutoff=0.3).features
    assert tab.view.overview.pane.chart.lines[0].value == 0.3
    tab.output.by_level.click()
    app.settle()
    assert set(app.shown("level")) == {"high"}
    tab.output.all.click()
    app.settle()
    assert len(app.shown("level")) == 13
    assert tab.result.parts[0].scores is scores


def test_bad_settings_get_a_sentence_and_keep_the_result(app):
    tab = app.example("iris")
    tab.output.cutoff.setText("much")
    app.settle()
    assert "not a number" in tab.stale.text
    tab.bins.setEditText("zero")
    app.window.run()
    app.settle()
    assert "not a binning scheme" in app.window.error.text
    assert len(app.shown("feature")) == 4


def test_the_multicriteria_dialog(app):
    tab = app.example("wine")
    for key in ("SE", "sSE"):
        tab.measures.boxes[key].click()
    app.run()
    tab.ranking.configure.click()
    dialog = app.dialog()
    assert "more weight: SE@10, sSE@10." in dialog.remark.text()
    for criterion, (box, weight) in dialog.rows.items():
        box.setChecked(criterion.measure.key in ("IG", "SE"))
        weight.setValue(3 if criterion.measure.key == "SE" else 1)
    dialog.rule.setCurrentIndex(dialog.rule.findData("mean"))
    dialog.accept()
    app.settle()
    assert (
        app.shown("feature")
        == immanqt.rank(immanqt.example("wine"), by="IG,SE:3", combine="mean").features
    )


def test_sorting_searching_and_copying(app):
    app.open(app.file(GAPS))
    app.run()
    view = app.window.tab.view
    for order, names in (
        (Qt.SortOrder.AscendingOrder, ["=x", "alpha", "Beta", "empty"]),
        (Qt.SortOrder.DescendingOrder, ["Beta", "alpha", "=x", "empty"]),
    ):
        for column in (1, 2):
            view.table.sortByColumn(column, order)
            assert app.shown("feature") == names
    view.search.setText("BET")
    assert app.shown("feature") == ["Beta"]
    view.search.setText("=")
    view.table.selectAll()
    view.table.copy()
    app.settle()
    header, row = QGuiApplication.clipboard().text().splitlines()
    assert header.startswith("rank\tfeature\tEV\tIG@10")
    assert row.startswith("3\t'=x\t0")


def test_rows_and_marks_select_each_other(app, qtbot):
    view = app.example("wine").view
    view.table.selectRow(1)
    app.settle()
    assert view.detail.pane.chart.x_label == app.shown("feature")[1]
    x, y = view.overview.pane.picture.position(2)
    qtbot.mouseClick(view.overview.pane, Qt.MouseButton.LeftButton, pos=QPoint(round(x), round(y)))
    assert view.table.selected_rows().tolist() == [2]


def test_exports(app):
    tab = app.example("wine")
    tab.output.best.setValue(4)
    app.settle()
    exports = app.window.exports
    table = app.save_as("ranking.csv")
    exports.table.trigger()
    reduced = app.save_as("reduced.xlsx")
    exports.reduced.trigger()
    chart = app.save_as("chart.svg")
    exports.chart.trigger()
    app.dialog(ChartDialog).accept()
    app.settle()
    best = app.shown("feature")
    assert pd.read_csv(table)["feature"].tolist() == best
    assert immanqt.load(reduced).names == (*best, "class")
    assert b"<svg" in chart.read_bytes()
    exports.keep.trigger()
    app.settle()
    assert app.state.ticked[0].names == (*best, "class")


def test_an_input_is_never_overwritten(app):
    source = app.file(GAPS)
    app.open(source)
    app.run()
    app.save_as(source.name)
    app.window.exports.table.trigger()
    app.settle()
    assert "input file" in app.window.error.text
    assert source.read_text() == GAPS


def test_the_chance_line_follows_without_disturbing_the_table(app, qtbot):
    tab = app.example("wine")
    first = tab.result
    tab.measures.boxes["EV"].click()
    app.window.run()
    qtbot.waitUntil(lambda: tab.result is not first)
    tab.view.table.selectRow(3)
    app.settle()
    assert tab.view.table.selected_rows().tolist() == [3]
    assert "beat the chance line" in tab.view.headline.text()
    assert (
        tab.view.overview.pane.chart.lines[0].value
        == immanqt.rank(immanqt.example("wine"), measures="IG", chance=True).chance
    )
    tab.measures.p_values.click()
    app.run()
    assert app.shown("p")[0] == "0.0001"
