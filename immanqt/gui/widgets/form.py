"""Binds controls to the fields of a settings class."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QSpinBox,
)

from immanqt.core.settings import Settings, fields_of
from immanqt.gui.widgets.controls import choice, tooltip

W = TypeVar("W", bound=QAbstractButton | QComboBox | QDoubleSpinBox | QLineEdit | QSpinBox)
S = TypeVar("S", bound=Settings)
Values = Mapping[str, Any]


_LARGEST = 999_999  # stands in for no limit, since a box is as wide as its largest number


class DecimalBox(QDoubleSpinBox):
    """It shows a point, as all our numbers do, but takes a comma too."""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(text.replace(",", "."), position)


class Form(QObject):
    """Controls for the options of `kind`, which give their ranges, choices and defaults.

    `changed` is emitted for the user's edits, but not during `show`.
    """

    changed = Signal()

    def __init__(self, parent: QObject, kind: type[Settings]) -> None:
        super().__init__(parent)
        self.fields = {field.name: field for field in fields_of(kind)}
        self._readers: list[Callable[[], Values]] = []
        self._writers: list[Callable[[Values], object]] = []
        self._numbers: list[QAbstractSpinBox] = []
        self._last: dict[str, Any] = {}

    def over(self, settings: S) -> S:
        """The settings as the controls now stand: one that does not apply gives its default."""
        shown = self._checked()
        changed = {name: value for name, value in shown.items() if value != getattr(settings, name)}
        return replace(settings, **changed) if changed else settings

    def edits(self) -> dict[str, Any]:
        """The fields that have changed since the last call."""
        before, self._last = self._last, self._checked()
        return {name: value for name, value in self._last.items() if value != before.get(name)}

    def _checked(self) -> dict[str, Any]:
        return {name: self.fields[name].checked(value) for name, value in self.values().items()}

    def commit(self) -> None:
        """Settle each number that is half typed, so that it shows the value that counts."""
        for box in self._numbers:
            box.interpretText()

    def whole(self, name: str, none: str = "", tip: str = "") -> QSpinBox:
        """An unbound box. With `none`, the step under its range stands for no number."""
        box = QSpinBox()
        self._limit(box, name, 1, none, tip)
        return box

    def decimal(
        self, name: str, step: float, digits: int = 2, none: str = "", tip: str = ""
    ) -> QDoubleSpinBox:
        """As `whole`, for a number with so many decimal digits."""
        box = DecimalBox()
        box.setDecimals(digits)
        box.setSingleStep(step)
        self._limit(box, name, 10.0**-digits, none, tip)
        return box

    def _limit(self, box: Any, name: str, unit: float, none: str, tip: str) -> None:
        field = self.fields[name]
        least = max(field.option.least, unit if field.option.least > 0 else -_LARGEST)
        box.setRange(least - box.singleStep() * bool(none), min(field.option.most, _LARGEST))
        box.setSpecialValueText(none)
        box.setValue(box.minimum() if field.default is None else field.default)
        box.setToolTip(tooltip(tip))
        self._numbers.append(box)

    def bind_whole(self, name: str, none: str = "", tip: str = "") -> QSpinBox:
        return self.bind(name, self.whole(name, none, tip))

    def bind_decimal(
        self, name: str, step: float, digits: int = 2, none: str = "", tip: str = ""
    ) -> QDoubleSpinBox:
        return self.bind(name, self.decimal(name, step, digits, none, tip))

    def bind_choice(self, name: str, texts: Mapping[str, str], tip: str = "") -> QComboBox:
        """The option's choices, each with its text or as it is spelt. "" stands for none."""
        field = self.fields[name]
        values = [*[""] * ("" in texts), *field.option.choices]
        box = choice({value: texts.get(value, value) for value in values}, tip)
        box.setCurrentIndex(max(box.findData(field.default), 0))
        return self.bind(name, box)

    def values(self) -> dict[str, Any]:
        return {name: value for read in self._readers for name, value in read().items()}

    def show(self, values: Values) -> None:
        blocked = self.blockSignals(True)
        for write in self._writers:
            write(values)
        self.blockSignals(blocked)

    def add(self, read: Callable[[], Values], write: Callable[[Values], object]) -> None:
        """Fields that several controls decide together. Pass each of those to `watch`.

        `read` always gives all of its fields, with None for the default.
        """
        self._readers.append(read)
        self._writers.append(write)

    def watch(self, widget: W) -> W:
        widget_signal = _parts(widget)[2]
        widget_signal.connect(self.changed)
        return widget

    def bind(self, name: str, widget: W) -> W:
        """One control for one field. A disabled control stands for the field's default."""
        get, put, _ = _parts(widget)
        self.add(lambda: {name: get() if widget.isEnabled() else None}, lambda v: put(v[name]))
        return self.watch(widget)


def _parts(widget: Any) -> tuple[Callable[[], Any], Callable[[Any], object], Any]:
    """A control's getter, setter and signal of change."""
    if isinstance(widget, QAbstractButton):
        return widget.isChecked, widget.setChecked, widget.toggled
    if isinstance(widget, QLineEdit):
        return widget.text, widget.setText, widget.textChanged
    if isinstance(widget, QComboBox):
        if widget.isEditable():
            return widget.currentText, widget.setEditText, widget.currentTextChanged

        def choose(value: Any) -> None:
            if widget.findData(value or "") < 0:
                widget.addItem(str(value), value)
            widget.setCurrentIndex(widget.findData(value or ""))

        return widget.currentData, choose, widget.currentIndexChanged

    def number() -> float | None:
        none = widget.specialValueText() and widget.value() == widget.minimum()
        return None if none else widget.value()

    def set_number(value: float | None) -> None:
        widget.setMaximum(max(widget.maximum(), value or 0))
        widget.setValue(widget.minimum() if value is None else value)

    return number, set_number, widget.valueChanged
