"""Cut features into intervals by a scheme, by saved cuts, or by the user's own."""

from PySide6.QtWidgets import QCheckBox

from immanqt.analysis.jobs.discretize.contest import SchemeContest
from immanqt.analysis.jobs.discretize.result import Discretization
from immanqt.analysis.jobs.discretize.saved import save_cuts
from immanqt.analysis.jobs.discretize.settings import DiscretizeSettings
from immanqt.analysis.result import Result
from immanqt.core.messages import _
from immanqt.core.table import number_text
from immanqt.gui.actions.writing import write_file
from immanqt.gui.panels.job_tab import JobTab
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.controls import allow, button, label, line
from immanqt.gui.widgets.file_field import FileField
from immanqt.gui.widgets.form import Values
from immanqt.gui.widgets.layouts import column, fields, row, scrolled
from immanqt.gui.widgets.pickers import bins_field
from immanqt.workspace.commands import change_settings


class DiscretizeTab(JobTab):
    job = "discretize"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("Choose a scheme, such as caim or mdl, and press Run (F5)."))
        form = self.form
        self._own: dict[str, str] = {}
        self._edited_row = 0
        form.add(
            lambda: {"cut": [f"{name}={cuts}" for name, cuts in self._own.items()]}, self._show_own
        )
        self.bins = form.bind("bins", bins_field())
        self.compare = form.bind("compare", QCheckBox(_("Compare several schemes")))
        self.compare.clicked.connect(self._offer_schemes)
        self.saved = FileField(controller.preferences, _("Saved cuts"), [".json"])
        form.bind("apply_cuts", self.saved.path)
        codes = form.bind("codes", QCheckBox(_("Export intervals as 0, 1, 2…")))
        self.feature = label(muted=True)
        self.cuts = line(_("such as 1.5; 3"))
        self.cuts.setAccessibleName(_("Your own cuts"))
        self.cuts.returnPressed.connect(self._apply)
        self.apply, self.reset = button(_("Apply"), self._apply), button(_("Undo all"), self._reset)
        self.save = button(_("Save cuts…"), self._save, "save")
        controls = column(
            fields((_("Scheme"), self.bins)),
            self.compare,
            label(_("Or apply saved cuts:")),
            self.saved,
            codes,
            label(_("Your own cuts"), bold=True),
            self.feature,
            self.cuts,
            row(self.apply, self.reset),
            None,
            self.save,
        )
        self.view.chosen.connect(self._show_cuts)
        self._show_cuts(-1)
        controller.committing.connect(self._commit)
        if self.job not in controller.state.settings:
            controller.workspace.amend(change_settings(self.job, {"bins": "caim"}))
        self.lay_out(scrolled(controls))

    def adapt(self) -> None:
        allow(self.bins, _("Saved cuts are applied instead.") if self.saved.path.text() else "")
        allow(self.save, "" if isinstance(self.result, Discretization) else _("Run first."))
        ticked = self.controller.state.ticked
        self._own = {n: c for n, c in self._own.items() if any(n in d.positions for d in ticked)}
        allow(self.reset, "" if self._own else _("No cuts have been typed."))

    def _offer_schemes(self, several: bool) -> None:
        """Going back to one scheme takes that of the selected row."""
        if several and ";" not in self.bins.currentText():
            self.bins.setCurrentText("caim; mdl; 10; q5")
        elif not several and isinstance(self.result, SchemeContest):
            self.bins.setCurrentText(self.result.entrants[max(self.view.row, 0)])
        elif not several:
            self.bins.setCurrentText(self.bins.currentText().partition(";")[0])

    def finish(self, result: Result) -> None:
        super().finish(result)
        if isinstance(result, SchemeContest):
            self._edited_row = result.best
        self.view.table.choose(min(self._edited_row, len(result.table) - 1))
        self._edited_row = 0

    def _show_own(self, values: Values) -> None:
        self._own = DiscretizeSettings(cut=values["cut"]).own_cuts()

    def _show_cuts(self, row: int) -> None:
        result = self.result if isinstance(self.result, Discretization) and row >= 0 else None
        self.feature.setText(result.table.columns["feature"][row] if result else "")
        self.cuts.setText(
            "; ".join(map(number_text, result.cuts.row(row).points if result else ()))
        )
        for control in (self.cuts, self.apply):
            allow(control, "" if result else _("Run, and select a feature first."))

    def _apply(self) -> None:
        if self.view.row >= 0:
            self._take_cuts()
            self.run()

    def _commit(self) -> None:
        if self.cuts.isModified() and self.view.row >= 0:
            self._take_cuts()

    def _take_cuts(self) -> None:
        self._own[self.feature.text()] = self.cuts.text()
        self._edited_row = self.view.row
        self.cuts.setModified(False)
        self.form.changed.emit()

    def _reset(self) -> None:
        self._own = {}
        self.cuts.setModified(False)
        self.form.changed.emit()
        self.run()

    def _save(self) -> None:
        result = self.result
        assert result

        stem = f"{result.datasets[0].name} - {_('cuts')}"
        write_file(
            self.controller,
            self,
            stem,
            [".json"],
            lambda path, _: save_cuts(result.to_json(), path),
        )
