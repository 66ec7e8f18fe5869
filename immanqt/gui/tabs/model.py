"""An equation or a classifier of chosen features, and its predictions for new rows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from immanqt.analysis.jobs.model.result import Modelling
from immanqt.analysis.jobs.model.settings import LEARNERS, features_for
from immanqt.analysis.jobs.reduct.result import Reduct
from immanqt.analysis.result import Result
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Message, _
from immanqt.gui.actions.writing import write_file
from immanqt.gui.dialogs.applying import ApplyDialog
from immanqt.gui.panels.held_out import HeldOutChoice
from immanqt.gui.panels.job_tab import JobTab
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.controls import allow, ask, button, label, line, tooltip
from immanqt.gui.widgets.folding import More
from immanqt.gui.widgets.form import Values
from immanqt.gui.widgets.layouts import column, fields, holder, scrolled
from immanqt.gui.widgets.method_picker import MethodPicker
from immanqt.gui.widgets.wording import control
from immanqt.workspace.commands import add_result
from immanqt.workspace.models import MODEL_EXTENSION, save_model


class ModelTab(JobTab):
    job = "model"

    def __init__(self, controller: Controller) -> None:
        hint = _("Press Run (F5) for an equation or a classifier, with the figures that judge it.")
        super().__init__(controller, hint, table_share=0.55)
        form = self.form
        self.picker = MethodPicker(form)
        form.add(dict, self._show_default_method)
        self.count = form.bind_whole("k", _("automatic"))
        self.picker.layout.addRow(_("How many"), self.count)
        self._choosing = holder(self.picker.layout)
        self.names = self._name_list()
        learners = {"auto": _("automatic")} | {key: _(name) for key, name in LEARNERS.items()}
        self.learner = form.bind_choice("learner", learners)
        self.free = form.watch(QCheckBox(_("The rules choose the features")))
        form.add(self._read_free, self._show_free)
        self.test = HeldOutChoice(controller, form)
        tip = _("The whole model is made again so many times, with the target shuffled.")
        self.predict = button(_("Predict new rows…"), self._ask_for_rows, "table")
        self.save = button(_("Save model…"), self._save, "save")
        self.save.setToolTip(tooltip(_("Open the saved model at any time to predict other files.")))
        controls = column(
            label(_("Features"), bold=True),
            self._choosing,
            self.names,
            label(_("Model"), bold=True),
            fields(
                (control("learner"), self.learner),
                self.free,
                (_("Test set"), self.test),
            ),
            More(
                fields(
                    (control("positive"), form.bind("positive", line(_("automatic")))),
                    (_("Folds"), form.bind_whole("folds")),
                    (_("Scrambles"), form.bind_whole("scramble", tip=tip)),
                    (_("Seed"), form.bind_whole("seed")),
                )
            ),
            None,
        )
        for each in (self.predict, self.save):
            self.view.steps.addWidget(each)
        self.lay_out(scrolled(controls))

    @property
    def _rules(self) -> bool:
        return bool(self.learner.currentData() == "rules")

    def _read_free(self) -> Values:
        return dict.fromkeys(["method", "by", "k"] * (self._rules and self.free.isChecked()))

    def _show_free(self, values: Values) -> None:
        chosen = values["method"] or values["by"] or values["k"]
        self.free.setChecked(values["learner"] != "rules" or not chosen)

    def _show_default_method(self, values: Values) -> None:
        if self.picker.method and not values["method"] and not values["by"]:
            self.picker.method.setCurrentIndex(self.picker.method.findData("evidence"))

    def _name_list(self) -> QPlainTextEdit:
        names = QPlainTextEdit()
        names.setPlaceholderText(_("Or paste the features' names"))
        names.setAccessibleName(_("Or paste the features' names"))
        names.setTabChangesFocus(True)
        names.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        names.setFixedHeight(4 * self.fontMetrics().height() + 8)
        names.textChanged.connect(self.form.changed)

        def typed() -> list[str]:
            return list(
                filter(None, map(str.strip, names.toPlainText().replace("\t", "\n").split("\n")))
            )

        def show(features: Sequence[str]) -> None:
            if list(features) != typed():
                names.setPlainText("\n".join(features))

        self.form.add(lambda: {"feature": typed()}, lambda values: show(values["feature"]))
        return names

    def values_after(self, result: Result) -> dict[str, Any]:
        if isinstance(result, Reduct):
            return {**features_for(result, []), "learner": "rules", "bins": result.settings.bins}
        return features_for(result, [])

    def sources(self) -> tuple[Dataset, ...]:
        return (*super().sources(), *self.test.chosen)

    def adapt(self) -> None:
        named = bool(self.names.toPlainText().strip())
        self.picker.adapt(has_classes=True)
        self.free.setVisible(self._rules and not named)
        self._choosing.setVisible(self._rules or not named)
        choosing = not named and not (self._rules and self.free.isChecked())
        self.picker.layout.setRowVisible(self.count, choosing)
        self.picker.show_for_rules(self._rules, choosing=choosing)
        self.test.refresh()
        for each in (self.predict, self.save):
            allow(each, "" if self.result else _("Run first."))

    def obstacle(self) -> str:
        return super().obstacle() or self.no_classes()

    @property
    def _model(self) -> Modelling:
        assert isinstance(self.result, Modelling)
        return self.result

    def _ask_for_rows(self) -> None:
        dialog = ApplyDialog(self.controller, self, self._model, predicting=True)
        ask(dialog, lambda: self._predict(dialog.chosen()))

    def _predict(self, datasets: Sequence[Dataset]) -> None:
        model = self._model

        def done(whole: Modelling) -> None:
            now = self.result
            if isinstance(now, Modelling) and now.predictor is model.predictor:
                self.controller.do(add_result(replace(now, parts=whole.parts, new=whole.new)))
                self.view.table.choose(len(whole.table) - len(whole.parts[-1]))

        self.controller.failed.emit(None)
        self.controller.worker.start(Message("Working"), lambda _: model.with_new(datasets), done)

    def _save(self) -> None:
        model = self._model
        stem = f"{model.datasets[0].name} - {_('Model')}"
        write_file(self.controller, self, stem, [MODEL_EXTENSION], partial(save_model, model))
