"""Collects garbage in the window's thread alone.

A Qt object in a reference cycle is destroyed by whichever thread collects it, and Qt allows only
its own thread to do that.
"""

import gc

from PySide6.QtCore import QObject, QTimer


class Collector(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.freeze()  # or a full collection would stall the window to walk all that was imported
        gc.disable()
        self.timeout.connect(self._collect)
        self.start(200)

    def end(self) -> None:
        self.stop()
        gc.enable()

    def _collect(self) -> None:
        """The oldest generation that is due, as Python itself would."""
        counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
        if due := [age for age, (count, limit) in enumerate(counts) if count > limit]:
            gc.collect(due[-1])
