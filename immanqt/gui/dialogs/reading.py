"""Reading options, with a live preview of the file and of what is made of it."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from itertools import permutations
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from immanqt.analysis.info import summary
from immanqt.core.dataset import Dataset, Role, unique_names
from immanqt.core.messages import Message, _
from immanqt.core.table import Table, texts
from immanqt.files.formats.registry import LABEL_EXTENSIONS
from immanqt.files.options import ReadOptions
from immanqt.files.reading import Preview, preview, read
from immanqt.gui.dialogs.preview import PreviewDialog, Work
from immanqt.gui.shared.controller import Controller
from immanqt.gui.tables.view import ResultTable
from immanqt.gui.widgets.controls import allow, choice, line, suggestions
from immanqt.gui.widgets.file_field import FileField
from immanqt.gui.widgets.layouts import column, fields, row
from immanqt.gui.widgets.wording import control

_ENCODINGS = ["", "utf-8", "cp1252", "mac-roman", "cp850", "cp1250", "cp1251", "gbk", "shift-jis"]


def _untick(box: QCheckBox, other_is_ticked: bool) -> None:
    if other_is_ticked:
        box.setChecked(False)


class ImportDialog(PreviewDialog):
    def __init__(
        self, controller: Controller, parent: QWidget, path: Path, options: ReadOptions
    ) -> None:
        super().__init__(controller, parent, _("Open {name}").format(name=path.name), ReadOptions)
        self._path = path
        bind, automatic = self.form.bind, {"": _("automatic")}
        separators = {
            ",": _("comma"),
            ";": _("semicolon"),
            "tab": _("tab"),
            "|": _("bar"),
            "space": _("space"),
        }
        self.sep = bind("sep", choice(automatic | separators))
        self.decimal = self.form.bind_choice(
            "decimal", automatic | {".": _("point"), ",": _("comma")}
        )
        self.sheet = bind("sheet", choice(automatic))
        self.header = self.form.bind_whole("header_row", none=_("automatic"))
        self.in_rows = bind("features_in_rows", QCheckBox(control("features_in_rows")))
        self.as_it_lies = bind("samples_in_rows", QCheckBox(control("samples_in_rows")))
        for one, other in permutations([self.in_rows, self.as_it_lies]):
            one.toggled.connect(partial(_untick, other))
        self.encoding = bind("encoding", suggestions(_ENCODINGS, placeholder=_("automatic")))
        labels = FileField(
            controller.preferences,
            _("A second file with the classes, joined by id"),
            LABEL_EXTENSIONS,
        )
        self.labels = bind("labels", labels.path)
        self.target = bind("target", suggestions([], placeholder=_("automatic")))
        censored = {"": _("Ask")} | {r: control("censored", r) for r in ("bound", "missing")}
        layout = fields(
            (control("sheet"), self.sheet),
            (control("encoding"), self.encoding),
            (control("sep"), self.sep),
            (control("decimal"), self.decimal),
            (control("header_row"), self.header),
            bind("no_header", QCheckBox(control("no_header"))),
        )
        content = fields(
            (control("labels"), labels),
            (control("target"), self.target),
            (control("censored"), self.form.bind_choice("censored", censored)),
            (control("na"), self._list("na", _("such as -999; ND"))),
            (control("not_na"), self._list("not_na", _("such as NA, if it is a category"))),
            (control("ignore"), self._list("ignore", _("names, separated by ;"))),
        )
        layout.addRow(self.in_rows)
        layout.addRow(self.as_it_lies)
        self.subject = bind(
            "subject", suggestions(["", "none", "similar"], placeholder=_("automatic"))
        )
        content.addRow(control("subject"), self.subject)
        batch = bind("batch", suggestions(["", "none"], placeholder=_("automatic")))
        content.addRow(control("batch"), batch)
        layout.addRow(bind("drop_damaged", QCheckBox(control("drop_damaged"))))
        self.cells = ResultTable(controller.worker)
        self.cells.setSortingEnabled(False)
        sides = row(layout, content, grow=content)
        sides.setSpacing(24)
        self.setLayout(column(sides, self.cells, self.footer, margin=12, grow=self.cells))
        self.form.show(asdict(options))
        self.resize(860, 680)

    @property
    def dataset(self) -> Dataset | None:
        return self.datasets[0] if self.datasets else None

    def _list(self, name: str, placeholder: str) -> QLineEdit:
        field = self.form.watch(line(placeholder))
        self.form.add(
            lambda: {name: [text.strip() for text in field.text().split(";") if text.strip()]},
            lambda values: field.setText("; ".join(values[name])),
        )
        return field

    def work(self) -> Work:
        options = ReadOptions(**{name: v for name, v in self.form.values().items() if v != ""})
        path = self._path
        # If the preview fails, so does the read, which then says why.
        self.controller.worker.start(
            Message("Working"),
            lambda _: preview(path, options),
            self._show_cells,
            (self, "cells"),
            lambda _: None,
        )
        return lambda task: [read(path, options, task)]

    def done(self, result: int) -> None:
        self.controller.worker.cancel((self, "cells"))
        super().done(result)

    def describe(self, datasets: Sequence[Dataset]) -> list[Message]:
        (data,) = datasets
        self._suggest_targets(
            data.names_of((data.roles == Role.FEATURE).argsort(kind="stable")[:200])
        )
        facts = summary(data, with_target=True)
        return [Message("{facts}", facts="   ·   ".join(map(str, facts))), *data.notices]

    def _suggest_targets(self, names: Sequence[str]) -> None:
        with QSignalBlocker(self.target):
            typed = self.target.currentText()
            self.target.clear()
            self.target.addItems(["", *names])
            self.target.setEditText(typed)

    def _show_cells(self, shown: Preview) -> None:
        names = unique_names(shown.header)
        cells = {name: texts(line[at] for line in shown.rows) for at, name in enumerate(names)}
        self.cells.show_table(Table(cells), [], headings=shown.header)
        for sheet in shown.sheets:
            if self.sheet.findData(sheet) < 0:
                self.sheet.addItem(sheet, sheet)
        allow(self.sheet, "" if shown.sheets else _("Only a workbook has sheets."))
        allow(self.sep, _("A workbook has no separator.") if shown.sheets else "")
        if not self.target.count():
            self._suggest_targets(shown.header)
