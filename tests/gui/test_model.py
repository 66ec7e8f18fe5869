"""From a file to a model and its predictions, by the obvious clicks."""

import pandas as pd
from openpyxl import load_workbook
from PySide6.QtCore import QItemSelectionModel

from immanqt.gui.dialogs.applying import ApplyDialog
from immanqt.gui.dialogs.predictions import PredictionsDialog
from immanqt.gui.tabs.data.steps import SplitDialog
from immanqt.gui.widgets import file_dialogs
from tests.analysis.test_model import molecules


def opened(app, frame):
    app.open(app.file(frame.to_csv(index=False)))


def test_split_model_predict_save_and_open_again(app):
    opened(app, molecules(rows=120).assign(Set=["train", "train", "test"] * 40))
    app.window.data.split.trigger()
    dialog = app.dialog(SplitDialog)
    app.qtbot.waitUntil(dialog.ok.isEnabled)
    dialog.accept()
    tab = app.tab("model")
    tab.count.setValue(3)
    result = app.run()
    assert sorted(result.features) == ["MW", "d0", "ring"]
    assert "On the test set" in tab.view.headline.text()
    assert "scrambled (100 runs)" in tab.view.headline.text()
    tab.view.overview.pane.picked.emit(85)
    assert (tab.view.row, app.shown("set")[85]) == (85, "Test set")

    new = app.file(molecules(1, 5).drop(columns="pIC50").to_csv(index=False), "new.csv")
    app.monkeypatch.setattr(file_dialogs, "files_to_open", lambda *_: [new])
    tab.predict.click()
    app.dialog(ApplyDialog).browse.click()
    app.settle()
    app.dialog(ApplyDialog).accept()
    app.settle()
    assert app.shown("id")[-5:] == [f"m1-{at}" for at in range(5)]
    book = app.save_as("model.xlsx")
    app.window.exports.table.trigger()
    app.settle()
    assert load_workbook(book)["New rows"].max_row == 6

    saved = app.save_as("m.immodel")
    tab.save.click()
    app.settle()
    app.open(saved)
    app.monkeypatch.setattr(file_dialogs, "files_to_open", lambda *_: [new])
    dialog = app.dialog(PredictionsDialog)
    dialog.browse.click()
    app.settle()
    out = app.save_as("out.csv")
    dialog.export.click()
    app.settle()
    assert (
        pd.read_csv(out).predicted.tolist() == tab.result.table.columns["predicted"][-5:].tolist()
    )


def test_one_click_builds_the_validated_model(app):
    opened(app, molecules())
    tab = app.tab("validate")
    suggested = app.run().features
    tab.view.next["model"].click()
    app.settle()
    assert app.window.tab.result.job == "model"
    assert app.window.tab.result.features == suggested
    assert app.window.tab.stale.text == ""


def test_features_from_selected_rows_or_a_pasted_list(app):
    opened(app, molecules())
    rank = app.tab("rank")
    names, flags = app.run().features, QItemSelectionModel.SelectionFlag
    for row in (0, 5):
        rank.view.table.selectionModel().select(
            rank.view.table.table.index(row, 0), flags.Select | flags.Rows
        )
    rank.view.next["model"].click()
    app.settle()
    tab = app.window.tab
    assert tab.result.features == [names[0], names[5]] == tab.names.toPlainText().split()
    tab.names.setPlainText("d3\tMW\n\nd0, d7")
    assert app.run().features == ["d3", "MW", "d0", "d7"]
    tab.names.clear()
    assert not app.run().settings.feature
