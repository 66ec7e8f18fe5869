"""The search field of a result, which also takes a list of features to mark."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit

from immanqt.analysis.overlap import Marked, list_in, marked_in
from immanqt.analysis.result import Result
from immanqt.core.messages import Message, _
from immanqt.files.formats.registry import READ_EXTENSIONS
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tables.view import ResultTable
from immanqt.gui.widgets import file_dialogs
from immanqt.gui.widgets.controls import label, search_field
from immanqt.gui.widgets.icons import icon
from immanqt.gui.widgets.layouts import holder, row
from immanqt.gui.widgets.wording import sentences


class ListSearch(QObject):
    """One name filters the table. Several are marked, and `strip` tells their overlap."""

    marked = Signal(object)  # the rows, as a frozenset

    def __init__(self, controller: Controller, table: ResultTable) -> None:
        super().__init__(table)
        self._controller, self._table = controller, table
        self._result: Result | None = None
        self._found: Marked | None = None
        self.field = search_field()
        self.browse = self.field.addAction(icon("open"), QLineEdit.ActionPosition.TrailingPosition)
        self.browse.setToolTip(_("Mark the features that a file lists"))
        self.remark, self.only = label(), QCheckBox(_("Only these"))
        self.strip = holder(row(self.remark, self.only, grow=self.remark))
        self.strip.hide()
        self.field.textChanged.connect(self._search)
        self.browse.triggered.connect(self._read_file)
        self.only.toggled.connect(self._apply)

    def follow(self, result: Result | None) -> None:
        self._result = result
        lists = bool(result and result.ranked)
        self.browse.setVisible(lists)
        self.field.setPlaceholderText(
            _("Search, or paste a list") if lists else _("Search by name")
        )
        self._search()

    def reveal(self) -> None:
        """Stop hiding rows."""
        if self._found:
            self.only.setChecked(False)
        else:
            self.field.clear()

    def _search(self) -> None:
        result, text, worker = self._result, self.field.text(), self._controller.worker
        worker.cancel(self)
        self._show(None)
        if result and result.ranked and len(text.replace(",", " ").replace(";", " ").split()) > 1:
            worker.start(
                Message("Working"),
                lambda _: marked_in(result, text),
                self._show,
                self,
                background=True,
            )

    def _show(self, found: Marked | None) -> None:
        changed, self._found = bool(found or self._found), found
        self.strip.setVisible(bool(found))
        self.remark.setText(sentences(found.remarks) if found else "")
        self._apply()
        if changed:
            self.marked.emit(frozenset(found.rows.tolist() if found else ()))

    def _apply(self) -> None:
        if self._found:
            self._table.table.mark(self._found.rows, only=self.only.isChecked())
        else:
            self._table.table.search(self.field.text())

    def _read_file(self) -> None:
        controller, result = self._controller, self._result
        paths = file_dialogs.files_to_open(
            self.field, controller.preferences, _("Open"), READ_EXTENSIONS
        )
        if paths and result:
            controller.failed.emit(None)
            controller.worker.start(
                Message("Opening"), partial(list_in, paths[0], result), self.field.setText
            )
