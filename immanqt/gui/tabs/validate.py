"""How many features to keep, and whether they can be trusted."""

from immanqt.analysis.jobs.validate.result import Validation
from immanqt.core.dataset import Dataset
from immanqt.core.messages import _
from immanqt.gui.panels.job_tab import JobTab
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.controls import allow, button, choice, label, tooltip, whole
from immanqt.gui.widgets.layouts import column, fields, scrolled
from immanqt.gui.widgets.method_picker import MethodPicker


class ValidateTab(JobTab):
    job = "validate"

    def __init__(self, controller: Controller) -> None:
        hint = _("Press Run (F5) to see how well chosen features predict new rows.")
        super().__init__(controller, hint, table_share=0.5)
        bind, automatic = self.form.bind, _("automatic")
        self.picker = MethodPicker(self.form, plain_ranking=True)
        self.test = self.form.watch(choice({}, _("An open dataset that is not ticked.")))
        self._tests: list[Dataset | None] = []
        self._test: Dataset | None = None
        if isinstance(self.result, Validation) and self.result.settings.last_is_test:
            self._test = self.result.datasets[-1]
        self.form.add(lambda: {"last_is_test": self._test is not None}, lambda _: None)
        self.folds = bind("folds", whole(2, 100))
        self.use = button(_("Apply the suggested number"), self._use)
        self.use.setToolTip(
            tooltip(_("Chooses that many features on all the rows, in the Rank or Subsets tab."))
        )
        longest = _("Accuracy is measured for lists of one feature up to this many.")
        top = _("Stability tells how much lists of this many features agree between folds.")
        controls = column(
            self.picker.layout,
            label(_("Cross-validation"), bold=True),
            fields(
                (_("Longest list tried"), bind("max_features", whole(1, 99_999, tip=longest))),
                (
                    _("List size for stability"),
                    bind("k", whole(0, 99_999, none=automatic, tip=top)),
                ),
                (_("Folds"), self.folds),
                (_("Repeats"), bind("repeats", whole(0, 100, none=automatic))),
                (_("Seed"), bind("seed", whole(0, 999_999))),
                (_("Test set"), self.test),
            ),
            None,
            self.use,
        )
        self.lay_out(scrolled(controls))

    def sources(self) -> tuple[Dataset, ...]:
        return (*super().sources(), *filter(None, [self._test]))

    def adapt(self) -> None:
        self.picker.adapt(self.no_classes())
        workspace = self.controller.workspace
        before = self._tests[self.test.currentIndex()] if self._tests else self._test
        tests = [None, *(data for data in workspace.datasets if data not in workspace.ticked)]
        if tests != self._tests:
            self._tests = tests
            self.test.clear()
            self.test.addItems([data.name if data else _("none") for data in tests])
            self.test.setCurrentIndex(tests.index(before) if before in tests else 0)
        self._test = tests[self.test.currentIndex()]
        current = self.result and self.result.datasets == self.sources()
        allow(self.use, "" if current else _("Run first."))

    def obstacle(self) -> str:
        return super().obstacle() or self.no_classes()

    def _use(self) -> None:
        assert isinstance(self.result, Validation)
        self.controller.requested.emit(self.result.proposal)
