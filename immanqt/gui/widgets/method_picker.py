"""The controls that say how features are scored or chosen. It has those that its form needs."""

from PySide6.QtWidgets import QComboBox

from immanqt.analysis.jobs.select.settings import METHODS
from immanqt.core.binning.schemes import DEFAULT_SCHEME, words
from immanqt.core.measures.evidence import EV
from immanqt.core.measures.measure import CountMeasure, Measure
from immanqt.core.measures.registry import MEASURES
from immanqt.core.messages import N_, _
from immanqt.gui.widgets.controls import allow, label
from immanqt.gui.widgets.form import Form, Values
from immanqt.gui.widgets.layouts import fields
from immanqt.gui.widgets.pickers import bins_field, measure_choice


class MethodPicker:
    def __init__(self, form: Form) -> None:
        self._form = form
        self.measure = form.watch(measure_choice())
        self.bins = form.watch(bins_field(blank=_("automatic")))
        if "bins" in form.fields:
            form.bind("bins", self.bins)
        form.add(self._read, self._write)
        self.layout = fields((_("Measure"), self.measure), (_("Bins"), self.bins))
        self.method = self._add_methods() if "method" in form.fields else None

    def _add_methods(self) -> QComboBox:
        form = self._form
        texts = {key: _(name) for key, (name, _rule) in METHODS.items()}
        plain = {} if form.fields["method"].default else {"": _("Ranking")}
        method, self.rule = form.bind_choice("method", plain | texts), label(muted=True)
        self.kind = form.bind_choice("correlation", {"pearson": "Pearson", "spearman": "Spearman"})
        self.limit = form.bind_decimal("max_correlation", 0.05)
        self.layout.insertRow(0, _("Method"), method)
        self.layout.insertRow(1, self.rule)
        self.layout.addRow(_("Correlation"), self.kind)
        self.layout.addRow(_("Largest |r|"), self.limit)
        tip = _("Automatic keeps the features that have evidence, or all if you give the bins.")
        self.threshold = form.bind_decimal("threshold", 0.01, 3, _("automatic"), tip)
        self.layout.addRow(_("Least SU"), self.threshold)
        tip = _("How far a feature may repeat the others: 5 is strict, and 10 is usual.")
        self.vif = form.bind_decimal("max_vif", 1, 1, tip=tip)
        self.layout.addRow(_("Largest VIF"), self.vif)
        return method

    @property
    def _method(self) -> str:
        return str(self.method.currentData()) if self.method else ""

    @property
    def _ranks(self) -> bool:
        return self._method in ("", "uncorrelated")

    @property
    def _chosen(self) -> Measure:
        """Several criteria count as EV, which needs classes and no bins."""
        return MEASURES.get(self.measure.currentData(), EV)

    @property
    def _binned(self) -> bool:
        return (
            isinstance(self._chosen, CountMeasure)
            if self._ranks
            else self._method not in ("evidence", "linear")
        )

    @property
    def needs_classes(self) -> bool:
        return not self._ranks or self._chosen.supervised

    def adapt(self, *, has_classes: bool) -> None:
        if not has_classes and self._ranks and self._chosen.supervised:
            self._choose("SE")
        self.layout.setRowVisible(self.measure, self._ranks)
        allow(self.bins, "" if self._binned else _("This measure uses no bins."))
        self.layout.setRowVisible(self.bins, self._binned or self._ranks)
        if self.method:
            rule = METHODS.get(self._method, ("", N_("Take the best features by one measure.")))[1]
            self.rule.setText(_(rule))
            owners = {self.kind: "uncorrelated", self.limit: "uncorrelated", self.threshold: "fcbf"}
            owners[self.vif] = "linear"
            for control, owner in owners.items():
                self.layout.setRowVisible(control, self._method == owner)
                control.setEnabled(self._method == owner)

    def show_for_rules(self, rules: bool, *, choosing: bool) -> None:
        """After `adapt`. Rules take the bins too, and nothing else unless features are chosen."""
        assert self.method
        for control in (self.method, self.rule):
            self.layout.setRowVisible(control, choosing)
        for own in (
            () if choosing else (self.measure, self.kind, self.limit, self.threshold, self.vif)
        ):
            self.layout.setRowVisible(own, False)
        if rules:
            allow(self.bins, "")
            self.layout.setRowVisible(self.bins, True)

    def _choose(self, key: str) -> None:
        self.measure.setCurrentIndex(max(self.measure.findData(key), 0))

    def _read(self) -> Values:
        """Settings without bins of their own have them in `by`, as in SE@10."""
        scheme = self.bins.currentText().strip()
        joined = scheme and self._binned and "bins" not in self._form.fields
        by = f"{self._chosen.key}@{scheme}" if joined else self.measure.currentData()
        return {"by": by if self._ranks else None}

    def _write(self, values: Values) -> None:
        by = values["by"] or EV.key
        if len(words(by)) > 1 and self.measure.findData(by) < 0:
            self.measure.addItem(_("Multicriteria: {criteria}").format(criteria=by), by)
        key, _at, scheme = (by, "", "") if len(words(by)) > 1 else by.partition("@")
        self._choose(key)
        self.bins.setEditText(scheme or values.get("bins", DEFAULT_SCHEME))
