"""Shows any job's result: its headline and notices, its tables, and its charts beside them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedLayout, QTabWidget, QWidget

from immanqt.analysis.headings import heading
from immanqt.analysis.job import Gives
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.result import Result
from immanqt.core.messages import _
from immanqt.core.table import Table
from immanqt.gui.charts.box import ChartBox
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tables.view import ResultTable
from immanqt.gui.widgets.banner import HINT, Banner
from immanqt.gui.widgets.controls import button, label, search_field, tooltip
from immanqt.gui.widgets.layouts import column, holder, row, splitter
from immanqt.gui.widgets.notices import NoticeButton
from immanqt.gui.widgets.wording import notes_in, sentences, warnings_in


class ResultView(QWidget):
    chosen = Signal(int)
    kept = Signal()
    modelled = Signal()

    def __init__(self, controller: Controller, hint: str, table_share: float) -> None:
        super().__init__()
        self._worker = controller.worker
        self.result: Result | None = None
        self.row = -1
        self.search = search_field()
        self.headline, self.notices = label(), NoticeButton()
        self.headline.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.warning = Banner(HINT)
        self.keep = button(_("Keep"), self.kept.emit, "table")
        self.keep.setToolTip(
            tooltip(_("Make a new dataset of this result, to go on with in another tab."))
        )
        self.model = button(_("Build a model"), self.modelled.emit)
        self.model.setToolTip(
            tooltip(_("Of this result's features, or of the rows that you select."))
        )
        self.table = ResultTable(controller.worker)
        self.tables = QTabWidget()
        self.tables.setDocumentMode(True)
        self.tables.setTabBarAutoHide(True)
        self.tables.setFocusProxy(None)  # type: ignore[arg-type]
        self.tables.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # or Tab sticks at its hidden bar
        self.tables.setTabPosition(QTabWidget.TabPosition.South)
        self.tables.addTab(self.table, _("Result"))
        self.overview, self.detail = ChartBox(), ChartBox()

        charts = splitter(Qt.Orientation.Vertical, self.overview, self.detail, (5500, 4500))
        self.row_table = ResultTable(controller.worker)
        tables = splitter(Qt.Orientation.Vertical, self.tables, self.row_table, (7000, 3000))
        left = holder(
            column(row(self.search, self.notices, self.keep, self.model), tables, grow=tables)
        )
        both = splitter(
            Qt.Orientation.Horizontal,
            left,
            charts,
            (round(1e4 * table_share), round(1e4 * (1 - table_share))),
        )
        empty = label(hint, muted=True)
        empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        empty.setMargin(40)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(empty)
        self._pages.addWidget(holder(column(self.warning, self.headline, both, grow=both)))

        self.search.textChanged.connect(self.table.table.search)
        self.table.chosen.connect(self._choose)
        for box in (self.overview, self.detail):
            box.pane.picked.connect(self._pick)
            box.pane.failed.connect(controller.failed)

    def show_result(self, result: Result | None) -> None:
        self.row = -1
        self.chosen.emit(-1)
        self._pages.setCurrentIndex(int(result is not None))
        self.amend(result)
        self.overview.pane.select(None)
        self.overview.setVisible(self.overview.kind.count() > 0)
        self.detail.setVisible(self.overview.isHidden() and self.detail.kind.count() > 0)
        self.detail.show_row(0)
        self.row_table.hide()
        while extra := self.tables.widget(1):
            self.tables.removeTab(1)
            extra.deleteLater()
        if result is None:
            self.table.show_table(Table({}), [])
            return
        self.tables.setTabText(0, _(result.table_title))
        self.keep.setVisible(Gives.REDUCED in JOBS[result.job].gives)
        self.model.setVisible(Gives.REDUCED in JOBS[result.job].gives)
        self.notices.show_notices(result.notices)
        self.table.show_table(
            result.table, result.score_columns(), result.row_levels(), faint=result.row_faint()
        )
        for title, table in result.more_tables().items():
            self.tables.addTab(view := ResultTable(self._worker), _(title))
            view.show_table(table, [])

    def selected_features(self) -> list[str]:
        shown = self.tables.currentWidget()
        return shown.selected_features() if isinstance(shown, ResultTable) else []

    def amend(self, result: Result | None) -> None:
        """Show a result that has the same table, leaving the user's place in it alone."""
        self.result = result
        offers = result.charts() if result and len(result.table) else {}
        self.overview.offer({name: offer for name, offer in offers.items() if not offer.of_row})
        self.detail.offer({name: offer for name, offer in offers.items() if offer.of_row})
        self.overview.show_row(max(self.row, 0))
        findings, notices = (result.headline(), result.notices) if result else ([], ())
        self.warning.say(sentences(warnings_in([*findings, *notices])))
        self.headline.setText(sentences(notes_in(findings)))

    def _pick(self, row: int) -> None:
        if row >= 0:
            if row not in self.table.table.rows:
                self.search.clear()
            self.tables.setCurrentIndex(0)
            self.table.choose(row)

    def _choose(self, row: int) -> None:
        if self.result is None or row in (-1, self.row):
            return
        if self.result.section(row) != self.result.section(max(self.row, 0)):
            self.overview.show_row(row)
        self.row = row
        self.overview.pane.select(row)
        self.detail.setVisible(self.detail.kind.count() > 0)
        self.detail.show_row(row)
        if (details := self.result.row_table(row)) is not None:
            key, *classes = details.columns
            self.row_table.show_table(details, [], headings=[heading(key), *classes])
            self.row_table.show()
        self.chosen.emit(row)
