"""Start the window, or say why it cannot start."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from immanqt.core.messages import InputError, Message
from immanqt.files.options import ReadOptions

_DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def open_window(
    paths: Sequence[Path], options: ReadOptions, complain: Callable[[Message], None], *, run: bool
) -> int:
    """Show the window with these files, ranked at once if `run`, until the user closes it."""
    try:
        from PySide6.QtCore import QSettings, QStandardPaths, QtMsgType, qInstallMessageHandler

        from immanqt.gui.app.application import Application
        from immanqt.gui.app.shell import Shell
    except ImportError as error:
        raise InputError("{advice}", advice=_advice(str(error))) from None

    def on_message(kind: QtMsgType, _: Any, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:  # Qt would abort next
            complain(_advice(text.splitlines()[0]))
            os._exit(2)

    qInstallMessageHandler(on_message)
    # On macOS, Qt would report as opened any file that it does not find among its arguments.
    application = Application(["immanqt", *sys.argv[1:]])
    qInstallMessageHandler(None)
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    shell = Shell(QSettings("immanqt", "immanqt"), Path(data, "immanqt", "recovery"))
    sys.excepthook = lambda _kind, error, _trace: shell.window.show_error(error)
    application.files_opened.connect(lambda files: shell.window.opener.open(files))
    shell.window.opener.open(paths, options, shell.window.rank if run else None)
    return application.exec()


def _advice(cause: str) -> Message:
    cause = cause.rstrip(". \r\n") + "."
    if sys.platform != "linux":
        return Message(
            "The window cannot open: {cause} Install immanqt again. If that does not help, this "
            "system may be too old for it.",
            cause=cause,
        )
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if not any(map(os.environ.get, displays)):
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
