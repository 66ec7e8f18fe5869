"""The files that a job's command writes."""

import os
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from immanqt.analysis import export
from immanqt.analysis.job import Job, Result
from immanqt.analysis.jobs.discretize.saved import save_cuts
from immanqt.charts.chart import Chart
from immanqt.charts.render import FORMATS
from immanqt.cli.arguments import settings_from
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, listed
from immanqt.core.settings import Settings
from immanqt.core.task import Task
from immanqt.files.writing import check_extension, check_folder, check_writable
from immanqt.workspace.report import save_report


def check_files(
    job: Job, given: Namespace, datasets: Sequence[Dataset], settings: Settings
) -> None:
    """Refuse before the work what could not be written after it."""
    named = (given.output, given.reduced, given.chart, given.report, given.save_cuts)
    paths: list[Path] = list(filter(None, named))
    places = [os.path.normcase(os.path.realpath(path)) for path in paths]
    for path, place in zip(paths, places, strict=True):
        export.refuse_inputs(path, datasets, settings)
        check_folder(path)
        if places.count(place) > 1:
            raise InputError("Two outputs are named {name}. Choose another name.", name=path.name)
    if given.output:
        check_writable(given.output, kind="dataset" if _prints_dataset(job) else "table")
    if given.reduced:
        check_writable(given.reduced, kind="dataset")
    if given.chart:
        check_extension(given.chart, [f".{name}" for name in FORMATS])
        settings_from(given, export.ChartSize)


def write_files(job: Job, given: Namespace, result: Result, task: Task) -> None:
    if given.output and _prints_dataset(job):
        export.save_dataset(result.reduced(), given.output, task, result)
    elif given.output:
        export.save_table(result, result.table, given.output, task)
    if given.save_cuts:
        save_cuts(result.to_json(), given.save_cuts)
    if given.report:
        save_report(result, given.report, task)
    if given.chart:
        size = settings_from(given, export.ChartSize)
        export.save_chart(_chart(result, given), given.chart, size)
    if given.reduced:  # last, since it fails where no feature is chosen
        export.save_dataset(result.reduced(), given.reduced, task, result)


def _prints_dataset(job: Job) -> bool:
    """Whether the command's table is a dataset, which -o can then write as ARFF too."""
    return "cuts" in job.outputs


def _chart(result: Result, given: Namespace) -> Chart:
    offers = result.charts()
    name = given.chart_type or next(iter(offers))
    if name not in offers:
        raise InputError("The chart types here are {names}.", names=listed(offers, 20))
    features = list(result.table.columns.get("feature", ()))
    if given.chart_feature and given.chart_feature not in features:
        raise InputError("The result has no feature named {name}.", name=given.chart_feature)
    if offers[name].of_row and not features:
        raise InputError("No feature is chosen, so there is none to draw.")
    return offers[name].make(features.index(given.chart_feature) if given.chart_feature else 0)
