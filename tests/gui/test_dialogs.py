from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit


def test_export_proposes_a_name_with_its_extension(app):
    app.example("wine")
    proposed = []

    def look():
        dialog = app.dialog(QFileDialog)
        proposed.append(dialog.findChild(QLineEdit, "fileNameEdit").text())
        formats = dialog.findChild(QComboBox, "fileTypeCombo")
        app.qtbot.keyClick(formats, Qt.Key.Key_Down)
        proposed.append(dialog.findChild(QLineEdit, "fileNameEdit").text())
        dialog.reject()

    QTimer.singleShot(0, look)
    app.window.exports.table.trigger()
    assert proposed == ["wine - Rank.xlsx", "wine - Rank.csv"]


def test_a_problem_does_not_push_the_buttons_over_the_preview(app):
    app.example("wine")
    app.window.data.leave_out.trigger()
    dialog = app.dialog()
    app.qtbot.waitUntil(lambda: bool(dialog.problem.text))
    app.settle()
    assert dialog.outcome.geometry().bottom() < dialog.ok.parentWidget().y()


def test_multicriteria_can_start_from_none(app):
    app.example("wine").ranking.configure.click()
    dialog = app.dialog()
    dialog.clear.click()
    assert dialog.weights() == {}
    assert "at least two" in dialog.remark.text()
