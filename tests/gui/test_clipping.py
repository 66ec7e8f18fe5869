"""Every dialog, in each language, has room for its words."""

import importlib
import pkgutil

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDialog, QLabel, QPlainTextEdit

import immanqt.gui
from immanqt.gui.actions.predicting import open_model
from immanqt.gui.dialogs.crash import CrashDialog
from immanqt.gui.dialogs.preview import PreviewDialog
from immanqt.gui.tabs.data.steps import StepDialog
from immanqt.gui.widgets import file_dialogs
from immanqt.gui.widgets.notices import TextDialog
from immanqt.workspace.commands import tick


def clipped(dialog):
    for widget in dialog.findChildren(QLabel) + dialog.findChildren(QAbstractButton):
        if widget.isVisible() and widget.text():
            wraps = isinstance(widget, QLabel) and widget.wordWrap()
            need = widget.minimumSizeHint() if wraps else widget.sizeHint()
            height = widget.heightForWidth(widget.width()) if wraps else need.height()
            shown = widget.visibleRegion().boundingRect()
            if shown.width() < need.width() or shown.height() < height:
                yield widget.text()
    for box in dialog.findChildren(QComboBox):
        room = box.width() - 24  # less the arrow
        if box.isVisible() and box.fontMetrics().horizontalAdvance(box.currentText()) > room:
            yield box.currentText()
    if isinstance(dialog, StepDialog):
        for text in dialog.findChildren(QPlainTextEdit):
            if text.verticalScrollBar().maximum():
                yield text.toPlainText()


def all_kinds():
    modules = pkgutil.walk_packages(immanqt.gui.__path__, "immanqt.gui.")
    found = (item for each in modules for item in vars(importlib.import_module(each.name)).values())
    kinds = {item for item in found if isinstance(item, type) and issubclass(item, QDialog)}
    return {kind for kind in kinds if kind.__module__.startswith("immanqt")}


def openers(app):
    """Each shows a dialog."""
    window, rows = app.window, (f"{row % 7},{row % 5},{row % 7 * 30 + row}" for row in range(40))
    path = app.file("\n".join(["a,b,activity", *rows]))
    app.open(path)
    app.tab("model")
    immanqt.save_model(app.run(), model := app.folder / "m.immodel")
    yield window.tab.predict.click
    app.tab("select")
    app.run()
    yield window.tab.runs.compare.click
    yield window.exports.chart.trigger
    yield window.exports.apply.trigger
    app.tab("rank").ranking.several.setChecked(True)
    yield app.tab("rank").ranking.configure.click
    yield window.menus.manual.trigger
    yield window.datasets.reread_action.trigger
    yield window.datasets.rename_action.trigger
    yield TextDialog(window, "Title", "Text").open
    for step in window.data.steps:
        if step not in (window.data.join, window.data.save):
            yield step.trigger
    app.monkeypatch.setattr(file_dialogs, "files_to_open", lambda *_: [path])
    yield lambda: open_model(window.controller, window, model)
    app.open(app.file(path.read_text(), "other.csv"))
    window.controller.do(tick(app.state.datasets[:2]))
    app.settle()
    yield window.data.join.trigger


@pytest.mark.parametrize("language", ["en", "es"])
def test_no_dialog_clips_its_text(app, language):
    app.window.menus.languages[language].trigger()
    app.settle()
    seen, faults = {PreviewDialog, StepDialog, CrashDialog}, []
    for show in openers(app):
        show()
        app.qtbot.wait(200)
        app.settle()
        dialog = app.dialog()
        seen.add(type(dialog))
        faults += [(dialog.windowTitle(), text) for text in clipped(dialog)]
        assert dialog.width() <= 1366 and dialog.height() <= 730, dialog.windowTitle()
        dialog.reject()
        app.settle()
    assert faults == []
    assert all_kinds() <= seen
