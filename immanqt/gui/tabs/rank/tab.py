"""Measures and bins on the left; ranking and output above the result."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from immanqt.analysis.job import DataSettings, Result
from immanqt.analysis.jobs.rank.evidence import with_chance
from immanqt.analysis.jobs.rank.result import Ranking
from immanqt.analysis.jobs.rank.run import without_chance
from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.core.binning.schemes import SCHEME_HELP
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message, _
from immanqt.core.task import Task
from immanqt.gui.panels.job_tab import JobTab
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tabs.rank.measures import MeasurePanels
from immanqt.gui.tabs.rank.ordering import RankingBox
from immanqt.gui.tabs.rank.output import OutputBox
from immanqt.gui.widgets.layouts import column, fields, holder, row
from immanqt.gui.widgets.pickers import bins_field

_CHANCE = "chance"  # a lane of the worker


class RankTab(JobTab):
    job = "rank"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("Tick measures, choose the bins, and press Run (F5)."), 0.6)
        self.measures = MeasurePanels(self.form)
        several = _("Separate several schemes with semicolons.")
        self.bins = self.form.bind("bins", bins_field([*SCHEME_HELP, "10; 50; 100"], several))
        self.ranking, self.output = RankingBox(self.form), OutputBox(self.form)
        self.form.add(lambda: {"chance": self.measures.supervised}, lambda _: None)
        controls = column(self.measures, fields((_("Discretization (bins)"), self.bins)))
        self.lay_out(holder(controls), row(self.ranking, self.output, grow=self.output))

    def adapt(self) -> None:
        ticked = self.controller.workspace.ticked
        self.measures.adapt(self.no_classes(), all(data.target is not None for data in ticked))
        with suppress(InputError):  # the bins may be half typed
            chosen = RankSettings(
                measures=",".join(self.measures.ticked()), bins=self.bins.currentText()
            )
            self.ranking.adapt(chosen.criteria(has_target=False))

    def compute(self, datasets: Sequence[Dataset], settings: DataSettings, task: Task) -> Result:
        assert isinstance(settings, RankSettings)
        return without_chance(datasets, settings, task)

    def finish(self, result: Result) -> None:
        """The chance line follows in the background."""
        assert isinstance(result, Ranking)
        super().finish(result)
        self.controller.worker.cancel(_CHANCE)
        if result.tested and result.chance is None:
            self.controller.worker.start(
                Message("Finding the chance line"),
                lambda task: with_chance(result, task).tabulated(),
                partial(self._add_chance, result),
                _CHANCE,
            )

    def _add_chance(self, before: Result, after: Result) -> None:
        if self.result is before:
            self.controller.workspace.results[self.job] = after
            self.view.amend(after)

    def obstacle(self) -> str:
        return super().obstacle() or ("" if self.measures.ticked() else _("Tick a measure first."))
