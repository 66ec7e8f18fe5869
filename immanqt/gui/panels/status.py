"""The status bar: what the worker is doing, how far it is, and Cancel."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from immanqt.core.messages import _
from immanqt.gui.shared.worker import Worker
from immanqt.gui.widgets.controls import button, label

_STEPS = 1000


class Status(QStatusBar):
    """It polls the worker, so a quick job never makes it flicker and a busy one cannot flood it."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self.text = label(wrap=False)
        self.bar = QProgressBar()
        self.bar.setRange(0, _STEPS)
        self.bar.setFixedSize(220, self.fontMetrics().height())
        self.cancel = button(_("Cancel"), worker.cancel)
        self.setMinimumHeight(self.cancel.sizeHint().height() + 6)
        for widget in (self.text, self.bar, self.cancel):
            self.addPermanentWidget(widget)
        self._timer = QTimer(self, interval=120)
        self._timer.timeout.connect(self._poll)
        worker.changed.connect(self._follow)
        self._poll()

    def _follow(self) -> None:
        if not self._worker.active:
            self._poll()
        elif not self._timer.isActive():
            self._timer.start()

    def _poll(self) -> None:
        runs = self._worker.active
        for widget in (self.text, self.bar, self.cancel):
            widget.setVisible(bool(runs))
        if runs:
            share, text = runs[-1].progress
            left = runs[-1].countdown.left(share)
            self.text.setText(f"{text}: {left}" if left else str(text))
            self.bar.setValue(round(share * _STEPS))
        else:
            self._timer.stop()
