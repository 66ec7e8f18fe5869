"""Browse the first ticked dataset, change roles, and make new datasets from it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QMenu, QTableView, QToolButton, QWidget

from immanqt.analysis import export, prepare
from immanqt.analysis.columns import column_table
from immanqt.analysis.feature_charts import distribution
from immanqt.analysis.inputs import treat
from immanqt.analysis.preparation import PrepareSettings
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import ChartOffer
from immanqt.analysis.study_charts import principal
from immanqt.charts.chart import Chart
from immanqt.core.binning.schemes import parse_scheme
from immanqt.core.classes import Classes, classes_of
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message, _
from immanqt.core.table import Table
from immanqt.files.formats.registry import DATASET_EXTENSIONS
from immanqt.gui.actions.writing import write_file
from immanqt.gui.charts.box import ChartBox
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tables.view import FastView, ResultTable
from immanqt.gui.tabs.data import steps
from immanqt.gui.tabs.data.cells import CellModel
from immanqt.gui.tabs.data.cleaning import CleanDialog, PotencyDialog
from immanqt.gui.widgets.controls import allow, ask, search_field
from immanqt.gui.widgets.icons import icon
from immanqt.gui.widgets.layouts import column, holder, row, splitter


class DataTab(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.search, self.columns, self.chart = (
            search_field(),
            ResultTable(controller.worker),
            ChartBox(),
        )
        self.model, self.cells = CellModel(), FastView()
        self.cells.setModel(self.model)
        self.cells.detach_headers()
        self.cells.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.cells.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        widest = self.fontMetrics().horizontalAdvance("-0.000123456 ") + 10
        self.cells.horizontalHeader().setDefaultSectionSize(widest)
        self._add_actions()

        tools = row(*map(_tool, self.steps), None)
        left = holder(column(row(self.search, _tool(self.roles.menuAction())), self.columns))
        right = splitter(Qt.Orientation.Vertical, self.cells, self.chart, (4200, 5800))
        both = splitter(Qt.Orientation.Horizontal, left, right, (5000, 5000))
        self.setLayout(column(tools, both, margin=8, grow=both))

        self.search.textChanged.connect(self.columns.table.search)
        self.columns.chosen.connect(self._show_column)
        self.columns.selectionModel().selectionChanged.connect(self._adapt)
        self.chart.pane.failed.connect(controller.failed)
        self.chart.pane.picked.connect(self._show_row)
        controller.changed.connect(self.refresh)
        self.refresh()

    def _add_actions(self) -> None:
        controller = self.controller

        def step(text: str, dialog: Callable[[], steps.StepDialog]) -> QAction:
            action = QAction(text, self)

            def show() -> None:
                ask(shown := dialog(), lambda: controller.add(shown.datasets))

            action.triggered.connect(lambda: controller.when_settled(show))
            return action

        self.missing = step(
            _("&Missing values…"), lambda: steps.MissingDialog(controller, self, self._data)
        )
        self.leave_out = step(
            _("Leave &out…"),
            lambda: steps.LeaveOutDialog(controller, self, self._data, self._rows()),
        )
        self.log = step(
            _("&Logarithm…"), lambda: steps.LogDialog(controller, self, self._data, self._names())
        )
        self.clean = step(_("&Clean…"), lambda: CleanDialog(controller, self, self._data))
        self.potency = step(_("Po&tency…"), lambda: PotencyDialog(controller, self, self._data))
        self.split = step(_("S&plit…"), lambda: steps.SplitDialog(controller, self, self._data))
        self.join = step(_("&Join…"), lambda: steps.JoinDialog(controller, self))
        self.save = QAction(icon("save"), _("&Save dataset…"), self)
        self.save.triggered.connect(lambda: controller.when_settled(self._save))
        self.steps = [self.clean, self.missing, self.leave_out, self.log, self.potency]
        self.steps += [self.split, self.join, self.save]

        self.roles = QMenu(_("Set role"), self)
        for setting, text in {
            "as_numeric": _("Numeric feature"),
            "as_nominal": _("Nominal feature"),
            "as_target": _("Target"),
            "as_subject": _("Subject: its rows count once"),
            "as_batch": _("Batch: rows are compared within it"),
            "as_label": _("Label: kept, not ranked"),
            "as_ignored": _("Ignored"),
        }.items():
            self.roles.addAction(text, partial(self.set_role, setting))
        self.columns.addAction(self.roles.menuAction())

    @property
    def _data(self) -> Dataset:
        return self.controller.state.ticked[0]

    def _rows(self) -> list[int]:
        return (
            list(self.cells.selected_places().tolist()) if self.model.dataset is self._data else []
        )

    def _names(self) -> list[str]:
        shown = self.model.dataset is self._data
        return self._data.names_of(self.columns.selected_rows()) if shown else []

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        data = next(iter(self.controller.state.ticked), None)
        if data is not self.model.dataset and (self.isVisible() or data is None):
            self.model.show(data)
            self.columns.show_table(Table({}), [])
            self.chart.offer({})
            self.chart.show_row(0)
            self.controller.worker.cancel(self)
            if data:
                self.controller.worker.start(
                    Message("Working"),
                    partial(column_table, data),
                    self._show_columns,
                    self,
                    background=True,
                )
        self._adapt()

    def _show_columns(self, table: Table) -> None:
        self.columns.show_table(table, [], aligned=False)
        if self.model.dataset and self.model.dataset.features.size:
            data, rule = self.model.dataset, self.controller.state.common.classes
            self.chart.offer(_offers(data, rule))
            self.chart.show_row(int(data.features[0]))

    def _adapt(self) -> None:
        ticked = self.controller.state.ticked
        for action in self.steps:
            allow(action, "" if ticked else _("Tick a dataset in the list on the left."))
        allow(self.join, "" if len(ticked) > 1 else _("Tick two or more datasets first."))
        selected = self.columns.selectionModel().hasSelection()
        allow(self.roles.menuAction(), "" if selected else _("Select columns in the list first."))

    def _show_column(self, column: int) -> None:
        if column >= 0:
            self.cells.scrollTo(
                self.model.index(max(self.cells.rowAt(0), 0), column),
                QTableView.ScrollHint.PositionAtCenter,
            )
            self.chart.show_row(column)

    def _show_row(self, row: int) -> None:
        self.cells.selectRow(row)
        self.chart.pane.select(row)

    def set_role(self, setting: str) -> None:
        """No value is lost by this, so the dataset is replaced in the list."""
        settings = PrepareSettings(**{setting: self._names()})  # type: ignore[arg-type]
        self.controller.edit(
            self._data.name,
            lambda data, task: replace(
                prepare.run([data], settings, task)[0], notices=data.notices
            ),
        )

    def _save(self) -> None:
        data = self._data
        write_file(
            self.controller, self, data.name, DATASET_EXTENSIONS, partial(export.save_dataset, data)
        )


def _offers(data: Dataset, rule: str) -> dict[str, ChartOffer]:
    def classes() -> Classes | None:
        with suppress(InputError):  # without classes there is still a chart
            return classes_of(data, rule)
        return None

    def plane(_column: int) -> Chart:
        return principal(treat(data, DataSettings()).data, classes())

    def histogram(column: int) -> Chart:
        return distribution(data, column, parse_scheme("20"), classes())

    return {
        "histogram": ChartOffer(Message("Histogram"), histogram),
        "pca": ChartOffer(Message("Principal components"), plane),
    }


def _tool(action: QAction) -> QToolButton:
    tool = QToolButton()
    tool.setDefaultAction(action)
    tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    tool.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    tool.setMinimumSize(tool.sizeHint().width() + 8, 26)
    return tool
