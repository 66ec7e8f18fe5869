from immanqt.workspace.commands import tick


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
    app.window.controller.do(tick(app.state.ticked[:1]))
    validate = app.tab("validate")
    choose(validate.picker.measure, "SU")
    validate.test.setCurrentText("wine (test)")
    result = app.run()
    assert "On the test set" in validate.view.headline.text()
    validate.use.click()
    app.settle()
    assert app.shown("feature") == result.features
    assert app.window.tab.ranking.criterion.currentText() == "SU@10"
