"""Compare the ticked datasets, or the families of one."""

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from immanqt.core.messages import _
from immanqt.gui.panels.job_tab import JobTab
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.controls import allow, label, line
from immanqt.gui.widgets.file_field import FileField
from immanqt.gui.widgets.folding import More
from immanqt.gui.widgets.layouts import column, fields, scrolled
from immanqt.gui.widgets.method_picker import MethodPicker


class CompareTab(JobTab):
    job = "compare"

    def __init__(self, controller: Controller) -> None:
        hint = _("Tick several datasets, or split one into families, and press Run (F5).")
        super().__init__(controller, hint, table_share=0.27, stacked=True)
        form = self.form
        self.picker = MethodPicker(form)
        tip = _("Makes datasets or families of unequal size comparable.")
        self.best = form.bind_whole("best", _("all"), tip)
        self.cutoff = form.bind("cutoff", line(_("0.5 or 80%")))
        self.table = FileField(
            controller.preferences, _("A table with the columns feature and family")
        )
        form.bind("families", self.table.path)
        self.rules = QPlainTextEdit()
        self.rules.setPlaceholderText("Chi = Chi*, Kappa*\nVSA = *VSA*")
        self.rules.setTabChangesFocus(True)
        self.rules.textChanged.connect(form.changed)
        form.add(
            lambda: {"family": self._rules()},
            lambda values: self.rules.setPlainText("\n".join(values["family"])),
        )
        self.by_source = form.bind("sources", QCheckBox(_("By the datasets that were joined")))
        controls = column(
            self.picker.layout,
            fields(
                (_("Top features only"), self.best),
                (_("Cut-off"), self.cutoff),
            ),
            label(_("Families of one dataset"), bold=True),
            self.by_source,
            label(_("From a table:")),
            self.table,
            label(_("By name patterns, a family a line:")),
            self.rules,
            More(fields(form.bind("equal_rows", QCheckBox(_("Compare at equal row counts"))))),
        )
        self.lay_out(scrolled(controls))

    def _rules(self) -> list[str]:
        lines = self.rules.toPlainText().splitlines() if self.rules.isEnabled() else []
        return [text for text in lines if text.strip()]

    def adapt(self) -> None:
        ticked = self.controller.state.ticked
        self.picker.adapt(has_classes=all(data.target is not None for data in ticked))
        several = len(ticked) > 1
        joined = len(ticked) == 1 and any(len(o.parents) > 1 for o in ticked[0].origins())
        allow(self.by_source, "" if joined else _("Only for a dataset that was joined by columns."))
        for control in (self.table, self.rules):
            allow(
                control,
                _("Families are compared within one dataset, not several.") if several else "",
            )
