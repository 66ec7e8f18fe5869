"""Shows any job's result: its headline and notices, its tables and charts, and the next steps."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedLayout, QTabWidget, QWidget

from immanqt.analysis.headings import heading
from immanqt.analysis.job import Gives, Job
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.result import ChartOffer, Result
from immanqt.core.messages import _
from immanqt.core.table import Table
from immanqt.gui.charts.box import ChartBox
from immanqt.gui.panels.list_search import ListSearch
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tables.view import ResultTable
from immanqt.gui.widgets.banner import HINT, Banner
from immanqt.gui.widgets.controls import button, label, tooltip
from immanqt.gui.widgets.layouts import column, holder, row, splitter
from immanqt.gui.widgets.notices import NoticeButton
from immanqt.gui.widgets.wording import notes_in, sentences, warnings_in

_LONG_TEXTS = {"Rules": "if", "Reducts": "features"}  # tables, and their columns
_OF_SELECTED = ("box", "expression", "pca")  # the charts that follow the selected rows


class ResultView(QWidget):
    """The table takes `table_share` of the room: beside the charts, or if `stacked`, under them."""

    chosen = Signal(int)
    kept = Signal()
    went_on = Signal(str)  # to this job

    def __init__(
        self, controller: Controller, job: Job, hint: str, table_share: float, stacked: bool
    ) -> None:
        super().__init__()
        self._worker = controller.worker
        self.result: Result | None = None
        self.row = -1
        self.headline, self.notices, self.warning = label(), NoticeButton(), Banner(HINT)
        self.headline.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.table, self.row_table = ResultTable(self._worker), ResultTable(self._worker)
        self.listing = ListSearch(controller, self.table)
        self.search = self.listing.field
        self.overview, self.detail = ChartBox(), ChartBox()
        empty = label(hint, muted=True)
        empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        empty.setMargin(40)
        both = self._table_and_charts(table_share, stacked)
        for spare in (self.detail, self.row_table):  # or they claim height before any result
            spare.hide()
        page = column(self.warning, self.headline, both, self._next_steps(job), grow=both)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(empty)
        self._pages.addWidget(holder(page))

        self.table.chosen.connect(self._choose)
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        self.listing.marked.connect(self._mark)
        self.tables.currentChanged.connect(self._turn_to)
        for box in (self.overview, self.detail):
            box.pane.picked.connect(self._pick)
            box.pane.failed.connect(controller.failed)

    def _table_and_charts(self, share: float, stacked: bool) -> QWidget:
        self.tables = QTabWidget()
        self.tables.setDocumentMode(True)
        self.tables.setTabBarAutoHide(True)
        self.tables.setFocusProxy(None)  # type: ignore[arg-type]
        self.tables.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # or Tab sticks at its hidden bar
        self.tables.setTabPosition(QTabWidget.TabPosition.South)
        self.tables.addTab(self.table, _("Result"))
        vertical = Qt.Orientation.Vertical
        charts = self._charts = splitter(vertical, self.overview, self.detail, (6000, 4000))
        tables = splitter(vertical, self.tables, self.row_table, (7000, 3000))
        left = holder(column(self.search, self.listing.strip, tables, grow=tables))
        sizes = round(1e4 * share), round(1e4 * (1 - share))
        if stacked:
            self.search.hide()
            return splitter(vertical, charts, left, sizes[::-1])
        return splitter(Qt.Orientation.Horizontal, left, charts, sizes)

    def _next_steps(self, job: Job) -> QWidget:
        self.keep = button(_("Keep"), self.kept.emit, "table")
        tip = _("Make a new dataset of this result, or of the rows that you select.")
        self.keep.setToolTip(tooltip(tip))
        self.next = {
            name: button(_(JOBS[name].title), partial(self.went_on.emit, name), "more")
            for name in job.leads_to
        }
        if "model" in self.next:
            tip = _("Of this result's features, or of the rows that you select.")
            self.next["model"].setToolTip(tooltip(tip))
        title = [label(_("Next:"), muted=True, wrap=False)] if self.next else []
        self.steps = row(self.notices, None, *title, *self.next.values(), self.keep)
        steps = holder(self.steps)
        self.keep.setVisible(Gives.REDUCED in job.gives)
        return steps

    def show_result(self, result: Result | None) -> None:
        self.row = -1
        self.chosen.emit(-1)
        self._pages.setCurrentIndex(int(result is not None))
        self.result = None
        for box in (self.overview, self.detail):
            box.enlarge.setChecked(False)
            box.marked = frozenset()
        self.tables.setCurrentIndex(0)
        while extra := self.tables.widget(1):
            self.tables.removeTab(1)
            extra.deleteLater()
        if result is None:
            self.table.show_table(Table({}), [])
        else:
            self._show_tables(result)
        self.amend(result)
        self.overview.pane.select(None)
        self.overview.setVisible(self.overview.kind.count() > 0)
        self.detail.setVisible(self.overview.isHidden() and self.detail.kind.count() > 0)
        self.detail.show_row(0)
        self.row_table.hide()
        self.listing.follow(result)
        self._follow_selection()

    def _show_tables(self, result: Result) -> None:
        self.keep.setEnabled(result.reduces)
        self.tables.setTabText(0, _(result.table_title))
        self.notices.show_notices(result.notices)
        self.table.show_table(
            result.table, result.score_columns(), result.row_levels(), faint=result.row_faint()
        )
        for title, table in result.more_tables().items():
            self.tables.addTab(view := ResultTable(self._worker), _(title))
            view.show_table(table, [])
            if title in _LONG_TEXTS:
                view.wrap_column(_LONG_TEXTS[title])
            view.selectionModel().selectionChanged.connect(self._name_keep)
            view.chosen.connect(partial(self._choose_in, title))

    def selected_features(self) -> list[str]:
        """A lone row is selected only to look at it."""
        shown = self.tables.currentWidget()
        names = shown.selected_features() if isinstance(shown, ResultTable) else []
        return names if len(names) > 1 else []

    def offers(self) -> dict[str, ChartOffer]:
        if not (self.result and len(self.result.table)):
            return {}
        return self.result.charts_of(self.table.selected_rows().tolist())

    def amend(self, result: Result | None) -> None:
        """Show a result that has the same table, leaving the user's place in it alone."""
        self.result = result
        self._offer()
        self.overview.show_row(max(self.row, 0))
        findings, notices = (result.headline(), result.notices) if result else ([], ())
        self.warning.say(sentences(warnings_in([*findings, *notices])))
        self.headline.setText(sentences(notes_in(findings)))

    def _offer(self) -> None:
        offers = self.offers()
        self.overview.offer({name: offer for name, offer in offers.items() if not offer.of_row})
        self.detail.offer({name: offer for name, offer in offers.items() if offer.of_row})

    def _name_keep(self) -> None:
        count = len(self.selected_features())
        self.keep.setText(
            _("Keep the {count} selected").format(count=count) if count else _("Keep")
        )

    def _follow_selection(self) -> None:
        self._name_keep()
        if self.result and self.result.ranked:
            self._offer()
            if self.overview.kind.currentData() in _OF_SELECTED:
                self.overview.show_row(max(self.row, 0))

    def _mark(self, rows: frozenset[int]) -> None:
        self.overview.marked = rows
        self.overview.show_row(max(self.row, 0))

    def _pick(self, row: int) -> None:
        if row >= 0:
            if row not in self.table.table.rows:
                self.listing.reveal()
            self.tables.setCurrentIndex(0)
            self.table.choose(row)

    def _choose(self, row: int) -> None:
        if self.result is None or row in (-1, self.row):
            return
        if self.result.section(row) != self.result.section(max(self.row, 0)):
            self.overview.show_row(row)
        self.row = row
        self.overview.pane.select(row)
        if not self.overview.enlarge.isChecked():
            needless = self.overview.kind.currentData() in _OF_SELECTED
            self.detail.setVisible(self.detail.kind.count() > 0 and not needless)
        self.detail.show_row(row)
        self._show_details(self.result.row_table(row))
        self.chosen.emit(row)

    def _turn_to(self, _index: int) -> None:
        """Rules and lists of reducts take the charts' room too."""
        shown = self.tables.currentWidget()
        self._charts.setVisible(not (isinstance(shown, ResultTable) and shown.wordWrap()))
        self.row_table.hide()

    def _choose_in(self, title: str, row: int) -> None:
        if self.result and row >= 0:
            self._show_details(self.result.more_row_table(title, row))

    def _show_details(self, details: Table | None) -> None:
        if details is not None:
            key, *others = details.columns
            self.row_table.show_table(details, [], headings=[heading(key), *others])
        self.row_table.setVisible(details is not None)
