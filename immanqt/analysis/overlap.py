"""How lists of features overlap: a list that the user brings, or the tops of several runs."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from immanqt.analysis.naming import symbols
from immanqt.analysis.result import Result
from immanqt.core.arrays import Array, Ints
from immanqt.core.dataset import unique_names
from immanqt.core.messages import N_, InputError, Message, listed
from immanqt.core.table import Table, texts
from immanqt.core.task import SILENT, Task
from immanqt.files.formats.registry import read_contents
from immanqt.files.options import DEFAULTS
from immanqt.files.parsing.input import InputFile


def overlap_p(shared: int, one: int, other: int, total: int) -> float:
    """The chance that lists of these sizes, drawn from so many, share at least as many."""

    def log_choose(n: int, k: int) -> float:
        return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)

    counts = range(max(shared, one + other - total), min(one, other) + 1)
    logs = (log_choose(one, k) + log_choose(total - one, other - k) for k in counts)
    return min(1.0, sum(math.exp(log - log_choose(total, other)) for log in logs))


class Marked(NamedTuple):
    """The `rows` of a result's table that a list names, and what is to be said of them."""

    rows: Ints
    remarks: list[Message]


def _lookup(result: Result) -> dict[str, list[str]]:
    """The features that each name or symbol stands for, whatever its letter case."""
    if result.ranked is None:
        return {}
    data, columns = result.ranked
    found: dict[str, list[str]] = {}
    for name, symbol in zip(data.names_of(columns), symbols(data, columns), strict=True):
        for key in {name.casefold(), symbol.casefold()} - {""}:
            found.setdefault(key, []).append(name)
    return found


def marked_in(result: Result, text: str, fewest: int = 2) -> Marked | None:
    """None unless the text lists several names, a line each or between commas or spaces.

    The top is the result's own features, or in a whole ranking as many as the list has.
    """
    if (fewest > 1 and not re.search(r"[\s,;]", text.strip())) or not (lookup := _lookup(result)):
        return None
    words = [text]
    for separator in (r"[\r\n\t]", r"[,;]\s", "[,;]", r"\s"):  # a name may hold the later ones
        parts = ([w] if w.casefold() in lookup else re.split(separator, w) for w in words)
        words = [word.strip(' "') for each in parts for word in each if word.strip()]
    words = list(dict.fromkeys(words))
    names = {name for word in words for name in _exact_first(word, lookup)}
    if len(words) < fewest or not names:
        return None
    assert result.ranked
    everything, top = result.ranked[0].names_of(result.ranked[1]), result.features
    top = top if len(top) < len(everything) else everything[: len(names)]
    shared = len(names.intersection(top))
    remarks = [
        Message(
            "Of the list's features ({count:,}), in the top {top:,}: {shared:,}. Chance would "
            "give {expected:.2g} (p = {p:.2g}).",
            count=len(names),
            top=len(top),
            shared=shared,
            expected=len(names) * len(top) / len(everything),
            p=overlap_p(shared, len(names), len(top), len(everything)),
        )
    ]
    if absent := [word for word in words if word.casefold() not in lookup]:
        text = N_("Not among the features ({count:,}): {names}.")
        remarks.append(Message(text, count=len(absent), names=listed(absent, 3)))
    rows = [row for row, name in enumerate(result.table.columns["feature"]) if name in names]
    return Marked(np.array(rows, np.intp), remarks)


def _exact_first(word: str, lookup: dict[str, list[str]]) -> list[str]:
    """nO and NO are different descriptors."""
    found = lookup.get(word.casefold(), [])
    return [word] if word in found else found


def list_in(path: Path, result: Result, task: Task = SILENT) -> str:
    """A name a line, from the column of a file that names most of the result's features."""
    grid, lookup = read_contents(InputFile(path, DEFAULTS, task)).grid, _lookup(result)
    rows = [grid.row(row) for row in range(len(grid))]
    width = max(map(len, rows), default=0) if len(rows) > 1 else 0
    columns = [[row[at] for row in rows if at < len(row)] for at in range(width)] or rows

    def known(cells: Iterable[str]) -> int:
        return sum(cell.casefold() in lookup for cell in cells)

    if not known(best := max(columns, key=known, default=[])):
        raise InputError("{name} names none of these features.", name=path.name)
    return "\n".join(filter(None, best[not known(best[:1]) :]))


def comparable_runs(runs: Sequence[Result]) -> list[Result]:
    """Those that give a list of features."""
    return [run for run in runs if run.job not in ("compare", "discretize") and run.reduces]


def side_by_side(runs: Sequence[tuple[str, Result]], top: int) -> tuple[Table, Table]:
    """The rank in every run of each feature in any run's top, and the overlap of each pair."""
    titles = unique_names(["feature", "runs", *(title for title, _result in runs)])[2:]
    orders = [_order(result) for _title, result in runs]
    tops = [order[:top] for order in orders]
    names = list(dict.fromkeys(name for each in tops for name in each))
    ranks: dict[str, Array] = {}
    for title, order in zip(titles, orders, strict=True):
        places = {name: place for place, name in enumerate(order, 1)}
        ranks[title] = np.array([places.get(name, np.nan) for name in names], float)
    counts = np.sum([rank <= top for rank in ranks.values()], axis=0)
    best = np.lexsort([np.fmin.reduce(list(ranks.values())), -counts])
    table = Table({"feature": texts(names), "runs": counts, **ranks}).take(best)
    candidates = [_candidates(result) for _title, result in runs]
    pairs = []
    for one, other in combinations(range(len(runs)), 2):
        common = candidates[one] & candidates[other]
        ours, theirs = common.intersection(tops[one]), common.intersection(tops[other])
        p = overlap_p(len(ours & theirs), len(ours), len(theirs), len(common))
        pairs.append((titles[one], titles[other], len(ours & theirs), p))
    ones, others, shared, ps = zip(*pairs, strict=True)
    overlaps = {
        "run": texts(ones),
        "other": texts(others),
        "shared": np.array(shared),
        "p": np.array(ps),
    }
    return table, Table(overlaps)


def _order(result: Result) -> list[str]:
    if result.job == "rank" and result.ranked:
        return result.ranked[0].names_of(result.ranked[1])
    return result.features


def _candidates(result: Result) -> set[str]:
    """Before any selection, which made the features of one history alike."""
    sources = (old for data in result.datasets for old in data.ancestry())
    return {name for old in sources for name in old.names_of(old.features)}
