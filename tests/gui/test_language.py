import gettext
import re

import pandas as pd
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QDialogButtonBox, QGroupBox, QLabel

from immanqt.charts.text import numbers
from immanqt.core.messages import use_catalogue
from immanqt.gui.app.language import use_language
from immanqt.gui.app.window import Window
from immanqt.workspace.state import State
from immanqt.workspace.workspace import Workspace


def test_switching_keeps_the_work_and_the_exported_keys(app):
    english = app.example("solubility").result.to_frame()
    app.window.menus.languages["es"].trigger()
    app.settle()
    assert app.window.tabs.tabText(0) == "Datos"
    assert app.shown("level")[0] == "alto"
    assert "bits" in app.window.tab.view.overview.pane.chart.x_label
    assert "Evidencia" in app.window.tab.view.overview.pane.chart.x_label
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert box.buttons()[0].text().endswith("Cancelar")
    assert app.window.minimumSizeHint().width() <= 1366
    path = app.save_as("tabla.csv")
    app.window.exports.table.trigger()
    app.settle()
    assert list(pd.read_csv(path)) == list(english)


def test_spanish_ticks_have_no_comma_for_thousands(app):
    assert numbers([25_000.0]) == ["25,000"]
    use_language("es")
    assert numbers([25_000.0]) == ["25000"]


class Marking(gettext.NullTranslations):
    def gettext(self, message):
        return f"«{message}»"


def test_no_control_bypasses_the_catalogue(app):
    use_catalogue(Marking())
    window = Window(Workspace(State()), app.preferences)
    shown = [
        item.text()
        for kind in (QAbstractButton, QLabel, QAction)
        for item in window.findChildren(kind)
    ]
    shown += [box.title() for box in window.findChildren(QGroupBox)]
    window.dismiss()
    window.deleteLater()
    unmarked = {text for text in shown if re.search("[a-z]{3}", text) and "«" not in text}
    assert unmarked == {"immanqt", "English", "Español"}
