"""A result as one self-contained HTML file."""

import base64
import io
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

import immanqt
from immanqt.analysis.export import ChartSize, draw_chart, refuse_inputs
from immanqt.analysis.info import summary
from immanqt.analysis.job import ChartOffer, Result
from immanqt.analysis.jobs import JOBS
from immanqt.core.binning.schemes import SCHEME_HELP
from immanqt.core.dataset import Dataset
from immanqt.core.messages import Message, _
from immanqt.core.table import Table, cell_text, reading_format
from immanqt.core.task import SILENT, Task
from immanqt.files.writing import replacing
from immanqt.workspace.script import command_lines

_TOP_ROWS = 50
_MOST_CHARTS = 8
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1f2328; max-width: 62em; margin: 2em auto;
  padding: 0 1em }
h2 { border-bottom: 1px solid #d0d7de; margin-top: 1.8em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; display: block;
  overflow-x: auto }
th, td { padding: .15em .8em; border-bottom: 1px solid #e6e8eb; text-align: left }
figure { display: inline-block; vertical-align: top; width: 29em; max-width: 100%;
  margin: 1em 1em 0 0; break-inside: avoid }
figcaption { font-weight: 600 }
img { width: 100% }
pre { background: #f3f4f6; padding: 1em; white-space: pre-wrap }
"""


def save_report(result: Result, path: Path, task: Task = SILENT) -> None:
    refuse_inputs(path, result.datasets, result.settings)
    page = report(result, task)
    with replacing(path) as stream:
        stream.write(page.encode(errors="replace"))


def report(result: Result, task: Task = SILENT) -> str:
    title = f"{_(JOBS[result.job].title)}: {', '.join(data.name for data in result.datasets)}"
    offers = list(result.charts().values())[:_MOST_CHARTS] if len(result.table) else []
    more = [_tag("h3", _(name)) + _table(table) for name, table in result.more_tables().items()]
    sections = {
        _("Result"): _table(result.table) + "".join(more),
        _("Charts"): "".join(_figure(offer) for offer, _part in task.each(offers)),
        _("Data"): "".join(map(_dataset, result.datasets)),
        _("Notices"): _list(result.notices),
        _("Settings"): _grid([], result.settings.stated()),
        _("Definitions"): _definitions(result),
        _("To repeat this run"): _tag(
            "pre", "\n".join(command_lines(result.datasets, result.settings))
        ),
    }
    return "\n".join(
        [
            f'<!DOCTYPE html>\n<meta charset="utf-8">{_tag("title", title)}<style>{_STYLE}</style>',
            _tag("h1", title),
            *(_tag("p", sentence) for sentence in result.headline()),
            *(_tag("h2", name) + body for name, body in sections.items() if body),
            _tag("p", f"immanqt {immanqt.__version__}"),
        ]
    )


def _tag(name: str, text: object) -> str:
    return f"<{name}>{escape(str(text))}</{name}>"


def _list(items: Sequence[object]) -> str:
    return f"<ul>{''.join(_tag('li', item) for item in items)}</ul>" if items else ""


def _grid(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["".join(_tag("th", name) for name in header)]
    lines += ["".join(_tag("td", cell) for cell in row) for row in rows]
    return "<table>" + "".join(f"<tr>{line}</tr>\n" for line in lines if line) + "</table>"


def _table(table: Table) -> str:
    top = table.take(slice(_TOP_ROWS)).columns
    formats = list(map(reading_format, top, top.values()))
    rows = zip(*(column.tolist() for column in top.values()), strict=True)
    note = Message("The first {shown} of {total:,} rows.", shown=_TOP_ROWS, total=len(table))
    grid = _grid(list(top), (list(map(cell_text, row, formats)) for row in rows))
    return grid + _tag("p", note) * (len(table) > _TOP_ROWS)


def _figure(offer: ChartOffer) -> str:
    draw_chart(offer.make(0), image := io.BytesIO(), "png", ChartSize(width=14, height=11, dpi=170))
    source = f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"
    picture = f'<img alt="{escape(str(offer.title))}" src="{source}">'
    return f"<figure>{_tag('figcaption', offer.title)}{picture}</figure>"


def _dataset(data: Dataset) -> str:
    notices = dict.fromkeys(notice for old in data.ancestry() for notice in old.notices)
    return _tag("h3", data.name) + _list([*summary(data, with_target=True), *notices])


def _definitions(result: Result) -> str:
    header = [_("Key"), _("Name"), _("Formula"), _("Unit"), _("Better"), _("Reference")]
    measures = [
        (m.key, _(m.name), _(m.formula), _(m.unit), _(m.better.value), m.reference)
        for m in result.measures()
    ]
    notation = _(
        "pᵢ is the share of a feature's values in state i, B the number of bins, H entropy and "
        "C the class."
    )
    schemes = (
        _("After @ comes the binning scheme:")
        + " "
        + "; ".join(f"{k}, {_(v)}" for k, v in SCHEME_HELP.items())
    )
    methods = "".join(_tag("p", text) for text in result.method())
    return methods + (_grid(header, measures) + _tag("p", f"{notation} {schemes}.")) * bool(
        measures
    )
