"""The result table: in-cell bars, sorting and copy, fluid at any length."""

import io
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QFocusEvent,
    QGuiApplication,
    QKeySequence,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from immanqt.core.arrays import Ints, Mask
from immanqt.core.messages import Message, _
from immanqt.core.table import Table, cell_text
from immanqt.core.task import Task
from immanqt.files.formats.delimited import write_csv
from immanqt.gui.shared.worker import Worker
from immanqt.gui.tables.model import Index, TableModel
from immanqt.gui.widgets.icons import icon
from immanqt.gui.widgets.theme import chart_theme

_NAMING = ("rank", "step", "combination", "dataset", "scheme", "method", "feature", "k")
_TELLING = ("q", "higher_in", "difference", "level", "source", "description")
_WIDEST = 200
_MEASURED_ROWS = 40


class FastView(QTableView):
    """A table view that never walks over all of its rows or columns."""

    def __init__(self) -> None:
        super().__init__()
        self.setAlternatingRowColors(True)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)

    def detach_headers(self) -> None:
        """Call after `setModel`. A header would check every cell of a selection on each repaint."""
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)
            header.setSelectionModel(QItemSelectionModel(self.model(), self))

    def selected_places(self) -> Ints:
        """The selected rows of the model, found from ranges and not cell by cell."""
        chosen = np.zeros(self.model().rowCount(), bool)
        for part in self.selectionModel().selection().toList():
            chosen[part.top() : part.bottom() + 1] = True
        return np.flatnonzero(chosen)

    def paintEvent(self, event: QPaintEvent) -> None:
        # Entering Python here keeps the interpreter lock for the whole repaint. Otherwise each
        # of the model's thousands of answers would wait its turn behind a busy worker.
        super().paintEvent(event)


class _Bars(QStyledItemDelegate):
    def __init__(self, view: "ResultTable") -> None:
        super().__init__(view)
        self._model = view.table
        self.longest: dict[int, float] = {}

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        longest = self.longest.get(index.column())
        if not longest or not (share := abs(self._model.cell(index)) / longest) > 0:
            return
        levels = self._model.levels
        level = 0 if levels is None else levels[self._model.rows[index.row()]]
        colour = QColor(chart_theme(option.palette).levels[level])
        colour.setAlpha(30 if option.state & QStyle.StateFlag.State_Selected else 80)
        bar = QRectF(option.rect).adjusted(4, 3, -1, -3)
        bar.setWidth(bar.width() * min(share, 1))
        painter.fillRect(bar, colour)


class ResultTable(FastView):
    chosen = Signal(int)  # a row of the table, or −1

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self.table = TableModel()
        self.setModel(self.table)
        self.detach_headers()
        self._bars = _Bars(self)
        self._current = -1
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.horizontalHeader().setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self.horizontalHeader().sortIndicatorChanged.connect(self._fit_arrow)
        self.selectionModel().currentRowChanged.connect(self._row_changed)
        self.table.modelReset.connect(self._restore_choice)
        copy = QAction(icon("copy"), _("Copy"), self)
        copy.setShortcut(QKeySequence.StandardKey.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copy.triggered.connect(self.copy)
        self.addAction(copy)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def show_table(
        self,
        table: Table,
        bars: list[str],
        levels: Ints | None = None,
        *,
        aligned: bool = True,
        headings: Sequence[str] = (),
        faint: Mask | None = None,
    ) -> None:
        self._current = -1
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.table.set_table(table, levels, aligned=aligned, headings=headings, faint=faint)
        self._bars.longest = {}
        names = self.table.names
        # What names a row comes first, then the leading score and what tells of it.
        first = (*_NAMING, *bars[:1], *_TELLING, *bars, "note") if bars else ()
        leading = [name for name in first if name in names]
        shown = list(dict.fromkeys([*leading, *names]))
        header.setStretchLastSection(
            bool(shown) and self.table.columns[names.index(shown[-1])].dtype == object
        )
        for place, name in enumerate(shown):
            cells = self.table.columns[at := names.index(name)]
            header.moveSection(header.visualIndex(at), place)
            self.setItemDelegateForColumn(at, self._bars)
            if name in bars:
                self._bars.longest[at] = np.abs(cells).max(initial=0, where=np.isfinite(cells))
            sample = [*cells[:_MEASURED_ROWS].tolist(), *cells[-1:].tolist()]
            texts = [cell_text(cell, self.table.formats[at]) for cell in sample]
            width = max(
                map(self.fontMetrics().horizontalAdvance, [*texts, self.table.headings[at]])
            )
            self.setColumnWidth(at, min(width + 16, _WIDEST))

    def wrap_column(self, name: str) -> None:
        """For a short table of long texts, which must be read whole."""
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        modes = QHeaderView.ResizeMode
        self.horizontalHeader().setSectionResizeMode(self.table.names.index(name), modes.Stretch)
        self.verticalHeader().setSectionResizeMode(modes.ResizeToContents)

    def _fit_arrow(self, column: int) -> None:
        """Only the sorted column needs room for the arrow."""
        if column >= 0:
            needed = self.horizontalHeader().sectionSizeHint(column)
            self.setColumnWidth(column, max(self.columnWidth(column), needed))

    def choose(self, row: int) -> None:
        """Select a row of the table, wherever sorting has put it."""
        for place in np.flatnonzero(self.table.rows == row).tolist():
            index = self.table.index(place, max(self.columnAt(0), 0))
            flags = QItemSelectionModel.SelectionFlag
            self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
            self.scrollTo(index)

    def selected_rows(self) -> Ints:
        """The selected rows of the table, in the order shown."""
        return self.table.rows[self.selected_places()]

    def selected_features(self) -> list[str]:
        columns = dict(zip(self.table.names, self.table.columns, strict=True))
        names = columns.get("feature", columns.get("column"))
        return [] if names is None else list(names[self.selected_rows()])

    def copy(self) -> None:
        """Put the selected rows, or else all of them, on the clipboard for a spreadsheet."""
        rows = self.selected_rows()
        table = Table(dict(zip(self.table.names, self.table.columns, strict=True)))
        rows = rows if rows.size else self.table.rows

        def work(task: Task) -> str:
            write_csv(table.take(rows), text := io.StringIO(), "\t", task)
            return text.getvalue()

        self._worker.start(Message("Copying"), work, QGuiApplication.clipboard().setText, "copy")

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab makes the first row current, which the charts follow, so show it as selected."""
        super().focusInEvent(event)
        if not self.selectionModel().hasSelection():
            self.choose(self._current)

    def _row_changed(self, index: Index) -> None:
        self._current = int(self.table.rows[index.row()]) if index.isValid() else -1
        self.chosen.emit(self._current)

    def _restore_choice(self) -> None:
        self.choose(self._current)
