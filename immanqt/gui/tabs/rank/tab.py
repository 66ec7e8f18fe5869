"""Measures and bins on the left; ranking and output above the result."""

from contextlib import suppress

from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.core.binning.schemes import SCHEME_HELP
from immanqt.core.messages import InputError, _
from immanqt.gui.panels.job_tab import JobTab
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tabs.rank.measures import MeasurePanels
from immanqt.gui.tabs.rank.ordering import RankingBox
from immanqt.gui.tabs.rank.output import OutputBox
from immanqt.gui.widgets.layouts import column, fields, holder, row
from immanqt.gui.widgets.pickers import bins_field


class RankTab(JobTab):
    job = "rank"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("Tick measures, choose the bins, and press Run (F5)."), 0.52)
        self.measures = MeasurePanels(self.form)
        several = _("Separate several schemes with semicolons.")
        self.bins = self.form.bind("bins", bins_field([*SCHEME_HELP, "10; 50; 100"], several))
        self.ranking, self.output = RankingBox(self.form), OutputBox(self.form)
        self.form.add(lambda: {"chance": self.measures.supervised}, lambda _: None)
        controls = column(self.measures, fields((_("Discretization (bins)"), self.bins)))
        self.lay_out(holder(controls), row(self.ranking, self.output, grow=self.output))

    def adapt(self) -> None:
        ticked = self.controller.state.ticked
        self.measures.adapt(self.no_classes(), all(data.target is not None for data in ticked))
        with suppress(InputError):  # the bins may be half typed
            chosen = RankSettings(
                measures=",".join(self.measures.ticked()), bins=self.bins.currentText()
            )
            self.ranking.adapt(chosen.criteria(has_target=False))

    def obstacle(self) -> str:
        return super().obstacle() or ("" if self.measures.ticked() else _("Tick a measure first."))
