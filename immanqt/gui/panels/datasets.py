"""The list of open datasets, the current one's summary and target, and the common settings."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QCompleter, QInputDialog, QListView, QMessageBox, QWidget

from immanqt.analysis.info import summary
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.targets import file_of, source_of, with_target
from immanqt.core.classes import classes_of, is_continuous
from immanqt.core.dataset import Dataset, Role
from immanqt.core.messages import InputError, _
from immanqt.gui.actions.opening import Opener, options_tip, turned, undamaged
from immanqt.gui.panels.dataset_list import DatasetList
from immanqt.gui.panels.reading_hint import ReadingHint
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.controls import (
    allow,
    ask,
    button,
    choice,
    label,
    question,
    suggestions,
    tooltip,
)
from immanqt.gui.widgets.folding import More
from immanqt.gui.widgets.form import Form
from immanqt.gui.widgets.icons import icon
from immanqt.gui.widgets.layouts import column, fields, scrolled
from immanqt.gui.widgets.notices import NoticeButton
from immanqt.gui.widgets.pickers import missing_rules
from immanqt.gui.widgets.wording import worded
from immanqt.workspace.commands import change_common, close_dataset, rename_dataset


class DatasetsPanel(QWidget):
    def __init__(self, controller: Controller, opener: Opener) -> None:
        super().__init__()
        self.controller, self._opener = controller, opener
        self._shown: Dataset | None = None
        self._common: DataSettings | None = None
        self._asked = ""  # the target last asked for, which may be still on its way
        self.list = DatasetList(controller)
        self.close_action = QAction(icon("close"), _("&Close dataset"), self)
        self.close_action.setShortcut(QKeySequence("Ctrl+W"))
        self.rename_action = QAction(_("Re&name…"), self)
        self.rename_action.setShortcut(QKeySequence("F2"))
        self.rename_action.triggered.connect(self._rename)
        self.reread_action = QAction(icon("settings"), _("&Read again with options…"), self)
        self.turn_action, set_aside = QAction(_("Turn the table round"), self), QAction(self)
        self.turn_action.triggered.connect(self._turn)
        set_aside.triggered.connect(self._set_aside)
        self.list.addActions(
            [self.rename_action, self.reread_action, self.turn_action, self.close_action]
        )
        # For the window to place.
        self.hint = ReadingHint(self.reread_action, self.turn_action, set_aside)
        self.turn = button(_("Turn the table round"), self._turn)
        self.turn.setToolTip(tooltip(_("Reads the file again, with rows and columns exchanged.")))
        self.reread = button(_("Reading options…"), self._reread, "settings")
        self.reread.setToolTip(options_tip())
        self.summary, self.sizes, self.notices = label(), label(muted=True), NoticeButton()
        self._build_target()
        self._build_form()

        details = scrolled(
            column(
                self.summary,
                self.notices,
                self.turn,
                self.reread,
                label(_("Target"), bold=True),
                self.target,
                self._target_fields,
                self.sizes,
                More(
                    column(
                        label(_("Missing values"), bold=True),
                        self.missing,
                        fields((_("Most allowed"), self.max_missing)),
                        label(_("Normalize samples"), bold=True),
                        self.normalize,
                    )
                ),
                None,
            )
        )
        layout = column(label(_("Datasets"), bold=True), self.list, details, margin=8)
        layout.setStretchFactor(self.list, 1)
        layout.setStretchFactor(details, 2)
        self.setLayout(layout)

        self.hint.target_wanted.connect(self._aim_at)
        self.reread_action.triggered.connect(self._reread)
        self.close_action.triggered.connect(self._close)
        self.list.currentItemChanged.connect(self._show_current)
        controller.committing.connect(self._set_target)
        controller.committing.connect(self.form.commit)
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
        self.form = form = Form(self, DataSettings)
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
        self.max_missing = form.bind_decimal("max_missing", 5, 0, tip=tip)
        self.max_missing.setSuffix(" %")
        rules = {
            "auto": _("Only sequencing counts"),
            "none": _("Never"),
            "counts": _("Size factors and log₂"),
            "total": _("To the same total"),
            "quantile": _("By quantiles"),
        }
        tip = _("Puts rows that were measured on different scales on one.")
        self.normalize = form.bind_choice("normalize", rules, tip)
        self.normalize.setAccessibleName(_("Normalize samples"))
        form.changed.connect(self._edited)

    def _edited(self) -> None:
        self._common = replace(self.controller.state.common, **(edits := self.form.edits()))
        self.controller.do(change_common(edits))

    def refresh(self) -> None:
        state = self.controller.state
        self.list.refresh()
        if state.common != self._common:
            self._common = state.common
            groups = "target" if state.common.groups == "target" else "datasets"
            self.form.show(vars(state.common) | {"groups": groups})
        self._target_fields.setRowVisible(self.groups, len(state.ticked) > 1)
        reason = "" if state.cuts_target else _("Only a numeric target is cut into classes.")
        allow(self.classes, reason)
        self.form.edits()  # those are not the user's
        self._show_current()

    def _show_current(self) -> None:
        data = self.list.current
        for action in (self.close_action, self.rename_action):
            allow(action, "" if data else _("No dataset is open."))
        for control in (self.reread_action, self.reread, self.turn_action, self.turn):
            allow(control, "" if data and file_of(data) else _("It was not read from a file."))
        self.hint.follow(data)
        if data is not self._shown and data:
            self.summary.setText("\n".join(map(str, summary(data))))
            self.notices.show_notices(data.notices)
            likely_first = (data.roles == Role.FEATURE).argsort(kind="stable")
            self._names.setStringList(["", *data.names_of(likely_first)])
            self._show_target(data)
        self._shown = data
        self.sizes.setText(self._class_sizes(data) if data and data.target is not None else "")
        self.sizes.setVisible(bool(self.sizes.text()))

    def _class_sizes(self, data: Dataset) -> str:
        rule = "" if data.target in data.categories else self.controller.state.common.classes
        try:
            sizes = classes_of(data, rule).sizes_text()
        except InputError as error:
            return worded(error)
        return (
            _("Continuous, cut into: {sizes}").format(sizes=sizes)
            if is_continuous(data, rule) and rule != "raw"
            else sizes
        )

    def _show_target(self, data: Dataset) -> None:
        self._asked = _target_name(data)
        self.target.setCurrentIndex(max(self.target.findText(self._asked), 0))
        self.target.setEditText(self._asked)

    def _aim_at(self, name: str) -> None:
        self.target.setEditText(name)
        self._set_target()

    def _set_target(self) -> None:
        data, name = self.list.current, self.target.currentText()
        if data is None or name == self._asked:
            return

        def failed(error: Exception) -> None:
            self._show_target(self.list.current or data)
            self.controller.failed.emit(error)

        self._asked = name
        self.controller.edit(data.name, lambda old, _: with_target(old, name), failed)

    def _reread(self) -> None:
        if (data := self.list.current) and (source := file_of(data)):
            self._opener.ask_options(*source, replacing=data)

    def _rename(self) -> None:
        if data := self.list.current:
            dialog = QInputDialog(self)
            dialog.setWindowTitle(_("Rename"))
            dialog.setLabelText(_("Name"))
            dialog.setTextValue(data.name)
            dialog.resize(420, 0)
            ask(dialog, lambda: self.controller.do(rename_dataset(data, dialog.textValue())))

    def _turn(self) -> None:
        if data := self.list.current:
            self._opener.read_again(data, turned)

    def _set_aside(self) -> None:
        if data := self.list.current:
            self._opener.read_again(data, undamaged)

    def _close(self) -> None:
        data, workspace = self.list.current, self.controller.workspace
        if data is None:
            return
        close = partial(self.controller.do, close_dataset(data))
        if workspace.unsaved and (workspace.state.results_from(data) or not source_of(data)):
            question(
                self,
                _("Close {name}?").format(name=data.name),
                _("Its unsaved results and changes go with it. Edit → Undo brings them back."),
                {QMessageBox.StandardButton.Close: close},
            )
        else:
            close()


def _target_name(data: Dataset) -> str:
    return "" if data.target is None else data.names[data.target]
