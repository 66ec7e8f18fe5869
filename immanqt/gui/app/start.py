"""Start the window, or say why it cannot start."""

import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from immanqt.core.messages import InputError, Message
from immanqt.files.options import ReadOptions

_DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def open_window(paths: Sequence[Path], options: ReadOptions, *, run: bool) -> int:
    """Show the window with these files, ranked at once if `run`, until the user closes it."""
    try:
        from PySide6.QtCore import QSettings, QStandardPaths, QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError("{advice}", advice=_advice(str(error))) from None

    def on_message(kind: QtMsgType, _: Any, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:  # Qt would abort next
            print(f"immanqt: {_advice(text.splitlines()[0])}", file=sys.stderr, flush=True)
            os._exit(2)

    qInstallMessageHandler(on_message)
    application = QApplication(["immanqt"])
    qInstallMessageHandler(None)
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    from immanqt.gui.app.shell import Shell

    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    shell = Shell(QSettings("immanqt", "immanqt"), Path(data, "immanqt", "recovery"))
    sys.excepthook = lambda _kind, error, _trace: shell.window.show_error(error)
    shell.window.opener.open(paths, options, shell.window.rank if run else None)
    return application.exec()


def _advice(cause: str) -> Message:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        return Message(
            "There is no display to open the window on. Start it from a desktop, or use a "
            "command such as `immanqt rank FILE`."
        )
    return Message(
        "The window cannot open: {cause} Check that the display is reachable and that Qt's "
        "libraries are installed; on Debian or Ubuntu: sudo apt install {packages}",
        cause=cause,
        packages=_DEBIAN_PACKAGES,
    )
