def test_families_are_compared_and_reported(app):
    app.example("solubility")
    tab = app.tab("compare")
    tab.rules.setPlainText("Chi = Chi*\n\nFragments = fr_*")
    tab.picker.bins.setEditText("n")
    profiles = app.run().profiles
    assert app.shown("dataset") == ["Chi", "Fragments", "other"]
    tab.best.setValue(5)
    app.settle()
    assert app.shown("features") == ["5"] * 3
    assert tab.result.profiles is profiles
    assert len(tab.view.overview.pane.chart.series) == 3
    assert not app.window.exports.reduced.isEnabled()
    report = app.save_as("report.html")
    app.window.exports.report.trigger()
    app.settle()
    assert "--by SE@n --best 5" in report.read_text()


def test_every_chart_of_a_ranking_can_be_chosen(app):
    view = app.example("solubility").view
    view.table.selectRow(0)
    kinds = set()
    for box in (view.overview, view.detail):
        for index in range(box.kind.count()):
            box.kind.setCurrentIndex(index)
            box.kind.activated.emit(index)
            app.settle()
            kinds.add(type(box.pane.chart).__name__)
    assert kinds == {
        "Bars",
        "Curves",
        "Heatmap",
        "Histogram",
        "Scatter",
        "Boxes",
        "Points",
        "Expression",
    }
