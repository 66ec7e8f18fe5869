"""The steps of the breadth suite through the API and the command line."""

from functools import partial

import immanqt
from immanqt.analysis import export
from immanqt.workspace.report import save_report

from .timing import IMMANQT, execute


def api_steps(csv, files, uses):
    for extension, file in files.items():
        yield f"Load {extension}", partial(immanqt.load, file)
    data = immanqt.load(csv)
    for use in uses:
        results = []
        yield use.name, partial(_call, use, data, results)
        if use.charts and results:
            for name in results[0].charts():
                yield f"{use.job}: chart {name}", partial(_chart, results[0], name, csv.parent)
            for kind, extension in use.exports():
                file = csv.with_name(f"out.{extension}")
                yield f"{use.job}: {kind} to {extension}", partial(_save, results[0], kind, file)


def _call(use, data, results):
    result = getattr(immanqt, use.job)(data, **use.settings)
    result.output_table()
    results.append(result)


def _chart(result, name, folder, file="out.png"):
    export.save_chart(result.charts()[name].make(0), folder / file, export.ChartStyle())


def _save(result, kind, file):
    if kind == "table":
        export.save_table(result, result.table, file)
    elif kind == "reduced":
        export.save_reduced(result, [], file)
    elif kind == "report":
        save_report(result, file)
    else:
        _chart(result, next(iter(result.charts())), file.parent, file.name)


def command_steps(csv, files, uses):
    """Each is a whole process that reads the CSV file, so a job's exports share one."""
    for extension, file in files.items():
        yield f"Load {extension}", partial(execute, [*IMMANQT, "info", file])
    for use in uses:
        command = [*IMMANQT, use.job, csv, *_flags(use.settings)]
        if use.command:
            yield use.name, partial(execute, command)
        if use.charts:
            outputs = {"output": "a.csv", "chart": "b.png", "report": "c.html"}
            outputs |= {"reduced": "d.csv"} if ("reduced", "csv") in use.exports() else {}
            more = _flags({flag: csv.with_name(name) for flag, name in outputs.items()})
            yield f"{use.job}: with all exports", partial(execute, [*command, *more])


def _flags(settings):
    for name, given in settings.items():
        for value in given if isinstance(given, tuple) else [given]:
            yield f"--{name}" if value is True else f"--{name}={value}"
