import gc
import threading
from importlib.resources import files

import numpy as np
import pytest
import shiboken6
from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QIcon, QPalette, QTextDocumentFragment, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from immanqt.charts.bars import Bars
from immanqt.charts.scatter import Scatter
from immanqt.charts.view import View
from immanqt.gui.charts.pane import ChartPane
from immanqt.gui.widgets.icons import app_icon, icon

KEYS = np.arange(200)
NAMES = [f"<b>x{key}</b> &" for key in KEYS]
BARS = Bars(NAMES, 200 - KEYS, KEYS)
DOTS = Scatter(KEYS, KEYS, NAMES, KEYS)
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def pane(qtbot):
    pane = ChartPane()
    qtbot.addWidget(pane)
    pane.show()
    yield pane
    pane.shutdown()


@pytest.fixture
def settle(qtbot, pane):
    def wait(chart=None):
        if chart is not None:
            pane.show_chart(lambda: chart)
        qtbot.waitUntil(lambda: not pane.busy, timeout=30_000)
        return pane.picture

    return wait


def point(pane, key):
    return QPointF(*pane.picture.position(key)).toPoint()


def wheel(pane, notches):
    at, plain = QPointF(240, 200), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    turn = QPoint(0, 120 * notches)
    event = QWheelEvent(at, at, QPoint(), turn, *plain, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(pane, event)


def test_the_chart_is_built_once_and_off_the_gui_thread(pane, settle):
    threads = []
    pane.show_chart(lambda: threads.append(threading.get_ident()) or BARS)
    settle()
    pane.resize(500, 300)
    assert settle().pixels.shape[:2] == (300, 500)
    assert pane.chart is BARS
    assert len(threads) == 1 and threads != [threading.get_ident()]
    pane.show_chart(None)
    assert pane.chart is None


def test_requests_merge_and_stale_ones_are_dropped(pane, settle):
    gate, built, shown = threading.Event(), [], []
    pane.drawn.connect(lambda: shown.append(pane.chart))
    pane.show_chart(lambda: gate.wait(10) and BARS)
    for number in range(20):
        pane.show_chart(lambda number=number: built.append(number) or DOTS)
    gate.set()
    settle()
    assert (built, shown) == ([19], [DOTS])


def test_a_hidden_pane_waits_until_it_is_shown(pane, settle):
    pane.hide()
    assert settle(BARS) is None
    pane.show()
    assert settle() is not None


def test_a_failure_is_reported_and_the_pane_goes_on(qtbot, pane, settle):
    settle(BARS)
    with qtbot.waitSignal(pane.failed) as signal:
        pane.show_chart(lambda: 1 / 0)
    assert isinstance(signal.args[0], ZeroDivisionError) and pane.chart is None
    assert settle(DOTS) is not None


def test_a_click_picks_and_leaves_the_bars_in_place(qtbot, pane, settle):
    settle(BARS)
    pane.select(100)
    rows = settle().rows
    pane.picked.connect(pane.select)
    with qtbot.waitSignal(pane.picked) as signal:
        qtbot.mouseClick(pane, LEFT, pos=point(pane, 103))
    assert signal.args == [103]
    assert settle().rows == rows


def test_a_chart_about_to_be_replaced_picks_nothing(qtbot, pane, settle):
    settle(BARS)
    at = point(pane, 3)
    pane.show_chart(lambda: DOTS)
    with qtbot.assertNotEmitted(pane.picked):
        qtbot.mouseClick(pane, LEFT, pos=at)


def test_the_tooltip_shows_the_name_as_typed(pane, settle):
    settle(BARS)
    at = point(pane, 2)
    QApplication.sendEvent(pane, QHelpEvent(QEvent.Type.ToolTip, at, pane.mapToGlobal(at)))
    assert QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText() == NAMES[2]
    QToolTip.hideText()


def test_wheel_and_keys_scroll_bars(qtbot, pane, settle):
    settle(BARS)
    wheel(pane, -1)
    wheel(pane, -1)
    rows = settle().rows
    assert rows.start == 6
    qtbot.keyClick(pane, Qt.Key.Key_PageDown)
    assert settle().rows.start == rows.stop
    qtbot.keyClick(pane, Qt.Key.Key_Home)
    assert settle().rows.start == 0


def test_wheel_zooms_drag_pans_and_double_click_resets(qtbot, pane, settle):
    settle(DOTS)
    wheel(pane, 3)
    before = settle().view
    assert before.x[1] - before.x[0] < 0.5
    with qtbot.assertNotEmitted(pane.picked):
        qtbot.mousePress(pane, LEFT, pos=QPoint(240, 200))
        qtbot.mouseMove(pane, QPoint(280, 160))
        qtbot.mouseRelease(pane, LEFT, pos=QPoint(280, 160))
    assert settle().view.x[0] < before.x[0]
    qtbot.mouseDClick(pane, LEFT)
    assert settle().view == View()


def test_keys_zoom_and_pan(qtbot, pane, settle):
    settle(DOTS)
    qtbot.keyClick(pane, Qt.Key.Key_Plus)
    before = settle().view
    qtbot.keyClick(pane, Qt.Key.Key_Right)
    assert settle().view.x[0] > before.x[0] > 0
    qtbot.keyClick(pane, Qt.Key.Key_Minus)
    assert settle().view.x == pytest.approx((0, 1))


def test_the_chart_follows_a_dark_palette(pane, settle):
    settle(BARS)
    palette = pane.palette()
    palette.setColor(QPalette.ColorRole.Base, QColor("#102030"))
    pane.setPalette(palette)
    assert tuple(settle().pixels[0, 0]) == (16, 32, 48, 255)
    assert pane.grab().toImage().pixelColor(2, 2).name() == "#102030"


def test_shutdown_waits_and_may_be_repeated(qtbot, pane):
    done, begun = [], threading.Event()
    pane.show_chart(lambda: begun.set() or threading.Event().wait(0.05) or done.append(1) or BARS)
    begun.wait(10)
    pane.shutdown()
    assert done == [1]
    pane.shutdown()
    pane.show_chart(lambda: DOTS)
    qtbot.wait(10)
    assert not pane.busy and pane.chart is None


def test_a_pane_may_be_destroyed_while_it_draws(qtbot):
    gate, pane = threading.Event(), ChartPane()
    pane.show()
    pane.show_chart(lambda: gate.wait(10) and DOTS)
    (drawing,) = pane._worker._threads
    shiboken6.delete(pane)
    gate.set()
    assert drawing.wait(30_000)
    qtbot.wait(10)


def test_every_icon_draws_sharply_and_survives_copying(qapp):
    folder = files("immanqt.resources") / "icons"
    names = [file.name[:-4] for file in folder.iterdir() if file.name.endswith(".svg")]
    assert len(names) >= 16 and not app_icon().isNull()
    for name in names:
        copy = QIcon(icon(name))
        other = QIcon(copy)
        other.setIsMask(True)  # detaches, which clones the engine
        del copy
        gc.collect(0)
        image = other.pixmap(QSize(24, 24), 2.0).toImage()
        assert image.width() == 48
        assert any(image.pixelColor(x, y).alpha() == 255 for x in (18, 24) for y in range(48)), name


def test_an_icon_follows_the_palette(qapp):
    stop, before = icon("stop"), qapp.palette()
    palette = QPalette(before)
    palette.setColor(QPalette.ColorRole.WindowText, QColor("#ff0000"))
    palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole.WindowText, QColor("#00ff00"))
    qapp.setPalette(palette)
    try:
        colours = [
            stop.pixmap(QSize(48, 48), 1.0, mode).toImage().pixelColor(24, 11).name()
            for mode in (QIcon.Mode.Normal, QIcon.Mode.Disabled)
        ]
    finally:
        qapp.setPalette(before)
    assert colours == ["#ff0000", "#00ff00"]
