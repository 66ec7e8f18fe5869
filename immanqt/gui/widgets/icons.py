"""The application's icon, and line icons that take the colour of the text around them."""

from functools import cache
from importlib.resources import files

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from shiboken6 import isValid

_clones: list[QIconEngine] = []


def icon(name: str) -> QIcon:
    """The icon `resources/icons/NAME.svg`. It follows changes of palette by itself."""
    return QIcon(_Engine(_drawing(name)))


def app_icon() -> QIcon:
    """The coloured icon of the application, at the sizes that desktops ask for."""
    engine, result = _Engine(_drawing("immanqt")), QIcon()
    for side in (16, 24, 32, 48, 64, 128, 256):
        result.addPixmap(engine.pixmap(QSize(side, side), QIcon.Mode.Normal, QIcon.State.Off))
    return result


@cache
def _drawing(name: str) -> bytes:
    return (files("immanqt.resources") / "icons" / f"{name}.svg").read_bytes()


class _Engine(QIconEngine):
    """Draws the SVG afresh at each size, in the palette's present colour."""

    def __init__(self, drawing: bytes) -> None:
        super().__init__()
        self._drawing = drawing

    def clone(self) -> QIconEngine:
        # Qt owns the clone, but PySide would free it on return unless something refers to it.
        _clones[:] = [*filter(isValid, _clones), _Engine(self._drawing)]
        return _clones[-1]

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        groups, roles = QPalette.ColorGroup, QPalette.ColorRole
        colour = QGuiApplication.palette().color(
            groups.Disabled if mode == QIcon.Mode.Disabled else groups.Active,
            roles.HighlightedText if mode == QIcon.Mode.Selected else roles.WindowText,
        )
        renderer = QSvgRenderer(self._drawing.replace(b"currentColor", colour.name().encode()))
        renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
        painter.save()
        painter.setOpacity(painter.opacity() * colour.alphaF())
        renderer.render(painter, QRectF(rect))
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        if not pixmap.isNull():
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap
