"""The controls that say how features are chosen, shared by Subsets and Validate."""

from immanqt.analysis.jobs.select.settings import METHODS
from immanqt.core.measures.measure import CountMeasure
from immanqt.core.measures.registry import MEASURES
from immanqt.core.messages import _
from immanqt.gui.widgets.controls import allow, choice, decimal, label
from immanqt.gui.widgets.form import Form, Values
from immanqt.gui.widgets.layouts import fields
from immanqt.gui.widgets.pickers import bins_field, measure_choice


class MethodPicker:
    def __init__(self, form: Form, *, plain_ranking: bool = False) -> None:
        methods = {key: _(name) for key, (name, _rule) in METHODS.items()}
        self.method = form.bind(
            "method", choice(({"": _("Ranking")} if plain_ranking else {}) | methods)
        )
        self.rule = label(muted=True)
        self.measure = form.watch(measure_choice(lambda _: True))
        self.bins = form.bind("bins", bins_field())
        form.add(
            lambda: {"by": self.measure.currentData() if self._ranks else None}, self._show_measure
        )
        self.limit = form.bind("max_correlation", decimal(0, 1, 0.05))
        self.kind = form.bind("correlation", choice({"pearson": "Pearson", "spearman": "Spearman"}))
        self.layout = fields(
            (_("Method"), self.method),
            self.rule,
            (_("Measure"), self.measure),
            (_("Bins"), self.bins),
            (_("Correlation"), self.kind),
            (_("Largest |r|"), self.limit),
        )
        self._had_classes = True

    @property
    def _ranks(self) -> bool:
        return self.method.currentData() in ("", "uncorrelated")

    @property
    def needs_classes(self) -> bool:
        return not self._ranks or MEASURES[self.measure.currentData()].supervised

    def adapt(self, no_classes: str) -> None:
        if no_classes and self._had_classes and MEASURES[self.measure.currentData()].supervised:
            self._show_measure({"by": "SE"})
        elif not no_classes and not self._had_classes and self.measure.currentData() == "SE":
            self._show_measure({"by": "IG"})
        self._had_classes = not no_classes
        method = self.method.currentData()
        self.rule.setText(
            _(METHODS[method][1]) if method else _("Take the best features by one measure.")
        )
        self.layout.setRowVisible(self.measure, self._ranks)
        for control in (self.kind, self.limit):
            self.layout.setRowVisible(control, method == "uncorrelated")
            control.setEnabled(method == "uncorrelated")
        binned = not self._ranks or isinstance(MEASURES[self.measure.currentData()], CountMeasure)
        allow(self.bins, "" if binned else _("This measure uses no bins."))

    def _show_measure(self, values: Values) -> None:
        key, _at, scheme = (values["by"] or "IG").partition("@")
        self.measure.setCurrentIndex(max(self.measure.findData(key), 0))
        if scheme:
            self.bins.setEditText(scheme)
