"""A result, or all the runs of a project, as one self-contained HTML file."""

import base64
import io
from importlib.resources import files
from pathlib import Path
from typing import Any

import immanqt
from immanqt.analysis.describing import changed_settings
from immanqt.analysis.export import ChartStyle, draw_chart, refuse_inputs
from immanqt.analysis.headings import for_people
from immanqt.analysis.info import summary
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.result import ChartOffer, Result
from immanqt.charts.expression import Expression
from immanqt.core.binning.schemes import SCHEME_HELP
from immanqt.core.dataset import Dataset
from immanqt.core.measures.measure import CountMeasure
from immanqt.core.messages import InputError, Message, _
from immanqt.core.table import Table, cell_text
from immanqt.core.task import SILENT, Task
from immanqt.files.atomic import replacing
from immanqt.workspace.script import command_lines
from immanqt.workspace.state import State

_TOP_ROWS = 50
_MOST_CHARTS, _CHARTS_OF_EARLIER_RUNS = 12, 2


def save_report(result: Result, path: Path, task: Task = SILENT) -> None:
    refuse_inputs(path, result.datasets, result.settings)
    _save(report(result.completed(task.part(0, 0.5)), task.part(0.5, 1)), path)


def save_project_report(state: State, title: str, path: Path, task: Task = SILENT) -> None:
    """Every run that was kept, in the order in which they were made."""
    state.refuse_inputs(path)
    shown = list(state.results.values())
    if not (runs := list(dict.fromkeys([*state.runs, *shown]))):
        raise InputError("There is no result here to export yet.")
    sections = [
        _section(run.completed(part.part(0, 0.5)), _MOST_CHARTS, part.part(0.5, 1))
        if run in shown
        else _section(run, _CHARTS_OF_EARLIER_RUNS, part)
        for run, part in task.each(runs)
    ]
    _save(_page(title, runs, sections), path)


def report(result: Result, task: Task = SILENT) -> str:
    section = _section(result, _MOST_CHARTS, task)
    return _page(section["title"], [result], [section])


def _save(page: str, path: Path) -> None:
    with replacing(path) as stream:
        stream.write(page.encode(errors="replace"))


def _page(title: str, results: list[Result], sections: list[dict[str, Any]]) -> str:
    from jinja2 import StrictUndefined, Template

    source = (files("immanqt.workspace") / "report.html").read_text(encoding="utf-8")
    template: Template = Template(
        source, autoescape=True, trim_blocks=True, undefined=StrictUndefined
    )
    measures = dict.fromkeys(measure for result in results for measure in result.measures())
    datasets = dict.fromkeys(data for result in results for data in result.datasets)
    return template.render(
        _=_,
        title=title,
        sections=sections,
        datasets=[(data.name, _facts(data)) for data in datasets],
        methods=dict.fromkeys(sentence for result in results for sentence in result.method()),
        measures=[
            (m.key, _(m.name), _(m.formula), _(m.unit), _(m.better.value), m.reference)
            for m in measures
        ],
        counted=any(isinstance(measure, CountMeasure) for measure in measures),
        schemes=_schemes(results),
        version=immanqt.__version__,
    )


def _section(result: Result, charts: int, task: Task) -> dict[str, Any]:
    offers = list(result.charts().values())[:charts] if len(result.table) else []
    tables = result.workbook() or {"": result.table, **result.more_tables()}
    return {
        "result": result,
        "title": f"{_(JOBS[result.job].title)}: {', '.join(d.name for d in result.datasets)}",
        "tables": {name: _top(table) for name, table in tables.items()},
        "figures": [(offer.title, _png(offer)) for offer, _part in task.each(offers)],
        "settings": [": ".join(filter(None, pair)) for pair in changed_settings(result.settings)],
        "commands": command_lines(result.datasets, result.settings),
    }


def _schemes(results: list[Result]) -> list[str]:
    """The meaning of each scheme that a table's heading has after an @."""
    tables = (
        table for result in results for table in (result.table, *result.more_tables().values())
    )
    used = dict.fromkeys(name.partition("@")[2] for table in tables for name in table.columns)

    def meaning(text: str) -> Message:
        if text in SCHEME_HELP:
            return Message(SCHEME_HELP[text])
        if text.startswith("q"):
            return Message("{count} bins of equal frequency", count=text[1:])
        return Message("{count} bins of equal width", count=text)

    return [
        f"{text}, {meaning(text)}" for text in used if text in SCHEME_HELP or text[-1:].isdigit()
    ]


def _top(table: Table) -> dict[str, object]:
    first = table.take(slice(_TOP_ROWS))
    top, formats = for_people(first).columns, first.formats()
    rows = zip(*(column.tolist() for column in top.values()), strict=True)
    note = Message("The first {shown} of {total:,} rows.", shown=_TOP_ROWS, total=len(table))
    return {
        "header": list(top),
        "rows": [list(map(cell_text, row, formats)) for row in rows],
        "note": note if len(table) > _TOP_ROWS else None,
    }


def _png(offer: ChartOffer) -> str:
    chart, image = offer.make(0), io.BytesIO()
    height = None if isinstance(chart, Expression) else 11  # it needs room for every name
    draw_chart(chart, image, "png", ChartStyle(width=14, height=height, dpi=170))
    return base64.b64encode(image.getvalue()).decode()


def _facts(data: Dataset) -> list[Message]:
    """What was said of an earlier dataset is under that one's name."""
    notices = dict.fromkeys(
        notice if old.name == data.name else notice.about(old.name)
        for old in data.ancestry()
        for notice in old.notices
    )
    return [*summary(data, with_target=True), *notices]
