"""The strip that says when a file may have been read in another way than was meant."""

from weakref import WeakSet

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction

from immanqt.analysis.targets import file_of
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Message, _
from immanqt.core.steps.potency import potency_warnings
from immanqt.files.inference.roles import likely_target
from immanqt.gui.widgets.banner import HINT, Banner
from immanqt.gui.widgets.controls import button
from immanqt.gui.widgets.wording import control, sentences, warnings_in


class ReadingHint(Banner):
    """Once closed, it stays away for that dataset."""

    potency_wanted = Signal()
    target_wanted = Signal(str)

    def __init__(self, reread: QAction, turn: QAction, set_aside: QAction) -> None:
        self.options = button(_("Reading options…"), reread.trigger, "settings")
        self.turn = button(_("Turn the table round"), turn.trigger)
        self.set_aside = button(control("drop_damaged"), set_aside.trigger)
        self.convert = button(control("potency"), lambda: self.potency_wanted.emit())
        self.aim = button("", lambda: self.target_wanted.emit(self._likely))
        buttons = self.aim, self.turn, self.set_aside, self.convert, self.options
        super().__init__(HINT, *buttons, closable=True)
        self._likely = ""
        self._data: Dataset | None = None
        self._closed: WeakSet[Dataset] = WeakSet()
        self.closed.connect(self._remember)

    def follow(self, data: Dataset | None) -> None:
        self._data = data
        doubts = _doubts(data) if data and data not in self._closed else []
        named = {option for doubt in doubts for option in doubt.options}
        self._likely = likely_target(data) if data and "target" in named else ""
        self.aim.setText(_("Use {name} as the target").format(name=self._likely.replace("&", "&&")))
        self.aim.setVisible(bool(self._likely))
        self.turn.setVisible("features_in_rows" in named)
        self.set_aside.setVisible("drop_damaged" in named)
        self.convert.setVisible("potency" in named)
        self.options.setVisible(named != {"potency"})
        self.say(sentences(doubts))

    def _remember(self) -> None:
        if self._data:
            self._closed.add(self._data)


def _doubts(data: Dataset) -> list[Message]:
    """A call to choose the target lapses once there is one."""
    notices = data.notices if file_of(data) else ()
    doubts = [doubt for doubt in warnings_in(notices) if "target" not in doubt.options]
    calls = [notice for notice in notices if data.target is None and "target" in notice.options]
    return [*doubts, *calls, *potency_warnings(data)]
