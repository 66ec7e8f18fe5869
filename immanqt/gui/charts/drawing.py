"""The thread that builds a chart and draws it into a picture."""

import atexit
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QThread

from immanqt.charts.chart import Chart, Theme
from immanqt.charts.picture import Picture
from immanqt.charts.render import render
from immanqt.charts.view import View


@dataclass(eq=False)
class Source:
    """A chart to show. It is built once, by the first drawing."""

    make: Callable[[], Chart]
    chart: Chart | None = None


@dataclass(frozen=True)
class Request:
    source: Source
    width: int
    height: int
    ratio: float
    theme: Theme
    selected: int | None
    view: View | None


class Drawing(QThread):
    """Draws one request. It has no parent, so a pane may be destroyed while it runs."""

    def __init__(self, request: Request) -> None:
        super().__init__()
        self.setStackSize(16 << 20)  # linear algebra overflows the default on macOS
        self.request = request
        self.outcome: Picture | Exception | None = None

    def begin(self) -> None:
        _drawings[:] = [*(other for other in _drawings if not other.wait(0)), self]
        self.start()

    def end(self) -> None:
        """Wait for it, and let it be freed."""
        self.wait()
        _drawings[:] = [other for other in _drawings if other is not self]

    def run(self) -> None:
        r = self.request
        try:
            chart = r.source.chart = r.source.chart or r.source.make()
            self.outcome = render(chart, r.width, r.height, r.ratio, r.theme, r.selected, r.view)
        except Exception as error:
            self.outcome = error


_drawings: list[Drawing] = []  # destroying a running QThread aborts the program


@atexit.register
def _wait_for_drawings() -> None:
    for drawing in _drawings:
        drawing.wait()
