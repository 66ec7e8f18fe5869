"""A result as one self-contained HTML file."""

import base64
import io
from importlib.resources import files
from pathlib import Path

import immanqt
from immanqt.analysis.export import ChartSize, draw_chart, refuse_inputs
from immanqt.analysis.headings import for_people
from immanqt.analysis.info import summary
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.result import ChartOffer, Result
from immanqt.core.binning.schemes import SCHEME_HELP
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Message, _
from immanqt.core.table import Table, cell_text
from immanqt.core.task import SILENT, Task
from immanqt.files.atomic import replacing
from immanqt.workspace.script import command_lines

_TOP_ROWS = 50
_MOST_CHARTS = 8


def save_report(result: Result, path: Path, task: Task = SILENT) -> None:
    refuse_inputs(path, result.datasets, result.settings)
    page = report(result.completed(task.part(0, 0.5)), task.part(0.5, 1))
    with replacing(path) as stream:
        stream.write(page.encode(errors="replace"))


def report(result: Result, task: Task = SILENT) -> str:
    from jinja2 import StrictUndefined, Template

    source = (files("immanqt.workspace") / "report.html").read_text(encoding="utf-8")
    template: Template = Template(
        source, autoescape=True, trim_blocks=True, undefined=StrictUndefined
    )
    offers = list(result.charts().values())[:_MOST_CHARTS] if len(result.table) else []
    tables = result.workbook() or {"": result.table, **result.more_tables()}
    return template.render(
        _=_,
        result=result,
        title=f"{_(JOBS[result.job].title)}: {', '.join(data.name for data in result.datasets)}",
        tables={name: _top(table) for name, table in tables.items()},
        figures=[(offer.title, _png(offer)) for offer, _part in task.each(offers)],
        datasets=[(data.name, _facts(data)) for data in result.datasets],
        measures=[
            (m.key, _(m.name), _(m.formula), _(m.unit), _(m.better.value), m.reference)
            for m in result.measures()
        ],
        schemes=SCHEME_HELP,
        commands=command_lines(result.datasets, result.settings),
        version=immanqt.__version__,
    )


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
    draw_chart(offer.make(0), image := io.BytesIO(), "png", ChartSize(width=14, height=11, dpi=170))
    return base64.b64encode(image.getvalue()).decode()


def _facts(data: Dataset) -> list[Message]:
    notices = dict.fromkeys(notice for old in data.ancestry() for notice in old.notices)
    return [*summary(data, with_target=True), *notices]
