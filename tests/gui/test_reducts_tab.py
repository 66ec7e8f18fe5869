from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.workspace.commands import change_settings


def choose(box, value):
    box.setCurrentIndex(box.findData(value))


def test_a_reduct_is_found_and_then_edited(app):
    app.example("iris")
    tab = app.tab("reduct")
    assert tab.settings() == ReductSettings()
    tab.bins.setEditText("raw")
    found = app.run().features
    assert app.shown("feature") == found
    assert "proven shortest" in tab.view.headline.text()
    assert tab.view.tables.count() == 5
    assert app.window.exports.reduced.isEnabled()
    tab.view.table.selectRow(0)
    app.settle()
    assert type(tab.view.detail.pane.chart).__name__ == "Histogram"

    choose(tab.method, "picked")
    assert "names of the features" in tab.run_button.toolTip()
    tab.take.click()
    assert tab.settings().feature == tuple(found)
    tab.subset.setPlainText("\t".join(found[:2]))
    assert app.run().features == found[:2]
    assert "does not suffice" in tab.view.headline.text()


def test_controls_follow_the_method_and_hold_every_setting(app):
    app.example("iris")
    tab = app.tab("reduct")
    assert "only to RSReduct" in tab.prune.toolTip()
    assert not any(control.isEnabled() for control in (tab.prune, tab.w, tab.tolerance))
    name = app.state.ticked[0].names[0]
    settings = ReductSettings(
        method="h3", tolerance=0, prune=False, cost=f"{name}=2", cost_formula="nunez", w=1, n=3, p=2
    )
    app.window.controller.do(change_settings("reduct", vars(settings)))
    assert not tab.budget.isEnabled()
    assert app.run().settings == settings
    tab.costs.setPlainText(f"{name}\t-1")
    tab.run()
    app.settle()
    assert "must be a positive number" in app.window.error.text


def test_classes_are_needed(app):
    app.open(app.file("a,b\n1.5,2.5\n3.5,4.25\n5.5,6.75\n"))
    assert "needs classes" in app.tab("reduct").run_button.toolTip()
