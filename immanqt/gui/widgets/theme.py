"""The light and the dark palette. By default the system chooses."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from immanqt.charts.theme import DARK, LIGHT, Theme

_Role = QPalette.ColorRole


def use_theme(name: str) -> None:
    """ "light", "dark" or "system"."""
    system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = name == "dark" or (name == "system" and system_dark)
    theme = DARK if dark else LIGHT
    window, face, stripe = (
        ("#2a2d31", "#2f3237", "#24272a") if dark else ("#f3f4f6", "#fafafb", "#f7f8fa")
    )
    palette = QPalette(QColor(face), QColor(window))
    colours = {
        theme.background: (_Role.Base, _Role.ToolTipBase),
        theme.text: (_Role.Text, _Role.WindowText, _Role.ButtonText, _Role.ToolTipText),
        theme.muted: (_Role.PlaceholderText,),
        theme.levels[0]: (_Role.Link, _Role.Accent),
        stripe: (_Role.AlternateBase,),
        "#2f6fa8": (_Role.Highlight,),
    }
    for colour, roles in colours.items():
        for role in roles:
            palette.setColor(role, QColor(colour))
    palette.setColor(_Role.HighlightedText, QColor("white"))
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText):
        palette.setColor(
            QPalette.ColorGroup.Disabled, role, QColor("#7d838b" if dark else "#9aa0a8")
        )
    QApplication.setPalette(palette)


def chart_theme(palette: QPalette) -> Theme:
    return DARK if palette.base().color().lightness() < 128 else LIGHT
