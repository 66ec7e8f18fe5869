"""What each subcommand does: arguments to settings, result to output."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import numpy as np

from immanqt.analysis import export, info, prepare
from immanqt.analysis.inputs import treat
from immanqt.analysis.job import Job
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.jobs.model.result import Modelling
from immanqt.analysis.new_files import read_like
from immanqt.analysis.overlap import list_in, marked_in
from immanqt.analysis.preparation import PrepareSettings
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import Result
from immanqt.cli.arguments import paths, read_options, settings_from
from immanqt.cli.datasets import check_name, read_datasets, save_parts
from immanqt.cli.outputs import check_files, shown_table, write_files
from immanqt.cli.printing import print_json, print_lines, print_notices, print_table, progress
from immanqt.core.arrays import Array
from immanqt.core.classes import classes_of
from immanqt.core.dataset import Dataset
from immanqt.core.measures.measure import CountMeasure
from immanqt.core.measures.registry import MEASURES
from immanqt.core.messages import N_, Flag, InputError, Message, listed, warning
from immanqt.core.table import Table, texts
from immanqt.files.options import DEFAULTS
from immanqt.files.reading import read
from immanqt.workspace.models import load_model
from immanqt.workspace.project import load_project
from immanqt.workspace.report import save_project_report


def execute(given: Namespace) -> None:
    if given.command in JOBS:
        _run_job(JOBS[given.command], given)
    else:
        others = {
            "info": _info,
            "measures": _measures,
            "prepare": _prepare,
            "predict": _predict,
            "run": _run_project,
        }
        others[given.command](given)


def _load(given: Namespace) -> list[Dataset]:
    files, options = paths(given), read_options(given)
    if not files:
        raise InputError("Name a file, or try {option}.", option=Flag("example"))
    with progress() as task:
        return [d for path, part in task.each(files) for d in read_datasets(path, options, part)]


def _measures(_: Namespace) -> None:
    rows = [
        {
            "key": measure.key,
            "name": measure.name,
            "kind": "supervised" if measure.supervised else "unsupervised",
            "better": measure.better.value,
            "bins": "yes" if isinstance(measure, CountMeasure) else "no",
            "unit": measure.unit,
            "formula": measure.formula,
        }
        for measure in MEASURES.values()
    ]
    print_table(Table({name: texts(row[name] for row in rows) for name in rows[0]}))


def _info(given: Namespace) -> None:
    settings = settings_from(given, DataSettings)
    for source in _load(given):
        data, _, treatment, _ = treat(source, settings)
        notices = [*source.notices, *treatment]
        if data.target is not None:
            try:
                notices += classes_of(data, settings.classes).notices()
            except InputError as error:
                notices.append(error.message)
        if given.json:
            print_json(info.facts(data, notices))
        else:
            print_lines([data.name, *info.summary(data, with_target=True)])
            print_notices(notices)


def _announced(datasets: list[Dataset]) -> list[Dataset]:
    for data in datasets:
        print_notices(data.notices, data.name if len(datasets) > 1 else "")
    return datasets


def _print_saved(files: list[Path]) -> None:
    print_notices(Message("Saved {path}", path=str(file)) for file in files)


def _prepare(given: Namespace) -> None:
    settings = settings_from(given, PrepareSettings)
    datasets = _announced(_load(given))
    with progress() as task:
        outputs = _announced(prepare.run(datasets, settings, task))
    if given.output:
        check_name(given.output)
        for file in export.part_paths(outputs, given.output):
            export.refuse_any(file, paths(given))
        with progress() as task:
            files = save_parts(outputs, given.output, task)
        _print_saved(files)
    elif len(outputs) == 1:
        print_table(outputs[0].to_table())
    else:
        raise InputError("A split makes several files, so it needs -o FILE.")


def _predict(given: Namespace) -> None:
    options = read_options(given)
    with progress() as task:
        predictor = load_model(given.model, task.part(0, 0.1))
        if options == DEFAULTS:
            data = read_like(given.file, predictor.like, task.part(0.1, 1), predicting=True)
        else:
            data = read(given.file, options, task.part(0.1, 1))
    found = predictor.predict(data)
    print_notices([*data.notices, *found.remarks()])
    if given.output:
        with progress() as task:
            export.save_predictions(found.table, given.output, [given.model, given.file], task)
    else:
        print_table(found.table)


def _run_project(given: Namespace) -> None:
    state = load_project(given.project)
    if given.report:
        export.refuse_any(given.report, [given.project])
        with progress() as task:
            save_project_report(state, given.project.stem, given.report, task)
        return
    stored = state.results
    names = [name for name in JOBS if name in stored and given.job in (None, name)]
    if not names:
        raise InputError("{name} holds no such analysis.", name=given.project.name)
    for name in names:
        with progress() as task:
            result = JOBS[name].run(stored[name].datasets, stored[name].settings, task)
            result = result.carried_over(stored[name])
        print_notices([*result.notices, *result.headline(), *_changes(stored[name], result)], name)
        if given.output:
            with suppress(OSError):  # writing the file then says why
                given.output.mkdir(exist_ok=True)
            export.save_table(result, result.output_table(), given.output / f"{name}.csv")
        else:
            if name != names[0]:
                print_lines([""])
            print_table(result.output_table())


def _changes(stored: Result, again: Result) -> list[Message]:
    """A warning if a column that both have differs by more than rounding."""
    old, new = stored.table.columns, again.table.columns

    def same(one: Array, other: Array) -> bool:
        if one.shape != other.shape or one.dtype.kind != "f":
            return np.array_equal(one, other)
        return np.allclose(one, other, rtol=1e-6, equal_nan=True)

    changed = [name for name in old if name in new and not same(old[name], new[name])]
    text = N_("These columns differ from the result that the project holds: {names}.")
    return [warning(text, names=listed(changed))] if changed else []


def _run_job(job: Job, given: Namespace) -> None:
    settings = settings_from(given, job.settings)
    datasets, new_files = _announced(_load(given)), [*given.apply_to, *given.predict]
    with progress() as task:
        others = [
            read_like(path, datasets[0], part, predicting=bool(given.predict))
            for path, part in task.each(new_files)
        ]
    for data in others:
        print_notices(data.notices, data.name)
    check_files(job, given, datasets, others, settings)
    with progress() as task:
        result = job.run(datasets, settings, task)
    if isinstance(result, Modelling):
        result = result.with_new(others)
    marked = given.mark and marked_in(result, list_in(given.mark, result), fewest=1)
    print_notices([*result.notices, *result.headline(), *(marked.remarks if marked else ())])
    with progress() as task:
        files = write_files(job, given, result, others, marked, task)
    _print_saved(files if given.apply_to else [])
    if given.json:
        print_json(result.to_json())
    elif not given.output:
        print_table(shown_table(result, given))
