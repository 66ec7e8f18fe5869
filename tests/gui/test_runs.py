"""Kept runs, the tree of datasets, lists of names, and room for results."""

import re

import pytest
from PySide6.QtWidgets import QInputDialog

from immanqt.gui.dialogs.side_by_side import SideBySideDialog
from immanqt.gui.panels.dataset_list import short_name


def select(view, *rows):
    view.table.clearSelection()
    for row in rows:
        flags = view.table.selectionModel().SelectionFlag
        view.table.selectionModel().select(
            view.table.model().index(row, 0), flags.Select | flags.Rows
        )


def test_runs_are_kept_reopened_and_compared(app):
    tab = app.example("wine")
    first = tab.result
    tab.bins.setCurrentText("q5")
    app.run()
    assert [tab.runs.runs.itemText(at)[:7] for at in range(2)] == ["1. wine", "2. wine"]
    tab.runs.runs.activated.emit(0)
    app.settle()
    assert tab.result is first and len(app.shown("feature")) == 13
    tab.runs.compare.click()
    app.settle()
    assert app.dialog(SideBySideDialog).ranks.model().rowCount() == 13


def test_keep_takes_the_selected_rows_into_a_child_that_can_be_renamed(app):
    tab = app.example("wine")
    names = app.shown("feature")
    select(tab.view, 0, 4)
    tab.view.keep.click()
    app.settle()
    kept, items = app.state.datasets[1], app.window.datasets.list.items
    assert set(kept.names_of(kept.features)) == {names[0], names[4]}
    assert items[1].parent() is items[0]
    app.window.datasets.list.setCurrentItem(items[0])
    app.window.datasets.rename_action.trigger()
    app.dialog(QInputDialog).setTextValue("vino")
    app.dialog(QInputDialog).accept()
    app.settle()
    items = app.window.datasets.list.items
    assert (items[0].text(0), items[1].parent()) == ("vino", items[0])


def test_long_names_stay_apart():
    names = [f"descriptors_of_the_second_campaign_{part}_final" for part in ("dragon", "padel")]
    assert [short_name(name, "", names)[-12:] for name in names] == ["dragon_final", "_padel_final"]
    assert max(len(short_name(name, "", names)) for name in names) < 22


def test_a_pasted_list_is_marked_in_table_and_chart(app):
    view = app.example("wine").view
    names = app.shown("feature")
    view.search.setText(f"{names[0]}\n{names[1]}\n{names[9]}")
    app.settle()
    assert "in the top 3: 2" in view.listing.remark.text()
    assert view.overview.pane.chart.marked == {0, 1, 9}
    view.listing.only.click()
    assert app.shown("feature") == [names[0], names[1], names[9]]


def test_a_chart_fills_the_window_and_gives_it_back(app):
    box = app.example("wine").view.overview
    before = box.width()
    box.enlarge.click()
    app.settle()
    assert box.width() > 0.95 * app.window.width()
    box.enlarge.click()
    app.settle()
    assert box.width() == pytest.approx(before, abs=10)


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_project_s_report_has_every_run_and_no_internal_name(app, language):
    app.window.menus.languages[language].trigger()
    app.settle()
    app.example("solubility")
    for job in ("select", "validate", "model", "compare", "discretize", "reduct"):
        app.tab(job)
        app.run()
    path = app.save_as("all.html")
    app.window.exports.whole.trigger()
    app.settle()
    page = path.read_text(encoding="utf-8")
    assert page.count("<img") >= 7
    words = re.sub(r"<(style|code|pre).*?</\1>|<[^>]*>", " ", page, flags=re.DOTALL)
    (data,) = app.state.datasets
    own = set(re.findall(r"\w+", " ".join([*data.names, *data.row_names()])))
    assert not set(re.findall(r"\b[a-z0-9]+_[a-z_0-9]+\b", words)) - own
    assert language == "en" or not re.findall(r"(?<=\s)\d+,\d+(?=\s)", words)
