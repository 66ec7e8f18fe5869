"""Write a result's table, reduced dataset and charts. The window and the command line share it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from immanqt.analysis.job import Result
from immanqt.charts import render
from immanqt.charts.bars import Bars
from immanqt.charts.chart import Chart
from immanqt.charts.heatmap import Heatmap
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, _
from immanqt.core.settings import Settings, option
from immanqt.core.table import Table
from immanqt.core.task import SILENT, Task
from immanqt.files.writing import replacing, write_dataset, write_table


@dataclass(frozen=True, kw_only=True)
class ChartSize(Settings):
    width: float = option(16.0, "the chart's width in centimetres", "CM", least=4, most=100)
    height: float | None = option(None, "its height (default: to fit)", "CM", least=4, most=100)
    dpi: int = option(300, "its resolution in dots per inch", "N", least=50, most=1200)


def refuse_inputs(path: Path, datasets: Sequence[Dataset], *settings: Settings) -> None:
    """Never write over a file that the datasets were read from, or that any of their steps or
    these settings name: labels, families, costs or cuts."""
    origins = [old.origin for data in datasets for old in data.ancestry() if old.origin]
    steps = [*settings, *(origin.step for origin in origins)]
    named = (name for step in steps for name in step.files().values())
    for source in filter(None, [*(origin.path for origin in origins), *named]):
        with suppress(OSError):  # either file may be absent
            if path.samefile(source):
                raise InputError("{name} is an input file. Choose another name.", name=path.name)


def about(result: Result) -> list[tuple[str, str]]:
    """The datasets, settings and notices, for a workbook's second sheet."""
    notices = [notice for data in result.datasets for notice in data.notices]
    return [
        *((_("Dataset"), data.name) for data in result.datasets),
        *result.settings.stated(),
        *((_("Notice"), str(text)) for text in (*result.headline(), *notices, *result.notices)),
    ]


def save_table(result: Result, table: Table, path: Path, task: Task = SILENT) -> None:
    refuse_inputs(path, result.datasets, result.settings)
    write_table(table, path, about(result), task)


def save_dataset(data: Dataset, path: Path, task: Task = SILENT, of: Result | None = None) -> None:
    refuse_inputs(path, [data])
    write_dataset(data, path, about(of) if of else (), task)


def save_chart(chart: Chart, path: Path, size: ChartSize) -> None:
    with replacing(path) as stream:
        draw_chart(chart, stream, path.suffix[1:].lower(), size)


def draw_chart(chart: Chart, stream: IO[bytes], format: str, size: ChartSize) -> None:
    render.save(chart, stream, format, size.width, size.height or _fitting_height(chart), size.dpi)


def _fitting_height(chart: Chart) -> float:
    """In centimetres. Bars get room for up to fifty."""
    if isinstance(chart, Bars):
        return max(6.0, 2.8 + 0.41 * min(len(chart.names), 50))
    return 14.0 if isinstance(chart, Heatmap) else 10.0
