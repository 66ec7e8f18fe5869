"""The unsupervised and supervised panels, generated from the measures' records."""

from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QLayout, QTabWidget, QWidget

from immanqt.analysis.jobs.rank.settings import default_measures
from immanqt.core.binning.schemes import words
from immanqt.core.measures.measure import Group
from immanqt.core.measures.registry import MEASURES
from immanqt.core.messages import _
from immanqt.gui.widgets.controls import allow, button, label, suggestions, tooltip
from immanqt.gui.widgets.folding import More
from immanqt.gui.widgets.form import Form, Values
from immanqt.gui.widgets.layouts import column, fields, row, scrolled
from immanqt.gui.widgets.pickers import measure_help


class MeasurePanels(QTabWidget):
    """Until the user ticks something, the ticks follow the defaults for the data."""

    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form = form
        self._touched = False
        self._had_target: bool | None = None
        self.boxes = {key: QCheckBox(f"{_(m.name)} ({key})") for key, m in MEASURES.items()}
        for key, box in self.boxes.items():
            box.setToolTip(tooltip(measure_help(MEASURES[key])))
            box.toggled.connect(self._touch)
        form.add(self._read, self._write)

        scales = {"zscore": _("z-scores"), "centre": _("centred"), "raw": _("raw values")}
        self._scale = form.bind_choice("svd_scale", scales)
        tip = _("What Jeffreys information adds to each count.")
        self._smoothing = form.bind_decimal("smoothing", 0.1, tip=tip)
        tip = _("Only features at or better than this unsupervised cut-off get supervised scores.")
        self._prefilter = form.bind(
            "prefilter", suggestions(["", "SE=1.5", "SE=50%"], tip, _("none"))
        )
        tip = _("Rank once for each subset of this many classes or datasets.")
        self._combinations = form.bind_whole("combinations", none=_("none"), tip=tip)
        self.p_values = form.bind("p_values", QCheckBox(_("p-values by shuffling")))
        self.p_values.setToolTip(
            tooltip(
                _("For a measure other than EV, from shuffles of the class. This can take minutes.")
            )
        )
        self._seed = form.bind_whole("seed", tip=_("The seed of the shuffles."))
        evidence = form.bind("evidence", QCheckBox(_("Judge by the evidence")))
        tip = _("Greys features with no evidence, shows ties, and counts features dropped earlier.")
        evidence.setToolTip(tooltip(tip))
        self._why_not = label(muted=True)
        unsupervised = fields((_("SVDE on"), self._scale))
        supervised = fields(
            evidence,
            self.p_values,
            (_("Pre-filter"), self._prefilter),
            (_("Combinations"), self._combinations),
            (_("Seed"), self._seed),
            (_("JI smoothing"), self._smoothing),
        )
        self.addTab(self._panel(False, unsupervised), "")
        self.addTab(self._panel(True, supervised, self._why_not), "")
        self.setUsesScrollButtons(False)

    def ticked(self) -> list[str]:
        """Supervised measures first: where there are classes, they are what ranks by default."""
        keys = [key for key, box in self.boxes.items() if box.isChecked() and box.isEnabled()]
        return sorted(
            keys, key=lambda key: (not MEASURES[key].supervised, key != "EV", key != "IG")
        )

    @property
    def supervised(self) -> bool:
        return any(MEASURES[key].supervised for key in self.ticked())

    def adapt(self, no_classes: str, has_target: bool) -> None:
        for key, box in self.boxes.items():
            allow(box, no_classes if MEASURES[key].supervised else "")
        if not self._touched:
            self._tick(words(default_measures(has_target)))
        if not self.ticked() and any(box.isChecked() for box in self.boxes.values()):
            self._tick_these(["SE"], True)  # none of those ticked applies
        supervised = self.supervised
        if self._had_target != has_target:
            self._had_target = has_target
            self.setCurrentIndex(supervised)
        self._why_not.setText(no_classes)
        self._why_not.setVisible(bool(no_classes))
        keys = self.ticked()
        unticked = _("Tick {measure} first.")
        allow(self._scale, "" if "SVDE" in keys else unticked.format(measure="SVDE"))
        allow(self._smoothing, "" if "JI" in keys else unticked.format(measure="JI"))
        for control in (self._prefilter, self._combinations, self.p_values, self._seed):
            allow(
                control, "" if supervised else no_classes or _("Tick a supervised measure first.")
            )
        for index, title in enumerate((_("Unsupervised"), _("Supervised"))):
            count = sum(MEASURES[key].supervised == index for key in keys)
            self.setTabText(index, f"{title} ({count})" if count else title)

    def _panel(self, supervised: bool, options: QLayout, *first: QWidget) -> QWidget:
        measures = [m for m in MEASURES.values() if m.supervised == supervised]
        layout = column(*first, margin=6)
        layout.setSpacing(0)
        for group in Group:
            members = [self.boxes[m.key] for m in measures if m.group is group]
            if members and group not in (Group.DEFAULT, Group.IMMAN):
                layout.addSpacing(4)
                layout.addWidget(label(_(group.value), muted=True))
            for box in members:
                layout.addWidget(box)
        own = [m.key for m in measures if m.group is Group.IMMAN]
        everything = button(_("All of IMMAN's"), lambda: self._tick_these(own, True))
        nothing = button(_("None"), lambda: self._tick_these([m.key for m in measures], False))
        layout.addSpacing(4)
        layout.addLayout(row(everything, nothing))
        layout.addSpacing(4)
        layout.addWidget(More(options))
        layout.addStretch(1)
        return scrolled(layout)

    def _tick_these(self, keys: list[str], on: bool) -> None:
        others = [key for key, box in self.boxes.items() if box.isChecked() and key not in keys]
        self._tick(others + keys * on)
        self._touch()

    def _tick(self, keys: list[str]) -> None:
        for key, box in self.boxes.items():
            with QSignalBlocker(box):
                box.setChecked(key in keys)

    def _touch(self) -> None:
        self._touched = True
        self._form.changed.emit()

    def _read(self) -> dict[str, Any]:
        return {"measures": ",".join(self.ticked()) if self._touched else ""}

    def _write(self, values: Values) -> None:
        keys = [word.partition("@")[0] for word in words(values["measures"])]
        self._touched = bool(keys)
        self._tick(keys)
