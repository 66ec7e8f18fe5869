"""A widget that shows a chart. The chart is built and drawn in another thread."""

import html
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from immanqt.charts.chart import Chart
from immanqt.charts.picking import Hit, Picture
from immanqt.charts.render import render
from immanqt.charts.theme import Theme
from immanqt.charts.view import View
from immanqt.core.messages import Message, _
from immanqt.core.task import Task
from immanqt.gui.shared.worker import Worker
from immanqt.gui.widgets.theme import chart_theme

_ZOOM = 1.3
_WHEEL_ROWS = 3
_KEY_PIXELS = 40
_ZOOM_KEYS: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
_PAGE_KEYS: dict[int, int] = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_REDRAW_ON = {
    QEvent.Type.Show,
    QEvent.Type.Resize,
    QEvent.Type.PaletteChange,
    QEvent.Type.DevicePixelRatioChange,
}


@dataclass(eq=False)
class _Source:
    """A chart to show. It is built once, by the first drawing."""

    make: Callable[[], Chart]
    chart: Chart | None = None


@dataclass(frozen=True)
class _Request:
    source: _Source
    width: int
    height: int
    ratio: float
    theme: Theme
    selected: int | None
    view: View | None

    def draw(self, _task: Task) -> Picture:
        chart = self.source.chart = self.source.chart or self.source.make()
        size = self.width, self.height, self.ratio
        return render(chart, *size, self.theme, self.selected, self.view)


class ChartPane(QWidget):
    """Hover names a mark and a click picks it. The wheel zooms, and a drag pans."""

    picked = Signal(int)
    failed = Signal(object)
    drawn = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._source: _Source | None = None
        self._selected: int | None = None
        self._view: View | None = None
        self._worker = Worker(self, self.failed.emit)
        self._shown: _Request | None = None
        self._picture: Picture | None = None
        self._image = QImage()
        self._grip: QPointF | None = None
        self._dragging = False
        self._stopped = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 150)
        self.setAccessibleName(_("Chart"))
        self.setAccessibleDescription(_("Zoom with + and -, move with the arrows, Home resets."))

    @property
    def chart(self) -> Chart | None:
        """The chart on show."""
        return self._shown.source.chart if self._shown else None

    @property
    def picture(self) -> Picture | None:
        """The picture on show, unless another chart is about to replace it."""
        return self._picture if self._shown and self._shown.source is self._source else None

    @property
    def busy(self) -> bool:
        return not self._worker.idle

    def show_chart(self, make: Callable[[], Chart] | None) -> None:
        """Show what `make` returns, or nothing. It is called once, in another thread."""
        self._source = None if make is None else _Source(make)
        self._view = None
        if make is None:
            self._shown, self._picture, self._image = None, None, QImage()
            self.update()
        self._refresh()

    def select(self, key: int | None) -> None:
        """Highlight the mark with this key, and bring it into view."""
        self._selected = key
        if picture := self.picture:
            in_view = key is None or picture.position(key) is not None
            self._view = picture.view if in_view else None
        self._refresh()

    def shutdown(self) -> None:
        """Wait for the drawing under way, and start no other."""
        self._stopped = True
        self._worker.shutdown()

    def _theme(self) -> Theme:
        return replace(chart_theme(self.palette()), background=self.palette().base().color().name())

    def _refresh(self) -> None:
        """Start drawing the present state. Changes during a drawing wait, and merge."""
        if self._source is None or self._stopped or self.busy or not self.isVisible():
            return
        size = self.width(), self.height(), self.devicePixelRatioF()
        request = _Request(self._source, *size, self._theme(), self._selected, self._view)
        if request != self._shown:
            done = partial(self._collect, request)
            self._worker.start(Message("Working"), request.draw, done, failed=done)

    def _collect(self, request: _Request, outcome: Picture | Exception) -> None:
        if request.source is not self._source:
            self._refresh()
        elif isinstance(outcome, Picture):
            self._display(request, outcome)
            self._refresh()
            self.drawn.emit()
        else:
            self.show_chart(None)
            self.failed.emit(outcome)

    def _display(self, request: _Request, picture: Picture) -> None:
        rows, columns = picture.pixels.shape[:2]
        self._image = QImage(picture.pixels.data, columns, rows, QImage.Format.Format_RGBA8888)
        self._image.setDevicePixelRatio(picture.ratio)
        self._shown, self._picture = request, picture  # which keeps the image's pixels alive
        self.update()

    def _move(self, change: Callable[[Picture, View], View | None]) -> None:
        if picture := self.picture:
            self._view = change(picture, self._view or picture.view)
            self._refresh()

    def _hit(self, point: QPoint | QPointF) -> Hit | None:
        return self.picture.hit(point.x(), point.y()) if self.picture else None

    def sizeHint(self) -> QSize:
        return QSize(480, 400)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            hit = self._hit(event.pos())
            name = html.escape(hit.name) if hit else ""
            tip = name and f"<p style='white-space:pre'>{name}</p>"
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        if event.type() in _REDRAW_ON:
            self._refresh()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            painter.drawImage(0, 0, self._image)
            if self.hasFocus():
                painter.setPen(self.palette().highlight().color())
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._grip, self._dragging = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            return
        step = event.position() - self._grip
        if self._dragging or step.manhattanLength() >= QApplication.startDragDistance():
            self._grip, self._dragging = event.position(), True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self._move(lambda picture, view: picture.pan(view, step.x(), step.y()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._grip is not None and not self._dragging
        self._grip = None
        self.unsetCursor()
        if clicked and (hit := self._hit(event.position())) and hit.key is not None:
            self.picked.emit(hit.key)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._move(lambda picture, view: View())

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches, at = event.angleDelta().y() / 120, (event.position().x(), event.position().y())
        if self.picture and self.picture.scrolls:
            self._move(lambda picture, view: picture.scroll(view, -_WHEEL_ROWS * notches))
        else:
            self._move(lambda picture, view: picture.zoom(view, _ZOOM**notches, at))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _ZOOM_KEYS:
            self._move(lambda picture, view: picture.zoom(view, _ZOOM ** _ZOOM_KEYS[key]))
        elif key in _ARROWS:
            right, down = (_KEY_PIXELS * step for step in _ARROWS[key])
            self._move(lambda picture, view: picture.pan(view, right, down))
        elif key in _PAGE_KEYS:
            self._move(lambda p, view: p.scroll(view, _PAGE_KEYS[key] * len(p.rows or ())))
        elif key == Qt.Key.Key_Home:
            self._move(lambda picture, view: View())
        else:
            super().keyPressEvent(event)
