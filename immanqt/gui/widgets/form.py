"""Binds controls to the fields of a settings class."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDoubleSpinBox, QLineEdit, QSpinBox

W = TypeVar("W", bound=QAbstractButton | QComboBox | QDoubleSpinBox | QLineEdit | QSpinBox)
Values = Mapping[str, Any]


class Form(QObject):
    """`changed` is emitted for the user's edits, but not during `show`."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._readers: list[Callable[[], Values]] = []
        self._writers: list[Callable[[Values], object]] = []

    def values(self) -> dict[str, Any]:
        return {name: value for read in self._readers for name, value in read().items()}

    def show(self, values: Values) -> None:
        blocked = self.blockSignals(True)
        for write in self._writers:
            write(values)
        self.blockSignals(blocked)

    def add(self, read: Callable[[], Values], write: Callable[[Values], object]) -> None:
        """Fields that several controls decide together. Pass each of those to `watch`."""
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

    return (
        number,
        lambda v: widget.setValue(widget.minimum() if v is None else v),
        widget.valueChanged,
    )
