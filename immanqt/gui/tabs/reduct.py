"""Find a rough-set reduct, or judge a subset that the user picks."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from immanqt.analysis.jobs.discretize.contest import SchemeContest
from immanqt.analysis.jobs.discretize.result import Discretization
from immanqt.analysis.jobs.reduct.result import Reduct
from immanqt.analysis.result import Result
from immanqt.core.messages import _
from immanqt.gui.panels.job_tab import JobTab
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.controls import allow, button, choice, label, tooltip
from immanqt.gui.widgets.file_field import FileField
from immanqt.gui.widgets.folding import More
from immanqt.gui.widgets.form import Values
from immanqt.gui.widgets.layouts import column, fields, holder, row, scrolled
from immanqt.gui.widgets.pickers import bins_field

_PICKED = "picked"  # an entry among the methods that stands for the setting `feature`


class ReductsTab(JobTab):
    job = "reduct"

    def __init__(self, controller: Controller) -> None:
        hint = _("Press Run (F5) to find a least set of features that tells the classes apart.")
        super().__init__(controller, hint, table_share=0.55)
        self._make_search()
        self._make_terms()
        tolerance = row(self.tolerant, self.tolerance, grow=self.tolerance)
        rare = column(
            fields(
                (_("Share of the quality"), self.quality),
                holder(tolerance),
                (_("Time budget"), self.budget),
                self.prune,
                (_("Shuffles"), self.shuffles),
                (_("Seed"), self.seed),
            ),
            label(_("Costs"), bold=True),
            self.cost_file,
            self.costs,
            label(_("Heuristic terms"), bold=True),
            fields(
                (_("Best by R (n)"), self.n),
                (_("Subset size (p)"), self.p),
                (_("Formula of C"), self.formula),
                (_("Cost weight (w)"), self.w),
            ),
        )
        usual = fields(
            (_("Method"), self.method), self.picking, (_("Bins"), self.bins), self.all, self.compare
        )
        controls = column(usual, More(rare), None)
        self.lay_out(scrolled(controls))

    def _make_search(self) -> None:
        form = self.form
        methods = {
            "shortest": _("Shortest"),
            "h1": _("RSReduct 1: R + H"),
            "h2": _("RSReduct 2: H + G"),
            "h3": _("RSReduct 3: H + C"),
            _PICKED: _("Judge my own subset"),
        }
        tip = _("Shortest is an exact search. RSReduct adds features in a heuristic's order.")
        self.method = form.watch(choice(methods, tip))
        self.subset = self._lines(_("Features to judge"), _("A feature name a line"), 5)
        self.take = button(_("Start from the last result"), self._take_result)
        self.picking = holder(column(self.subset, self.take))
        self.bins = form.bind("bins", bins_field(blank=_("automatic")))
        self.all = form.bind("all", QCheckBox(_("List all the reducts")))
        self.compare = form.bind("compare", QCheckBox(_("Compare the four methods")))
        tip = _("Under 1, a shorter set may do: one that reaches this share of the full quality.")
        self.quality = form.bind_decimal("quality", 0.05, tip=tip)
        tip = _(
            "Tell numbers apart when they differ by more than this share of the feature's range. "
            "The bins then serve only R, G and C."
        )
        self.tolerant = form.watch(QCheckBox(_("Tolerance")))
        self.tolerant.setToolTip(tooltip(tip))
        self.tolerance = form.watch(form.decimal("tolerance", 0.01, 4, tip=tip))
        self.tolerance.setValue(0.05)
        self.tolerance.setAccessibleName(_("Tolerance"))
        tip = _("After this time the best reduct so far is shown.")
        self.budget = form.bind_decimal("budget", 5, 1, tip=tip)
        self.budget.setSuffix(" s")
        self.prune = form.bind("prune", QCheckBox(_("Drop spare features")))
        self.prune.setToolTip(tooltip(_("Untick this for RSReduct as published.")))
        tip = _("How often the labels are shuffled, to see how short a reduct is by chance.")
        self.shuffles = form.bind_whole("shuffles", tip=tip)
        self.seed = form.bind_whole("seed")
        form.add(self._read, self._write)

    def _make_terms(self) -> None:
        form = self.form
        self.cost_file = FileField(
            self.controller.preferences, _("A table with the columns feature and cost")
        )
        form.bind("costs", self.cost_file.path)
        self.costs = self._lines(_("Costs"), _("NAME = cost, a feature a line"), 3)
        self.costs.setToolTip(tooltip(_("These override the file. Any other feature costs 1.")))
        tip = _("H sums the quality of the subsets of size p among the n best features by R.")
        self.n = form.bind_whole("n", tip=tip)
        self.p = form.bind_whole("p", tip=tip)
        tip = _("Tan and Schlimmer: IG² / cost\nNúñez: (2^IG − 1) / (cost + 1)^w")
        formulas = {"tan": _("Tan and Schlimmer"), "nunez": "Núñez"}
        self.formula = form.bind_choice("cost_formula", formulas, tip)
        self.w = form.bind_decimal("w", 0.1, tip=tip)

    def _lines(self, name: str, placeholder: str, count: int) -> QPlainTextEdit:
        box = QPlainTextEdit()
        box.setAccessibleName(name)
        box.setPlaceholderText(placeholder)
        box.setTabChangesFocus(True)
        box.setFixedHeight((count + 1) * self.fontMetrics().lineSpacing())
        box.textChanged.connect(self.form.changed)
        return box

    @property
    def _picked(self) -> bool:
        return bool(self.method.currentData() == _PICKED)

    def _read(self) -> Values:
        names = self.subset.toPlainText().replace("\t", "\n")  # a row pasted from a sheet
        costs = self.costs.toPlainText().replace("\t", "=")  # two columns pasted from one
        return {
            "method": None if self._picked else self.method.currentData(),
            "feature": _filled_lines(names) if self._picked else (),
            "tolerance": self.tolerance.value() if self.tolerant.isChecked() else None,
            "cost": _filled_lines(costs),
        }

    def _write(self, values: Values) -> None:
        method = _PICKED if values["feature"] else values["method"]
        self.method.setCurrentIndex(self.method.findData(method))
        self.subset.setPlainText("\n".join(values["feature"]))
        self.costs.setPlainText("\n".join(values["cost"]))
        self.tolerant.setChecked(values["tolerance"] is not None)
        if values["tolerance"] is not None:
            self.tolerance.setValue(values["tolerance"])

    def _take_result(self) -> None:
        if isinstance(self.result, Reduct):
            self.subset.setPlainText("\n".join(self.result.features))

    def values_after(self, result: Result) -> dict[str, Any]:
        if isinstance(result, SchemeContest):
            return {"bins": result.entrants[result.best]}
        return {"bins": result.settings.bins} if isinstance(result, Discretization) else {}

    def adapt(self) -> None:
        exact = self.method.currentData() == "shortest"
        self.picking.setVisible(self._picked)
        for control, usable, reason in (
            (self.take, self.result is not None, _("There is no result yet.")),
            (self.tolerance, self.tolerant.isChecked(), _("Tick Tolerance to set it.")),
            (
                self.budget,
                exact or self.all.isChecked(),
                _("Only the shortest search has a time budget."),
            ),
            (self.prune, not (exact or self._picked), _("This applies only to RSReduct.")),
            (self.seed, self.shuffles.value() > 0, _("Only the shuffles are random.")),
            (self.w, self.formula.currentData() == "nunez", _("Only Núñez's formula has w.")),
        ):
            allow(control, "" if usable else reason)

    def obstacle(self) -> str:
        unnamed = self._picked and not self.subset.toPlainText().strip()
        return (
            super().obstacle()
            or self.no_classes()
            or (_("Type or paste the names of the features to judge.") if unnamed else "")
        )


def _filled_lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]
