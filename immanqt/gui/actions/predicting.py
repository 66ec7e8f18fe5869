"""Opens a saved model, to predict files with it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from immanqt.analysis.export import save_predictions
from immanqt.analysis.jobs.model.predictor import Predictor
from immanqt.core.messages import Message, _
from immanqt.files.formats.registry import TABLE_EXTENSIONS
from immanqt.gui.actions.writing import write_file
from immanqt.gui.dialogs.predictions import PredictionsDialog
from immanqt.gui.shared.controller import Controller
from immanqt.gui.widgets.controls import ask
from immanqt.workspace.models import load_model


def open_model(controller: Controller, parent: QWidget, path: Path) -> None:
    def export(dialog: PredictionsDialog) -> None:
        table, inputs = dialog.found, [path, dialog.source]
        write_file(
            controller,
            dialog,
            f"{dialog.source.stem} - {_('Predicted')}",
            TABLE_EXTENSIONS,
            lambda file, task: save_predictions(table, file, inputs, task),
        )

    def show(predictor: Predictor) -> None:
        dialog = PredictionsDialog(controller, parent, path, predictor)
        dialog.export.clicked.connect(lambda: export(dialog))
        ask(dialog, lambda: None)

    controller.failed.emit(None)
    controller.worker.start(Message("Opening"), partial(load_model, path), show)
