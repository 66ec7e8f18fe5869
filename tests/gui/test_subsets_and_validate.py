from dataclasses import replace

import numpy as np
import pandas as pd
from PySide6.QtCore import Qt


def choose(box, value):
    box.setCurrentIndex(box.findData(value))


def keep(app):
    app.window.tab.view.keep.click()
    app.settle()
    return app.state.ticked[0]


def test_a_result_goes_from_tab_to_tab(app):
    rank = app.example("breast-cancer")
    rank.measures.boxes["SE"].click()
    rank.ranking.criterion.setCurrentText("SE@10")
    rank.output.best.setValue(25)
    app.run()
    assert len(keep(app).features) == 25

    subsets = app.tab("select")
    choose(subsets.picker.method, "uncorrelated")
    dropped = len(app.run().dropped)
    assert subsets.view.tables.tabText(1) == "Dropped"
    assert len(keep(app).features) == 25 - dropped < 25

    validate = app.tab("validate")
    choose(validate.picker.method, "mrmr")
    validate.folds.setValue(2)
    result = app.run()
    assert "repeated inside each fold: 2" in str(result.notices[-1])
    validate.use.click()
    app.settle()
    assert app.window.tab is subsets
    assert app.shown("feature") == result.features
    assert subsets.stale.text == ""


def test_the_suggested_number_goes_to_the_ranking(app):
    app.example("wine")
    app.window.data.split.trigger()
    app.qtbot.waitUntil(app.dialog().ok.isEnabled)
    app.dialog().accept()
    validate = app.tab("validate")
    choose(validate.picker.measure, "SU")
    result = app.run()
    assert "On the test set" in validate.view.headline.text()
    validate.use.click()
    app.settle()
    assert app.shown("feature") == result.features
    assert app.window.tab.ranking.criterion.currentText() == "SU@10"


def test_after_a_split_the_training_set_is_ticked_and_the_test_set_linked(app):
    app.example("wine")
    app.window.data.split.trigger()
    app.qtbot.waitUntil(app.dialog().ok.isEnabled)
    app.dialog().accept()
    assert [data.name for data in app.run().datasets] == ["wine (train)"]
    keep(app)
    assert app.tab("validate").test.currentText() == "wine (test)"
    app.example("iris")
    assert app.state.test is None


def test_validate_starts_from_the_last_run_and_its_suggestion_changes_only_the_number(app):
    rank = app.example("wine")
    rank.measures.boxes["SE"].click()
    rank.bins.setEditText("5; q4")
    rank.ranking.several.click()
    before = app.run().settings
    validate = app.tab("validate")
    assert validate.picker.measure.currentText().startswith("Multicriteria: EV,IG@5,IG@q4")
    validate.folds.setValue(2)
    result = app.run()
    validate.use.click()
    app.settle()
    assert rank.result.settings == replace(before, best=result.suggested)
    assert app.shown("feature") == result.features
    assert validate.stale.text == ""
    choose(app.tab("select").picker.method, "jmi")
    app.run()
    assert validate.picker.method.currentData() == "jmi"


def test_noise_is_greyed_and_offers_no_number(app):
    x = np.random.default_rng(0).normal(size=(40, 30))
    table = pd.DataFrame(x).add_prefix("f").assign(label=list("ab") * 20)
    app.open(app.file(table.to_csv(index=False)))
    app.run()
    first = app.window.tab.view.table.model().index(0, 1)
    assert first.data(Qt.ItemDataRole.ForegroundRole) == app.window.palette().placeholderText()
    validate = app.tab("validate")
    app.run()
    assert "Nothing beats chance" in validate.view.warning.text
    assert not validate.use.isEnabled()
