"""Write a result's table, reduced dataset and charts. The window and the command line share it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO

from immanqt.analysis.job import Result
from immanqt.charts import render
from immanqt.charts.bars import Bars
from immanqt.charts.chart import Chart
from immanqt.charts.heatmap import Heatmap
from immanqt.core.dataset import Dataset, unique_names
from immanqt.core.messages import InputError, _
from immanqt.core.settings import Settings, option
from immanqt.core.table import Table
from immanqt.core.task import SILENT, Task
from immanqt.files.writing import check_writable, replacing, write_dataset, write_table


@dataclass(frozen=True, kw_only=True)
class ChartSize(Settings):
    width: float = option(16.0, "the chart's width in centimetres", "CM", least=4, most=100)
    height: float | None = option(None, "its height (default: to fit)", "CM", least=4, most=100)
    dpi: int = option(300, "its resolution in dots per inch", "N", least=50, most=1200)


def ancestry(data: Dataset) -> Iterator[Dataset]:
    """The datasets that this one was made from, oldest first, and then itself."""
    for parent in data.origin.parents if data.origin else ():
        yield from ancestry(parent)
    yield data


def refuse_inputs(path: Path, datasets: Sequence[Dataset]) -> None:
    """Never write over a file that the datasets were read from."""
    origins = [old.origin for data in datasets for old in ancestry(data) if old.origin]
    for source in (text for o in origins for text in (o.path, getattr(o.step, "labels", None))):
        if source and path.exists() and Path(source).exists() and path.samefile(source):
            raise InputError("{name} is an input file. Choose another name.", name=path.name)


def check_paths(datasets: Sequence[Dataset], **paths: Path | None) -> None:
    """Refuse before the work what could not be written after it. Keys are kinds of output."""
    for kind, path in paths.items():
        if path:
            refuse_inputs(path, datasets)
            if kind in ("table", "dataset"):
                check_writable(path, kind="table" if kind == "table" else "dataset")


def part_paths(datasets: Sequence[Dataset], path: Path) -> list[Path]:
    """A file for each output of a step: `out_train.csv`, `out_test.csv`."""
    parts = [data.origin.part if data.origin else "" for data in datasets]
    signs = (
        part.replace("<=", "le").replace(">=", "ge").replace("<", "lt").replace(">", "gt")
        for part in parts
    )
    safe = unique_names([re.sub(r"[^\w.+-]+", "_", part).strip("_") for part in signs])
    return [
        path.with_stem(f"{path.stem}_{name}") if part else path
        for part, name in zip(parts, safe, strict=True)
    ]


def about(result: Result) -> list[tuple[str, str]]:
    """The datasets, settings and notices, for a workbook's second sheet."""
    settings = asdict(result.settings).items()
    notices = [notice for data in result.datasets for notice in data.notices]
    return [
        *((_("Dataset"), data.name) for data in result.datasets),
        *((name, str(value)) for name, value in settings if value not in (None, "", ())),
        *((_("Notice"), str(text)) for text in (*result.headline(), *notices, *result.notices)),
    ]


def save_table(result: Result, table: Table, path: Path, task: Task = SILENT) -> None:
    refuse_inputs(path, result.datasets)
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
