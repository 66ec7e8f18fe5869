"""The list of open datasets, the current one's summary and target, and the common settings."""

from dataclasses import asdict
from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QCompleter, QListView, QWidget

from immanqt.analysis.info import summary
from immanqt.analysis.job import DataSettings
from immanqt.analysis.targets import source_of, with_target
from immanqt.core.classes import classes_of, is_continuous
from immanqt.core.dataset import Dataset, Role
from immanqt.core.messages import InputError, Message, _
from immanqt.gui.actions.opening import Opener, options_tip
from immanqt.gui.panels.dataset_list import DatasetList
from immanqt.gui.panels.reading_hint import ReadingHint
from immanqt.gui.shared.controller import Controller, ready
from immanqt.gui.widgets.controls import allow, button, choice, decimal, label, suggestions
from immanqt.gui.widgets.form import Form
from immanqt.gui.widgets.icons import icon
from immanqt.gui.widgets.layouts import column, fields, scrolled
from immanqt.gui.widgets.notices import NoticeButton
from immanqt.gui.widgets.pickers import missing_rules
from immanqt.gui.widgets.wording import worded


class DatasetsPanel(QWidget):
    def __init__(self, controller: Controller, opener: Opener) -> None:
        super().__init__()
        self.controller, self._opener = controller, opener
        self._shown: Dataset | None = None
        self.list = DatasetList(controller)
        self.close_action = QAction(icon("close"), _("&Close dataset"), self)
        self.close_action.setShortcut(QKeySequence("Ctrl+W"))
        self.reread_action = QAction(icon("settings"), _("&Read again with options…"), self)
        self.list.addActions([self.reread_action, self.close_action])
        self.hint = ReadingHint(self.reread_action)  # for the window to place
        self.reread = button(_("Reading options…"), self._reread, "settings")
        self.reread.setToolTip(options_tip())
        self.summary, self.sizes, self.notices = label(), label(muted=True), NoticeButton()
        self._build_target()
        self._build_form()

        details = scrolled(
            column(
                self.summary,
                self.notices,
                self.reread,
                label(_("Target"), bold=True),
                self.target,
                self._target_fields,
                self.sizes,
                label(_("Missing values"), bold=True),
                self.missing,
                fields((_("Most allowed"), self.max_missing)),
                None,
            )
        )
        layout = column(label(_("Datasets"), bold=True), self.list, details, margin=8)
        layout.setStretchFactor(self.list, 1)
        layout.setStretchFactor(details, 3)
        self.setLayout(layout)

        self.reread_action.triggered.connect(self._reread)
        self.close_action.triggered.connect(self._close)
        self.list.currentRowChanged.connect(self._show_current)
        controller.changed.connect(self.refresh)
        self.refresh()

    def _build_target(self) -> None:
        tip = _("The column that holds the class or the activity. Type to search.")
        self.target = suggestions([], tip, _("none"))
        self.target.setAccessibleName(_("Target"))
        self._names = QStringListModel(self)
        self.target.setModel(self._names)
        completer = QCompleter(self._names, self)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.target.setCompleter(completer)
        for view in (self.target.view(), completer.popup()):
            if isinstance(view, QListView):
                view.setUniformItemSizes(True)
        self.target.activated.connect(self._set_target)
        if field := self.target.lineEdit():
            field.editingFinished.connect(self._set_target)

    def _build_form(self) -> None:
        self.form = form = Form(self)
        tip = _(
            "How a numeric target is cut into classes: q3 for three of equal size, 3 for three "
            "of equal width, thresholds such as >=6 or >=5;7, or raw."
        )
        examples = suggestions(["", "q2", "q3", "3", ">=6", "raw"], tip, _("automatic"))
        self.classes = form.bind("classes", examples)
        groups = {"datasets": _("datasets"), "target": _("the target")}
        self.groups = form.bind("groups", choice(groups, _("What supervised work tells apart.")))
        self._target_fields = fields((_("Classes"), self.classes), (_("Compare"), self.groups))
        self.missing = form.bind("missing", choice(missing_rules()))
        self.missing.setAccessibleName(_("Missing values"))
        tip = _("A feature with more missing values than this gets no score.")
        self.max_missing = form.bind("max_missing", decimal(0, 100, 5, 0, tip))
        self.max_missing.setSuffix(" %")
        common = self.controller.workspace.common
        form.show(
            asdict(common) | {"groups": "target" if common.groups == "target" else "datasets"}
        )
        form.changed.connect(self.controller.changed)

    def refresh(self) -> None:
        """Show the workspace, and give it the common settings, which depend on what is ticked."""
        workspace = self.controller.workspace
        self.list.refresh()
        several = len(workspace.ticked) > 1
        self._target_fields.setRowVisible(self.groups, several)
        self.groups.setEnabled(several)
        by_target = not several or self.groups.currentData() == "target"
        numeric = by_target and any(
            d.target is not None and d.target not in d.categories for d in workspace.ticked
        )
        allow(self.classes, "" if numeric else _("Only a numeric target is cut into classes."))
        workspace.common = DataSettings(**self.form.values())
        self._show_current()

    def _show_current(self) -> None:
        data = self.list.current
        allow(self.close_action, "" if data else _("No dataset is open."))
        for control in (self.reread_action, self.reread):
            allow(control, "" if data and source_of(data) else _("It was not read from a file."))
        self.hint.follow(data)
        if data is not self._shown and data:
            self.summary.setText("\n".join(map(str, summary(data))))
            self.notices.show_notices(data.notices)
            likely_first = (data.roles == Role.FEATURE).argsort(kind="stable")
            self._names.setStringList(["", *data.names_of(likely_first)])
            self.target.setCurrentIndex(max(self.target.findText(_target_name(data)), 0))
        self._shown = data
        self.sizes.setText(self._class_sizes(data) if data and data.target is not None else "")
        self.sizes.setVisible(bool(self.sizes.text()))

    def _class_sizes(self, data: Dataset) -> str:
        rule = "" if data.target in data.categories else self.controller.workspace.common.classes
        try:
            sizes = classes_of(data, rule).sizes_text()
        except InputError as error:
            return worded(error)
        return (
            _("Continuous, cut into: {sizes}").format(sizes=sizes) if is_continuous(data) else sizes
        )

    def _set_target(self) -> None:
        data, name = self.list.current, self.target.currentText()
        if data is None or name == _target_name(data):
            return

        def failed(error: Exception) -> None:
            self.target.setEditText(_target_name(data))
            self.controller.failed.emit(error)

        self.controller.worker.start(
            Message("Working"),
            lambda _: ready(with_target(data, name)),
            partial(self.controller.swap, data),
            "target",
            failed,
        )

    def _reread(self) -> None:
        if (data := self.list.current) and (source := source_of(data)):
            self._opener.ask_options(*source, replacing=data)

    def _close(self) -> None:
        if self.list.current:
            self.controller.workspace.remove(self.list.current)
            self.controller.changed.emit()


def _target_name(data: Dataset) -> str:
    return "" if data.target is None else data.names[data.target]
