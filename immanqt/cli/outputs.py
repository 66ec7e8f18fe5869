"""The files that a job's command writes."""

import os
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from immanqt.analysis import export
from immanqt.analysis.job import Gives, Job
from immanqt.analysis.jobs.compare.result import Comparison
from immanqt.analysis.jobs.discretize.saved import save_cuts
from immanqt.analysis.jobs.model.result import Modelling
from immanqt.analysis.overlap import Marked
from immanqt.analysis.result import Result
from immanqt.charts.chart import Chart
from immanqt.charts.render import FORMATS
from immanqt.cli.arguments import paths, settings_from
from immanqt.cli.datasets import check_name, save_reduced
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Flag, InputError, listed
from immanqt.core.settings import Settings
from immanqt.core.table import Table
from immanqt.core.task import Task
from immanqt.files.writing import check_extension, check_folder, check_writable
from immanqt.workspace.models import save_model
from immanqt.workspace.report import save_report


def check_files(
    job: Job, given: Namespace, datasets: list[Dataset], others: list[Dataset], settings: Settings
) -> None:
    """Refuse before the work what could not be written after it."""
    reduced = _reduced_files(job, given)
    if getattr(given, "compare", False) and (reduced or given.save_cuts):
        raise InputError("A comparison makes no dataset. Run one of its rows alone.")
    if given.apply_to and not reduced:
        raise InputError(
            "{option} needs {other}, which names the files to write.",
            option=Flag("apply_to"),
            other=Flag("reduced"),
        )
    for path in reduced:
        check_name(path)
    table = None if _prints_dataset(job, given) else given.output
    named = table, given.chart, given.report, given.save_cuts, given.save_model, given.curves
    files: list[Path] = list(filter(None, named))
    files += [file for path in reduced for file in export.reduced_paths(others, path)]
    places = [os.path.normcase(os.path.realpath(path)) for path in files]
    for path, place in zip(files, places, strict=True):
        export.refuse_inputs(path, [*datasets, *others], settings)
        export.refuse_any(path, filter(None, [given.mark, *paths(given)]))
        check_folder(path)
        if places.count(place) > 1:
            raise InputError("Two outputs are named {name}. Choose another name.", name=path.name)
    for path in filter(None, (table, given.curves)):
        check_writable(path)
    if given.chart:
        check_extension(given.chart, [f".{name}" for name in FORMATS])
        settings_from(given, export.ChartStyle)


def write_files(
    job: Job,
    given: Namespace,
    result: Result,
    others: list[Dataset],
    marked: Marked | None,
    task: Task,
) -> list[Path]:
    """Gives the files of reduced data, some of whose names the user did not type."""
    if given.output and not _prints_dataset(job, given):
        export.save_table(result, shown_table(result, given), given.output, task)
    if given.save_cuts:
        save_cuts(result.to_json(), given.save_cuts)
    if given.save_model and isinstance(result, Modelling):
        save_model(result, given.save_model, task)
    if given.curves and isinstance(result, Comparison):
        export.save_table(result, result.curves, given.curves, task)
    if given.report:
        save_report(result, given.report, task)
    if given.chart:
        size = settings_from(given, export.ChartStyle)
        keys = frozenset(marked.rows.tolist() if marked else ())
        export.save_chart(replace(_chart(result, given), marked=keys), given.chart, size)
    return [  # last, since it fails where no feature is chosen
        file
        for path in _reduced_files(job, given)
        for file in save_reduced(result, others, path, task)
    ]


def shown_table(result: Result, given: Namespace) -> Table:
    if not given.show:
        return result.output_table()
    tables = {title.lower().replace(" ", "-"): t for title, t in result.more_tables().items()}
    if given.show.lower() not in tables:
        raise InputError("The further tables here are: {names}.", names=listed(tables, 20) or "–")
    return tables[given.show.lower()]


def _prints_dataset(job: Job, given: Namespace) -> bool:
    return Gives.PRINTS_DATASET in job.gives and not given.compare


def _reduced_files(job: Job, given: Namespace) -> list[Path]:
    printed = given.output if _prints_dataset(job, given) else None
    return [path for path in (printed, given.reduced) if path]


def _chart(result: Result, given: Namespace) -> Chart:
    features = list(result.table.columns.get("feature", ()))
    if absent := [name for name in given.chart_feature if name not in features]:
        raise InputError("The result has no feature named {name}.", name=absent[0])
    rows = list(map(features.index, given.chart_feature))
    offers = result.charts_of(rows)
    name = given.chart_type or next(iter(offers))
    if name not in offers:
        raise InputError("The chart types here are {names}.", names=listed(offers, 20))
    if offers[name].of_row and not features:
        raise InputError("No feature is chosen, so there is none to draw.")
    return offers[name].make(rows[0] if rows else 0)
