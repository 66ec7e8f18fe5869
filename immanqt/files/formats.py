"""Recognise a file by its content, and find the grid of cells in it."""

import codecs
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from immanqt.core.dataset import Role
from immanqt.core.messages import InputError, Message
from immanqt.core.task import Task
from immanqt.files.about import Declared
from immanqt.files.arff import is_arff, parse_arff
from immanqt.files.delimited import delimited, find_separator, split
from immanqt.files.grid import Grid
from immanqt.files.options import ReadOptions
from immanqt.files.raw import Column, Kind
from immanqt.files.sheets import is_workbook, open_workbook
from immanqt.files.source import decode_lines, load

_PREVIEW_BYTES = 2**22
_PREVIEW_ROWS = 600
_ORANGE_KINDS = {
    **dict.fromkeys(["d", "discrete"], Kind.NOMINAL),
    **dict.fromkeys(["c", "continuous"], Kind.NUMERIC),
    **dict.fromkeys(["s", "string", "text", "t", "time"], Kind.TEXT),
    "": Kind.UNKNOWN,
}
_ORANGE_ROLES = {
    **dict.fromkeys(["c", "class"], Role.TARGET),
    **dict.fromkeys(["m", "meta", "w", "weight"], Role.LABEL),
    **dict.fromkeys(["i", "ignore"], Role.IGNORED),
}


@dataclass(frozen=True)
class Found:
    """A file's cells, and whatever its format declares about them."""

    grid: Grid
    sep: str | None = None
    columns: list[Column] | None = None  # if declared, the grid holds data only
    header_line: int | None = None
    annotations: int | None = None  # features are in rows, after this many columns about them
    label_rows: int = 0  # how many of those rows describe the samples
    samples: list[Column] = field(default_factory=list)  # more labels for the samples
    roles: Declared = field(default_factory=dict)  # by name, for some of the columns
    no_target: bool = False  # not even a column that is named like one
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    notices: list[Message] = field(default_factory=list)


def find(path: Path, options: ReadOptions, task: Task, *, start_only: bool = False) -> Found:
    """Open a file. With `start_only`, a large one is read only as far as a preview needs."""
    blocks = load(path, task.part(0, 0.5), _PREVIEW_BYTES if start_only else None)
    partial = start_only and sum(map(len, blocks)) >= _PREVIEW_BYTES
    if blocks and is_workbook(blocks[0]):
        content = b"".join(load(path, task) if partial else blocks)
        rows = _PREVIEW_ROWS if start_only else None
        book = open_workbook(content, options.sheet, task.part(0.5, 1), rows)
        found = Found(book.grid, sheet=book.sheet, sheets=book.sheets, notices=book.notices())
        if len(book.grid) and not book.roles.keys().isdisjoint(book.grid.row(0)):
            return replace(
                found, roles=book.roles, no_target=book.no_target, header_line=book.grid.lines[0]
            )
        return found
    if partial and blocks[0].startswith(codecs.BOM_UTF16_LE):
        blocks[-1] += b"\0"  # the other half of its last line end
    lines = decode_lines(blocks, task.part(0.5, 0.8))
    return _from_lines(lines, options, task.part(0.8, 1), start_only)


def _from_lines(lines: list[str], options: ReadOptions, task: Task, partial: bool) -> Found:
    """With `partial`, the lines may stop anywhere."""
    first = next((line for line in lines if line.strip()), "")
    if not first:
        raise InputError("The file is empty.")
    if re.match(r"\s*(%PDF-|<\?xml|<!doctype|<html)", first, re.IGNORECASE):
        raise InputError("The file is a PDF, a web page or XML; save the table as CSV or xlsx.")
    if is_arff(lines):
        columns, data = parse_arff(lines, task)
        return Found(data, ",", columns)
    if first.lstrip('"').startswith(("!Series_", "!series_matrix_table_begin")):
        return _geo(lines, task, partial)
    sep = options.separator or find_separator(lines)
    grid = delimited(lines, sep, task, lenient=partial)
    if re.match(r"#1\.[23]\b", first) and len(grid) > 3:
        return _gct(grid, sep, partial)
    if not (options.header_row or options.no_header) and (orange := _orange(grid, sep)):
        return orange
    return Found(grid, sep)


