"""Legends, which never cover the plot: in rows above it, or in columns beside it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from immanqt.charts import text
from immanqt.charts.chart import Line, Theme
from immanqt.charts.marks import Numbers
from immanqt.charts.sheet import Sheet
from immanqt.core.messages import _

Style: TypeAlias = dict[str, Any]

DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)))
_GAP = 11.0
_MOST_ROWS = 3


@dataclass(frozen=True)
class Entry:
    """A label, and the style of the matplotlib line that stands for it."""

    label: str
    style: Style

    @property
    def sample(self) -> float:
        return 7.0 if self.style.get("linestyle") == "none" else 20.0

    @property
    def width(self) -> float:
        return self.sample + 4 + text.width(self.label)


def swatch(label: str, colour: str) -> Entry:
    return Entry(label, {"color": colour, "linestyle": "none", "marker": "s", "markersize": 6})


def level_entries(levels: Numbers | None, theme: Theme) -> list[Entry]:
    """An entry for each contribution level that occurs."""
    names = _("High"), _("Medium"), _("Low")
    return [
        swatch(name, theme.levels[level])
        for level, name in enumerate(names)
        if levels is not None and np.any(np.equal(levels, level))
    ]


def reference_style(index: int, theme: Theme) -> Style:
    return {"color": theme.text, "linewidth": 0.9, "linestyle": DASHES[1 + index % 3]}


def line_entries(lines: Sequence[Line], theme: Theme) -> list[Entry]:
    return [
        Entry(line.label, reference_style(index, theme))
        for index, line in enumerate(lines)
        if math.isfinite(line.value)
    ]


def draw_legend(sheet: Sheet, entries: Sequence[Entry]) -> None:
    """Draw the entries that have labels, and take their room from the sheet."""
    entries = [entry for entry in entries if entry.label]
    room = sheet.room
    rows: list[list[tuple[float, Entry]]] = []
    x = math.inf
    for entry in entries:
        if x + entry.width > room.right:
            rows.append([])
            x = room.left
        rows[-1].append((x, entry))
        x += entry.width + _GAP
    if len(rows) > _MOST_ROWS or len(entries) > 10:
        _beside(sheet, entries)
        return
    for row in rows:
        for x, entry in row:
            _draw_entry(sheet, entry, x, room.top - 5, room.width)
        room.top -= text.LEADING


def _beside(sheet: Sheet, entries: list[Entry]) -> None:
    room = sheet.room
    capacity = max(int(room.height / (text.SIZE + 1.5)), 1)
    columns = 2 if len(entries) > capacity and room.width > 400 else 1
    if len(entries) > capacity * columns:
        kept = capacity * columns - 1
        more = _("and {count:,} more").format(count=len(entries) - kept)
        entries = [*entries[:kept], swatch(more, "none")]
    rows = math.ceil(len(entries) / columns)
    step = min(room.height / rows, text.LEADING)
    width = min(max(entry.width for entry in entries), 0.4 * room.width / columns)
    room.right -= columns * (width + _GAP)
    for index, entry in enumerate(entries):
        column, row = divmod(index, rows)
        x = room.right + _GAP + column * (width + _GAP)
        _draw_entry(sheet, entry, x, room.top - (row + 0.5) * step, width)


def _draw_entry(sheet: Sheet, entry: Entry, x: float, y: float, room: float) -> None:
    sheet.stroke([x, x + entry.sample / 2, x + entry.sample], [y] * 3, markevery=[1], **entry.style)
    indent = entry.sample + 4
    sheet.write(x + indent, y, entry.label, room - indent)
