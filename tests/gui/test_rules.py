def further(view, title):
    titles = [view.tables.tabText(at) for at in range(view.tables.count())]
    view.tables.setCurrentIndex(titles.index(title))
    return view.tables.currentWidget()


def test_a_lecturer_s_path(app):
    app.example("iris")
    tab = app.tab("discretize")
    tab.compare.click()
    schemes = app.run()
    assert app.shown("scheme") == ["caim", "mdl", "10", "q5"] and not tab.view.keep.isEnabled()

    app.window.jobs["reduct"].all.click()
    tab.view.next["reduct"].click()
    app.settle()
    view = app.window.tab.view
    assert view.result.settings.bins == schemes.entrants[schemes.best]
    assert further(view, "Reducts").model().rowCount() == len(view.result.listing) > 0
    further(view, "Rules").choose(0)
    assert view.row_table.isVisible() and not view.overview.isVisible()
    assert view.row_table.model().rowCount() == view.result.to_json()["rules"][0]["support"]

    view.next["model"].click()
    app.settle()
    model = app.window.tab.result
    assert model.predictor.fit.learner == "rules" and model.score > 0.85
    assert not any(notice.is_warning for notice in model.notices)


def test_the_rules_choose_their_features_unless_told(app):
    app.example("wine")
    tab = app.tab("model")
    tab.learner.setCurrentIndex(tab.learner.findData("rules"))
    app.settle()
    assert app.run().settings.takes_all and tab.picker.bins.isVisible()
    tab.free.click()
    assert app.run().settings.method == "evidence"


def test_methods_side_by_side_are_saved_with_the_project(app):
    app.example("iris")
    app.tab("reduct").compare.click()
    before = app.run().to_frame()
    path = app.save_as("work.immanqt")
    app.window.menus.save.trigger()
    app.settle()
    app.window.menus.new.trigger()
    app.settle()
    app.open(path)
    assert app.window.error.text == ""
    assert app.state.results["reduct"].to_frame().equals(before)