def _gct(grid: Grid, sep: str, partial: bool) -> Found:
    """Line 2 gives the rows, the samples and, in version 1.3, the annotations of each."""
    sizes = [int(size) for size in re.findall("[0-9]{1,9}", " ".join(grid.row(1)))]
    if len(sizes) not in (2, 4):
        raise InputError("Line 2 of a GCT file must give its numbers of rows and columns.")
    rows, _, annotations, label_rows = [*sizes, 1, 0][:4]
    if not partial and len(grid) - 3 - label_rows < rows:
        raise InputError(
            "The GCT file is cut short: it has {found:,} of {expected:,} rows.",
            found=max(0, len(grid) - 3 - label_rows),
            expected=rows,
        )
    table = grid.take(range(2, len(grid)))
    return Found(
        table, sep, header_line=table.lines[0], annotations=1 + annotations, label_rows=label_rows
    )


def _geo(lines: list[str], task: Task, partial: bool) -> Found:
    """A series matrix. The samples' titles and characteristics become labels."""
    marks = {line.strip('"\t '): at for at, line in enumerate(lines) if "!series_" in line[:9]}
    begin = marks.get("!series_matrix_table_begin")
    end = marks.get("!series_matrix_table_end", len(lines) if partial else None)
    if begin is None or end is None:
        raise InputError("The GEO file is cut short: its table has no end.")
    grid = delimited(lines[begin + 1 : end], "\t", task, begin + 2)
    if len(grid) < 2:
        raise InputError("This GEO series matrix holds no expression table.")
    count = len(grid.row(0)) - 1
    about: dict[str, list[str]] = {}
    for line in lines[:begin]:
        key, *cells = split(line, "\t")
        for sample, cell in enumerate(cells[:count]):
            if key == "!Sample_title":
                about.setdefault("title", [""] * count)[sample] = cell.strip()
            elif key.startswith("!Sample_characteristics") and cell.strip():
                name, value = cell.split(":", 1) if ":" in cell else ("characteristics", cell)
                about.setdefault(name.strip(), [""] * count)[sample] = value.strip()
    samples = [Column(name, cells, role=Role.LABEL) for name, cells in about.items()]
    return Found(grid, "\t", header_line=grid.lines[0], annotations=1, samples=samples)


def _orange(grid: Grid, sep: str) -> Found | None:
    """Orange's three header lines: names, types, and flags that may all be empty."""
    if len(grid) < 3:
        return None
    types = grid.row(1)
    known = [text in _ORANGE_KINDS for text in types]
    if not any(text in _ORANGE_KINDS for text in types if text) and sep != "\t":
        return None
    if not all(plain or " " in text for plain, text in zip(known, types, strict=True)):
        return None
    flagged = grid.lines[2] == grid.lines[1] + 1
    flags = [text.split() for text in grid.row(2)] if flagged else []
    if not all(word in _ORANGE_ROLES or "=" in word for words in flags for word in words):
        return None
    words = {*types, *(word for words in flags for word in words)}
    doubtful = sep != "\t" or (flagged and all(flags))
    if doubtful and words.isdisjoint(["discrete", "continuous", "class"]):
        return None  # rows of letters that happen to be d and c
    if not flagged and not any(known):
        return None
    columns = []
    for at, name in enumerate(grid.row(0)):
        kind = _ORANGE_KINDS.get(types[at] if at < len(types) else "", Kind.NOMINAL)
        roles = [_ORANGE_ROLES[w] for each in flags[at : at + 1] for w in each if "=" not in w]
        usual = Role.LABEL if kind is Kind.TEXT else None
        columns.append(Column(name, at, kind, roles[0] if roles else usual))
    data = grid.take(range(2 + flagged, len(grid)))
    if not len(data):
        raise InputError("The file has a header but no rows of data.")
    width = len(columns)
    return Found(replace(data, width=width, least=width), sep, columns, grid.lines[0])
