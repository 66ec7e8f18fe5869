"""Races that start from nothing or from a file."""

import csv
import gzip
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from python_calamine import CalamineWorkbook

import immanqt
from immanqt.core.table import Table, texts
from immanqt.files.writing import write_table

from . import rivals, tables
from .agreement import differences
from .screen import time_to_window
from .timing import IMMANQT, best, execute, process_peak

# Orange would otherwise look for updates and news as it starts.
_ORANGE_OFFLINE = "[startup]\ncheck-updates=false\n[notifications]\ncheck-notifications=false\n"


@dataclass(frozen=True)
class Race:
    job: str
    table: str
    peer: str
    goal: float
    work: Callable

    def __call__(self, quick):
        return self.work(quick)


def races(folder):
    job, table = "CSV to ranking, whole process", "van 't Veer"
    yield Race(job, table, "R, data.table, praznik", 1, partial(_against_r, folder))
    yield Race(job, table, "Orange, loading alone", 8, partial(_against_orange, folder))
    job = "Start to a visible window"
    yield Race(job, "", "Weka Explorer", 2, partial(_weka_window, folder))
    yield Race(job, "", "Orange", None, partial(_orange_window, folder))
    for table in ("genes", "descriptors"):
        yield Race("Reading xlsx", table, "python-calamine", 1 / 1.2, partial(_xlsx, folder, table))


def _rank_file(folder, peer):
    """`peer` is a command that takes the file."""
    file = folder / "genes.csv"
    file.write_bytes(gzip.decompress(tables.public_file("bio/vantveer.csv.gz").read_bytes()))
    options = "--measures", "IG", "--missing", "mean", "-o", folder / "ours.csv"
    ours = [*IMMANQT, "rank", file, *options]
    theirs, _ = best(execute, lambda: peer(file))
    return best(execute, lambda: ours)[0], theirs, process_peak(ours)


def _against_r(folder, _quick):
    def scores(name, column):
        with (folder / name).open(encoding="utf-8-sig") as stream:
            return {line["feature"]: line[column] for line in csv.DictReader(stream)}

    command = [*rivals.rscript(), rivals.DRIVERS / "rank_file.R"]
    figures = _rank_file(folder, lambda file: [*command, file, folder / "theirs.csv"])
    ours, theirs = scores("ours.csv", "IG@10"), scores("theirs.csv", "IG")
    pairs = np.array([(ours[name], score) for name, score in theirs.items()], float)
    return *figures, differences(*pairs.T)


def _against_orange(folder, _quick):
    command = [*rivals.python(), "-c", "import sys, Orange.data as d; d.Table(sys.argv[1])"]
    return *_rank_file(folder, lambda file: [*command, file]), ""


def _windows(folder, command, title):
    theirs = time_to_window(command, title, folder)
    return time_to_window(IMMANQT, "^immanqt$", folder), theirs, None, ""


def _weka_window(folder, _quick):
    return _windows(folder, [*rivals.java(folder), "weka.gui.explorer.Explorer"], "Weka Explorer")


def _orange_window(folder, _quick):
    (folder / "biolab.si").mkdir(exist_ok=True)
    (folder / "biolab.si" / "Orange.ini").write_text(_ORANGE_OFFLINE)
    command = [*rivals.python(), "-m", "Orange.canvas", "--no-splash", "--no-welcome"]
    return _windows(folder, command, "Untitled")


def _xlsx(folder, name, quick):
    """Excel holds too few columns for the genes, so they are in rows."""
    x, file = tables.table(name, quick).x.round(4), folder / f"{name}.xlsx"
    turned = name == "genes"
    cells = x.T if turned else x
    ids = {"id": texts(f"r{i}" for i in range(len(cells)))}
    write_table(Table(ids | {f"c{i}": column for i, column in enumerate(cells.T)}), file)

    def calamine(path):
        return CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()

    load = partial(immanqt.load, features_in_rows=turned, target="none")
    ours, data = best(load, lambda: file)
    theirs, lines = best(calamine, lambda: file)
    read = np.array([line[1:] for line in lines[1:]])
    values = data.values[data.features]
    remarks = differences((values if turned else values.T).ravel(), read.ravel())
    return ours, theirs, process_peak([*IMMANQT, "info", file]), remarks
