"""A dialog for each step that makes a new dataset. Each counts what will change."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout, QListWidget, QListWidgetItem, QWidget

from immanqt.analysis import prepare
from immanqt.analysis.preparation import PrepareSettings
from immanqt.analysis.splitting import marking_columns
from immanqt.core.classes import classes_of
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, _
from immanqt.gui.dialogs.preview import PreviewDialog, Work
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.controls import allow, choice, label, line
from immanqt.gui.widgets.layouts import column, fields
from immanqt.gui.widgets.pickers import missing_rules


class StepDialog(PreviewDialog):
    """`suffix` marks the new dataset's name, where the step gives it none."""

    def __init__(
        self,
        controller: Controller,
        parent: QWidget,
        title: str,
        suffix: str,
        sources: Sequence[Dataset],
    ) -> None:
        super().__init__(controller, parent, title, PrepareSettings)
        self.sources, self._suffix = sources, suffix
        target = sources[0].target
        numeric = target is not None and target not in sources[0].categories
        self.classes = controller.state.common.classes if numeric else ""

    def lay_out(self, *rows: tuple[str, QWidget] | QWidget) -> None:
        controls = fields(*rows)
        controls.setRowWrapPolicy(QFormLayout.RowWrapPolicy.DontWrapRows)
        self.outcome.setMinimumHeight(6 * self.fontMetrics().height())
        self.outcome.setMaximumHeight(1000)
        self.setLayout(column(controls, self.footer, margin=12, grow=self.footer))
        self.resize(620, 0)

    def values(self) -> dict[str, Any]:
        return self.form.values()

    def work(self) -> Work:
        settings = PrepareSettings(classes=self.classes, **self.values())
        sources, suffix = self.sources, self._suffix
        return lambda task: [
            replace(data, name=f"{data.name} ({suffix})") if suffix else data
            for data in prepare.run(sources, settings, task)
        ]


class MissingDialog(StepDialog):
    def __init__(self, controller: Controller, parent: QWidget, data: Dataset) -> None:
        super().__init__(controller, parent, _("Missing values"), _("treated"), [data])
        rules = {rule: text for rule, text in missing_rules().items() if rule not in ("keep", "0")}
        self.rule = self.form.watch(choice(rules | {"": _("Fill with a number")}))
        self.number = self.form.watch(line("0"))
        limit = self.form.bind_decimal("max_missing", 5, 0)
        limit.setValue(controller.state.common.max_missing)
        self.lay_out(
            (_("Treatment"), self.rule),
            (_("Number"), self.number),
            (_("First set aside features with more missing than (%)"), limit),
        )

    def values(self) -> dict[str, Any]:
        rule = self.rule.currentData()
        allow(self.number, _("Choose to fill with a number first.") if rule else "")
        return super().values() | {"missing": rule or self.number.text() or "0"}


class LeaveOutDialog(StepDialog):
    def __init__(
        self, controller: Controller, parent: QWidget, data: Dataset, rows: list[int]
    ) -> None:
        super().__init__(
            controller, parent, _("Leave out rows or classes"), _("fewer rows"), [data]
        )
        self._rows = rows
        text = _("The rows selected in the table ({count})").format(count=len(rows))
        self.selected = self.form.watch(QCheckBox(text))
        self.selected.setChecked(bool(rows))
        allow(self.selected, "" if rows else _("Select rows in the table first."))
        self.names = QListWidget()
        try:
            names = classes_of(data, self.classes).names
        except InputError as error:
            names = ()
            allow(self.names, str(error))
        for name in names:
            QListWidgetItem(name, self.names).setCheckState(Qt.CheckState.Unchecked)
        self.names.itemChanged.connect(self.form.changed)
        self.lay_out(self.selected, label(_("All rows of these classes:")), self.names)

    def values(self) -> dict[str, Any]:
        items = map(self.names.item, range(self.names.count()))
        classes = [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
        rows = [f"#{row + 1}" for row in self._rows] if self.selected.isChecked() else []
        if not classes and not rows:
            raise InputError("Tick what is to be left out.")
        return {"drop_row": rows, "drop_class": classes}


class LogDialog(StepDialog):
    def __init__(
        self, controller: Controller, parent: QWidget, data: Dataset, names: list[str]
    ) -> None:
        super().__init__(controller, parent, _("Logarithm"), "log", [data])
        self._names = names
        selected = {"selected": _("The selected columns ({count})").format(count=len(names))}
        self.scope = self.form.watch(choice((selected if names else {}) | {"*": _("All features")}))
        self.offset = self.form.bind_decimal("log_offset", 1, 4)
        base = self.form.bind_choice("log_base", {})
        self.lay_out(
            (_("Columns"), self.scope), (_("Base"), base), (_("Offset added to x"), self.offset)
        )

    def values(self) -> dict[str, Any]:
        return super().values() | {"log": "*" if self.scope.currentData() == "*" else self._names}


class SplitDialog(StepDialog):
    def __init__(self, controller: Controller, parent: QWidget, data: Dataset) -> None:
        super().__init__(controller, parent, _("Split"), "", [data])
        ways = {
            "random": _("Training and test sets, stratified"),
            "kennard-stone": _("Training and test sets, by Kennard-Stone"),
            "sorted": _("Training and test sets, by sorted activity"),
            "column": _("Training and test sets, as a column says"),
            "class": _("One dataset for each class"),
        }
        self.way = self.form.watch(choice(ways))
        self.share = self.form.bind_decimal("split", 0.05)
        self.share.setValue(0.25)
        self.seed = self.form.bind_whole("seed")
        marked, others = marking_columns(data)
        self.column = self.form.watch(choice({name: name for name in [*marked, *others]}))
        if marked:
            self.way.setCurrentIndex(self.way.findData("column"))
        self.lay_out(
            (_("Into"), self.way),
            (_("Column"), self.column),
            (_("Share for the test set"), self.share),
            (_("Seed"), self.seed),
        )

    def values(self) -> dict[str, Any]:
        way, unused = self.way.currentData(), _("This kind of split does not use it.")
        allow(self.column, "" if way == "column" else unused)
        allow(self.share, unused if way in ("column", "class") else "")
        allow(self.seed, "" if way == "random" else unused)
        if way == "column" and not self.column.count():
            raise InputError("No label or nominal column holds just a few values.")
        others: dict[str, dict[str, Any]] = {
            "class": {"split_by_class": True},
            "column": {"split_by": self.column.currentData()},
        }
        return others.get(way) or super().values() | {"split_method": way}


class JoinDialog(StepDialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(
            controller, parent, _("Join the ticked datasets"), "", controller.state.ticked
        )
        ways = {
            "rows": _("By rows: features are matched by name"),
            "columns": _("By columns: rows are matched by id"),
        }
        self.way = self.form.bind_choice("join", ways)
        self.as_classes = self.form.watch(QCheckBox(_("Each dataset becomes a class")))
        self.lay_out((_("Join"), self.way), self.as_classes)

    def values(self) -> dict[str, Any]:
        by_rows = self.way.currentData() == "rows"
        allow(self.as_classes, "" if by_rows else _("Only for a join by rows."))
        return super().values() | {"groups": "datasets" if self.as_classes.isChecked() else None}
