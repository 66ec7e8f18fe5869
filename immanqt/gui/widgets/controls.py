"""The plain controls that every panel uses."""

import html
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from operator import or_

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon, QPalette
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QToolButton,
    QWidget,
)

from immanqt.core.messages import _
from immanqt.gui.widgets.icons import icon

_WIDEST_CHOICE = 420  # pixels


def label(text: str = "", *, muted: bool = False, bold: bool = False, wrap: bool = True) -> QLabel:
    """Plain text, never markup."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(wrap)
    if muted:
        widget.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    if bold:
        font = widget.font()
        font.setBold(True)
        widget.setFont(font)
    return widget


def button(text: str, clicked: Callable[[], object], icon_name: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setAutoDefault(True)  # so that Enter presses it, as Space does
    if icon_name:
        widget.setIcon(icon(icon_name))
    widget.clicked.connect(lambda: clicked())
    return widget


def tool(icon_name: str, tip: str) -> QToolButton:
    """A small button with an icon alone."""
    widget = QToolButton()
    widget.setIcon(icon(icon_name))
    widget.setAutoRaise(True)
    widget.setToolTip(tooltip(tip))
    widget.setAccessibleName(tip)
    return widget


def choice(items: Mapping[str, str], tip: str = "") -> QComboBox:
    """A list of values, each shown as its text."""
    box = narrow_combo(tip)
    for value, text in items.items():
        box.addItem(text, value)
    return box


def suggestions(items: Iterable[str], tip: str = "", placeholder: str = "") -> QComboBox:
    """A text field with a list of examples."""
    box = narrow_combo(tip)
    box.setLineEdit(line(placeholder))
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    box.setCompleter(None)  # type: ignore[arg-type]
    box.addItems(list(items))
    return box


def narrow_combo(tip: str = "") -> QComboBox:
    """A combo box that never measures its items, of which there may be thousands."""
    box = QComboBox()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(6)
    box.setToolTip(tooltip(tip))
    return box


def line(placeholder: str = "", tip: str = "") -> QLineEdit:
    widget = QLineEdit()
    widget.setPlaceholderText(placeholder)
    widget.setToolTip(tooltip(tip))
    return widget


def search_field() -> QLineEdit:
    field = line(_("Search by name"))
    field.setMaxLength(2**24)  # it takes a pasted list
    field.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    field.setClearButtonEnabled(True)
    return field


def dialog_buttons(dialog: QDialog) -> QDialogButtonBox:
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
    for each in buttons.buttons():
        each.setIcon(QIcon())
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def ask(dialog: QDialog, accepted: Callable[[], object]) -> None:
    """Show a modal dialog without a nested event loop, and delete it afterwards."""
    for box in dialog.findChildren(QComboBox):
        if not box.isEditable():
            texts = map(box.fontMetrics().horizontalAdvance, map(box.itemText, range(box.count())))
            box.setMinimumWidth(min(max(texts, default=0), _WIDEST_CHOICE) + 40)
    dialog.accepted.connect(accepted)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def question(
    parent: QWidget,
    text: str,
    details: str,
    answers: Mapping[QMessageBox.StandardButton, Callable[[], object]],
) -> QMessageBox:
    """Ask without a nested event loop. The first answer is the default; Cancel is always there."""
    buttons = reduce(or_, answers, QMessageBox.StandardButton.Cancel)
    box = QMessageBox(QMessageBox.Icon.Question, "immanqt", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(details)
    box.setDefaultButton(next(iter(answers)))

    def answered() -> None:
        box.deleteLater()
        if then := answers.get(box.standardButton(box.clickedButton())):
            then()

    box.finished.connect(answered)
    box.open()
    return box


def tooltip(text: str) -> str:
    """Text as a tooltip that wraps and shows `<b>` as typed."""
    return text and "<p>" + html.escape(text).replace("\n", "<br>") + "</p>"


def menu_text(text: str) -> str:
    """Text in which `&` is no shortcut."""
    return text.replace("&", "&&")


def allow(control: QWidget | QAction, reason_not: str) -> None:
    """Enable a control, or disable it and say why in its tooltip."""
    if control.property("usual_tip") is None:
        control.setProperty("usual_tip", control.toolTip())
    control.setEnabled(not reason_not)
    control.setToolTip(tooltip(reason_not) or control.property("usual_tip"))
