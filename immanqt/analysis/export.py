"""Write a result's table, reduced dataset and charts. The window and the command line share it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from typing import IO, Any

from immanqt.analysis.carrying import carried
from immanqt.analysis.headings import for_people
from immanqt.analysis.result import Result
from immanqt.charts import render
from immanqt.charts.chart import Chart
from immanqt.charts.theme import GREY, LIGHT
from immanqt.core.dataset import Dataset, unique_names
from immanqt.core.messages import N_, InputError, _
from immanqt.core.settings import Settings, option
from immanqt.core.table import Table
from immanqt.core.task import SILENT, Task
from immanqt.files.atomic import replacing
from immanqt.files.writing import (
    holds_sheets,
    write_dataset,
    write_datasets,
    write_table,
    write_tables,
)

_SIGNS = {"<=": "le", ">=": "ge", "<": "lt", ">": "gt"}


COLUMN_WIDTHS = {8.5: N_("One column"), 11.4: N_("A column and a half"), 17.4: N_("Two columns")}


@dataclass(frozen=True, kw_only=True)
class ChartStyle(Settings):
    width: float = option(
        16.0,
        "the chart's width in centimetres; a journal's column is 8.5, and two are 17.4",
        "CM",
        least=4,
        most=100,
    )
    height: float | None = option(None, "its height (default: to fit)", "CM", least=4, most=100)
    dpi: int = option(300, "its resolution in dots per inch", "N", least=50, most=1200)
    grey: bool = option(False, "draw in black and white")
    title: str | None = option(None, "the chart's title", "TEXT")
    x_label: str | None = option(None, "the title of its horizontal axis", "TEXT")
    y_label: str | None = option(None, "the title of its vertical axis", "TEXT")


def refuse_inputs(path: Path, datasets: Sequence[Dataset], *settings: Settings) -> None:
    """Never write over a file that the datasets were read from, or that any of their steps or
    these settings name: labels, families, costs or cuts."""
    origins = [old.origin for data in datasets for old in data.ancestry() if old.origin]
    steps = [*settings, *(origin.step for origin in origins)]
    named = (name for step in steps for name in step.files().values())
    refuse_any(path, filter(None, [*(origin.path for origin in origins), *named]))


def refuse_any(path: Path, sources: Iterable[Path | str]) -> None:
    for source in sources:
        with suppress(OSError):  # either file may be absent
            if path.samefile(source):
                raise InputError("{name} is an input file. Choose another name.", name=path.name)


def about(result: Result, *, with_settings: bool = True) -> list[tuple[str, str]]:
    """The datasets, settings and notices, for a workbook's second sheet."""
    notices = [notice for data in result.datasets for notice in data.notices]
    return [
        *((_("Dataset"), data.name) for data in result.datasets),
        *result.facts(),
        *(result.settings.stated() if with_settings else ()),
        *((_("Notice"), str(text)) for text in (*result.headline(), *notices, *result.notices)),
    ]


def save_table(result: Result, table: Table, path: Path, task: Task = SILENT) -> None:
    """One of the result's tables, or in a workbook all of them if they belong together."""
    refuse_inputs(path, result.datasets, result.settings)
    if holds_sheets(path) and (sheets := result.workbook()):
        worded = {title: for_people(sheet) for title, sheet in sheets.items()}
        write_tables(worded, path, about(result, with_settings=False), task)
    else:
        write_table(table, path, about(result), task)


def save_predictions(table: Table, path: Path, inputs: Sequence[Path], task: Task = SILENT) -> None:
    refuse_any(path, inputs)
    write_table(table, path, (), task)


def save_dataset(data: Dataset, path: Path, task: Task = SILENT) -> None:
    refuse_inputs(path, [data])
    write_dataset(data, path, (), task)


def save_parts(parts: Sequence[Dataset], path: Path, task: Task = SILENT) -> list[Path]:
    """A file for each output of a step, all or none."""
    paths = part_paths(parts, path)
    for file in paths:
        refuse_inputs(file, parts)
    files = {file: {data.name: data} for file, data in zip(paths, parts, strict=True)}
    write_datasets(files, (), task)
    return paths


def save_reduced(
    result: Result, others: Sequence[Dataset], path: Path, task: Task = SILENT
) -> list[Path]:
    """The reduced dataset, and the others after the same steps: all or none."""
    paths = reduced_paths(others, path)
    for file in paths:
        refuse_inputs(file, [*result.datasets, *others], result.settings)
    reduced = result.reduced()
    datasets = [reduced, *(carried(other, reduced) for other in others)]
    names = unique_names([result.datasets[0].name, *(other.name for other in others)])
    files: dict[Path, dict[str, Dataset]] = {file: {} for file in paths}
    for file, name, data in zip(cycle(paths), names, datasets):
        files[file][name] = data
    write_datasets(files, about(result), task)
    return paths


def part_paths(parts: Sequence[Dataset], path: Path) -> list[Path]:
    """`out_train.csv` and `out_test.csv`, or `out.csv` for a step with one output."""
    labels = [data.origin.part if data.origin else "" for data in parts]
    return _suffixed(path, labels) if any(labels) else [path]


def reduced_paths(others: Sequence[Dataset], path: Path) -> list[Path]:
    """`out.csv` and `out_new.csv`. A workbook has a sheet for each instead."""
    labels = [(data.origin and data.origin.part) or data.name for data in others]
    return [path] if path.suffix.lower() == ".xlsx" else [path, *_suffixed(path, labels)]


def _suffixed(path: Path, labels: Sequence[str]) -> list[Path]:
    """A file for each label. They differ by more than case, which Windows and macOS ignore."""
    spelt = (re.sub("[<>]=?", lambda sign: _SIGNS[sign[0]], label) for label in labels)
    safe = [re.sub(r"[^\w.+-]+", "_", label).strip("_") for label in spelt]
    folded = [name.casefold() for name in safe]
    return [
        path.with_stem(f"{path.stem}_{name}{unique.removeprefix(lower)}")
        for name, lower, unique in zip(safe, folded, unique_names(folded), strict=True)
    ]


def save_chart(chart: Chart, path: Path, size: ChartStyle) -> None:
    with replacing(path) as stream:
        draw_chart(chart, stream, path.suffix[1:].lower(), size)


def draw_chart(chart: Chart, stream: IO[bytes], format: str, size: ChartStyle) -> None:
    titles = {"title": size.title, "x_label": size.x_label, "y_label": size.y_label}
    given: dict[str, Any] = {name: text for name, text in titles.items() if text is not None}
    height = size.height or chart.height_at(size.width)
    theme = GREY if size.grey else LIGHT
    render.save(replace(chart, **given), stream, format, size.width, height, size.dpi, theme)
