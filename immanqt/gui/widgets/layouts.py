"""Rows, columns and forms."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

Item = QWidget | QLayout | None  # None stretches


def row(*items: Item, margin: int = 0, grow: QWidget | QLayout | None = None) -> QBoxLayout:
    return _box(QHBoxLayout(), items, margin, grow)


def column(*items: Item, margin: int = 0, grow: QWidget | QLayout | None = None) -> QBoxLayout:
    return _box(QVBoxLayout(), items, margin, grow)


def _box(box: QBoxLayout, items: Iterable[Item], margin: int, grow: Item) -> QBoxLayout:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(6)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, int(item is grow))
        else:
            box.addWidget(item, int(item is grow))
    return box


def fields(*rows: tuple[str, QWidget] | QWidget) -> QFormLayout:
    """Labelled controls. A label goes above its control where they do not fit side by side."""
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setSpacing(6)
    form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for item in rows:
        if isinstance(item, tuple):
            form.addRow(*item)
        else:
            form.addRow(item)
    return form


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def splitter(
    way: Qt.Orientation, first: QWidget, second: QWidget, sizes: tuple[int, int]
) -> QSplitter:
    both = QSplitter(way)
    both.setHandleWidth(8)
    both.setChildrenCollapsible(False)
    both.addWidget(first)
    both.addWidget(second)
    both.setSizes(list(sizes))
    return both


def scrolled(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(content := holder(layout))
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area
