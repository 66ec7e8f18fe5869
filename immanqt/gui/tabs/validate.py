"""How many features to keep, and whether they can be trusted."""

from PySide6.QtWidgets import QCheckBox

from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.analysis.jobs.select.settings import SelectSettings
from immanqt.analysis.jobs.validate.result import Validation
from immanqt.analysis.jobs.validate.settings import ValidateSettings
from immanqt.core.dataset import Dataset
from immanqt.core.messages import _, listed
from immanqt.gui.panels.held_out import HeldOutChoice
from immanqt.gui.panels.job_tab import JobTab
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.controls import allow, button, label, tooltip
from immanqt.gui.widgets.folding import More
from immanqt.gui.widgets.layouts import column, fields, scrolled
from immanqt.gui.widgets.method_picker import MethodPicker


class ValidateTab(JobTab):
    job = "validate"

    def __init__(self, controller: Controller) -> None:
        hint = _("Press Run (F5) to see how well chosen features predict new rows.")
        super().__init__(controller, hint, table_share=0.45)
        bind_whole, automatic = self.form.bind_whole, _("automatic")
        self.picker = MethodPicker(self.form)
        self.test = HeldOutChoice(controller, self.form)
        self.taken = label(muted=True)
        self.folds = bind_whole("folds")
        self.use = button(_("Apply the suggested number"), self._use)
        self.use.setToolTip(
            tooltip(_("Chooses that many features on all the rows, in the Rank or Subsets tab."))
        )
        longest = _("Accuracy is measured for lists of one feature up to this many.")
        top = _("Stability tells how much lists of this many features agree between folds.")
        baselines = {"source": _("before any selection"), "selected": _("of this dataset")}
        controls = column(
            self.picker.layout,
            self.taken,
            fields((_("Test set"), self.test)),
            More(
                fields(
                    (_("Longest list tried"), bind_whole("max_features", tip=longest)),
                    (
                        _("List size for stability"),
                        bind_whole("k", none=automatic, tip=top),
                    ),
                    (_("Folds"), self.folds),
                    (_("Repeats"), bind_whole("repeats", none=automatic)),
                    (_("Seed"), bind_whole("seed")),
                    self.form.bind("balance", QCheckBox(_("Weigh the classes equally"))),
                    self.form.bind("bounded", QCheckBox(_("Predict within the training range"))),
                    (_("All features"), self.form.bind_choice("baseline", baselines)),
                )
            ),
            None,
            self.use,
        )
        self.lay_out(scrolled(controls))

    def sources(self) -> tuple[Dataset, ...]:
        return (*super().sources(), *self.test.chosen)

    def adapt(self) -> None:
        self.picker.adapt(has_classes=not self.no_classes())
        state = self.controller.state
        self.test.refresh()
        current = self.result and self.result.datasets == self.sources()
        futile = isinstance(self.result, Validation) and not self.result.suggested
        reason = _("Nothing beats chance, so no features are suggested.") if futile else ""
        allow(self.use, reason if current else _("Run first."))
        settings = state.settings_of(self.job)
        assert isinstance(settings, ValidateSettings)
        taken = [settings.prefilter, _("Hide constants") * settings.hide_constant]
        self.taken.setText(_("As in Rank: {options}").format(options=listed(filter(None, taken))))
        self.taken.setVisible(any(taken) and not settings.method)

    def obstacle(self) -> str:
        return super().obstacle() or self.no_classes()

    def _use(self) -> None:
        assert isinstance(self.result, Validation)
        validated, count = self.result.settings, self.result.suggested
        current = self.controller.state.settings_of("select" if validated.method else "rank")
        assert count and isinstance(current, RankSettings | SelectSettings)
        self.controller.requested.emit(validated.applied_over(current, count))
