"""Saved models, which predict raw rows without the work that made them."""

import os
from pathlib import Path
from typing import Any

from immanqt.analysis.export import refuse_inputs
from immanqt.analysis.jobs.model.predicted import Predicted
from immanqt.analysis.jobs.model.predictor import Predictor
from immanqt.analysis.jobs.model.result import Modelling
from immanqt.core.messages import N_
from immanqt.core.task import SILENT, Task
from immanqt.workspace.archive import Kind, opened_archive, read_root, save_archive

MODEL_EXTENSION = ".immodel"
MODEL = Kind("immanqt model", 1, Predictor, N_("{name} is damaged, or is not an immanqt model."))


def is_model(path: Path) -> bool:
    return path.suffix.lower() == MODEL_EXTENSION


def save_model(result: Modelling, path: str | os.PathLike[str], task: Task = SILENT) -> None:
    """Save what `model` gave, with its fitted steps."""
    refuse_inputs(Path(path), result.datasets, result.settings)
    save_archive(MODEL, result.predictor.without_rows(), Path(path), task)


def load_model(path: str | os.PathLike[str], task: Task = SILENT) -> Predictor:
    with opened_archive(MODEL, Path(path)) as archive:
        predictor = read_root(MODEL, archive.namelist(), archive.open, task)
        predictor.check()
        return predictor


def predict(model: Modelling | Predictor | str | os.PathLike[str], data: Any) -> Predicted:
    """Predict a file, a dataset, a DataFrame or an array, with a model or its saved file."""
    if isinstance(model, Modelling):
        return model.predict(data)
    predictor = model if isinstance(model, Predictor) else load_model(model)
    return predictor.predict_any(data)
