import subprocess
import sys

import pytest

from immanqt.core.messages import InputError
from immanqt.files.options import DEFAULTS
from immanqt.gui.app.start import open_window

# A process has one application, and the tests' own is of another class.
FINDER = """
from PySide6.QtGui import QFileOpenEvent
from immanqt.gui.app.application import Application

application = Application(["immanqt"])
application.files_opened.connect(lambda files: print(*files))
for names in (["a.gct", "a.cls"], ["work.immanqt"]):
    for name in names:
        application.sendEvent(application, QFileOpenEvent(name))
    application.processEvents()
"""


def test_files_that_macos_opens_together_arrive_together():
    printed = subprocess.check_output([sys.executable, "-c", FINDER], text=True, timeout=60)
    assert printed.splitlines() == ["a.gct a.cls", "work.immanqt"]


@pytest.mark.parametrize(
    ("system", "advice"),
    [("linux", "apt install"), ("win32", "Install immanqt again"), ("darwin", "Install immanqt")],
)
def test_the_advice_suits_the_system_when_qt_cannot_load(monkeypatch, system, advice):
    monkeypatch.setitem(sys.modules, "PySide6.QtCore", None)
    with monkeypatch.context() as patch, pytest.raises(InputError) as refusal:
        patch.setattr(sys, "platform", system)
        open_window([], DEFAULTS, print, run=False)
    assert advice in str(refusal.value)
    assert ("apt" in str(refusal.value)) == (system == "linux")
