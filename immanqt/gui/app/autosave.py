"""Keeps a copy of unsaved work, and offers back what a crash left behind."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QMessageBox

from immanqt.core.messages import InputError, Message, _
from immanqt.gui.app.window import Window
from immanqt.gui.shared.controller import Controller
from immanqt.gui.shared.worker import Worker
from immanqt.gui.widgets.controls import question
from immanqt.workspace.archive import INDEX
from immanqt.workspace.recovery import Recovery
from immanqt.workspace.state import State
from immanqt.workspace.workspace import Workspace

_DELAY = 1000  # milliseconds from a change to its copy


class _Claim:
    """A recovery folder, which no other running immanqt touches while it is `held`."""

    def __init__(self, folder: Path) -> None:
        self.recovery = Recovery(folder)
        self.lock = QLockFile(str(folder.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # stale only once its process is gone
        self.held = self.lock.tryLock(0)

    def discard(self) -> None:
        self.recovery.clear()
        self.lock.unlock()


class Autosave(QObject):
    def __init__(self, parent: QObject, root: Path) -> None:
        super().__init__(parent)
        with suppress(OSError):  # the first copy will then say why
            root.mkdir(parents=True, exist_ok=True)
        self._root, self._own = root, _Claim(root / uuid4().hex)
        self._recovered: list[_Claim] = []  # kept until their work has been copied again
        self._copied: State | None = None
        self.worker = Worker(self, self._failed)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self.copy)

    def follow(self, controller: Controller) -> None:
        self._controller = controller
        controller.changed.connect(self._schedule)
        self._schedule()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def copy(self) -> None:
        workspace, recovery = self._controller.workspace, self._own.recovery
        state, path = workspace.state if workspace.unsaved else None, workspace.path
        if not self.worker.idle:
            self._schedule()
        elif state != self._copied:
            self._copied = state
            self.worker.start(
                Message("Working"),
                lambda task: recovery.write(state, path, task) if state else recovery.clear(),
                lambda _: self._discard_recovered(),
            )

    def end(self) -> None:
        """The user has saved the work, or let it go."""
        self._timer.stop()
        self.worker.shutdown()
        self._own.discard()
        self._discard_recovered()

    def offer(self, window: Window) -> None:
        """Ask about the latest work that was left behind. Older work waits for the next start."""
        left = []
        for claim in map(_Claim, filter(Path.is_dir, self._root.glob("*"))):
            if claim.held and claim.recovery.holds_work:
                left.append(((claim.recovery.folder / INDEX).stat().st_mtime, claim))
            elif claim.held:
                claim.discard()
        if not left:
            return
        time, claim = max(left, key=lambda pair: pair[0])
        kinds = QMessageBox.StandardButton
        box = question(
            window,
            _("immanqt ended before your work was saved. Recover it?"),
            _("It was last changed on {time}.").format(
                time=f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}"
            ),
            {kinds.Open: partial(self._recover, window, claim), kinds.Discard: claim.discard},
        )
        box.button(kinds.Open).setText(_("Recover"))
        box.button(kinds.Cancel).setText(_("Ask next time"))

    def _recover(self, window: Window, claim: _Claim) -> None:
        def show(workspace: Workspace) -> None:
            self._recovered.append(claim)
            window.controller.replaced.emit(workspace)

        window.controller.worker.start(
            Message("Opening"),
            claim.recovery.read,
            lambda workspace: window.opener.projects.guard(partial(show, workspace)),
        )

    def _discard_recovered(self) -> None:
        while self._recovered:
            self._recovered.pop().discard()

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, InputError | OSError | MemoryError):
            self._controller.failed.emit(error)
            return
        text = _("No copy of your unsaved work could be kept against a crash: {cause}")
        self._controller.said.emit(text.format(cause=error))
