"""Choose features that work together."""

from immanqt.analysis.jobs.select.settings import DEFAULT_COUNT
from immanqt.core.messages import _
from immanqt.gui.panels.job_tab import JobTab
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.layouts import column, fields, scrolled
from immanqt.gui.widgets.method_picker import MethodPicker


class SubsetsTab(JobTab):
    job = "select"

    def __init__(self, controller: Controller) -> None:
        super().__init__(
            controller,
            _("Choose a method that avoids near copies, and press Run (F5)."),
        )
        self.picker = MethodPicker(self.form)
        tip = _(
            "Automatic is while the evidence lasts, {count}, or all that a filter keeps."
        ).format(count=DEFAULT_COUNT)
        self.count = self.form.bind_whole("k", _("automatic"), tip)
        self.lay_out(
            scrolled(column(self.picker.layout, fields((_("How many"), self.count)), None))
        )

    def adapt(self) -> None:
        self.picker.adapt(has_classes=not self.no_classes())

    def obstacle(self) -> str:
        return super().obstacle() or (self.no_classes() if self.picker.needs_classes else "")
