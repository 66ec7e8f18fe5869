"""GEO's series matrix. The samples' titles and characteristics become labels."""

from collections.abc import Sequence
from itertools import chain
from itertools import count as counter

from immanqt.core.dataset import Role
from immanqt.core.messages import InputError
from immanqt.files.formats.format import Format
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.raw import Column
from immanqt.files.parsing.records import split, text_grid


def read(file: InputFile) -> Contents | None:
    if not file.first_line().lstrip('"').startswith(("!Series_", "!series_matrix_table_begin")):
        return None
    lines = file.lines()
    marks = {line.strip('"\t '): at for at, line in enumerate(lines) if "!series_" in line[:9]}
    begin = marks.get("!series_matrix_table_begin")
    end = marks.get("!series_matrix_table_end", len(lines) if file.start_only else None)
    if begin is None or end is None:
        raise InputError("The GEO file is cut short: its table has no end.")
    grid = text_grid(lines[begin + 1 : end], "\t", file.task, begin + 2)
    if len(grid) < 2:
        raise InputError("This GEO series matrix holds no expression table.")
    samples = _sample_labels(lines[:begin], len(grid.row(0)) - 1)
    return Contents(grid, "\t", header_line=grid.lines[0], annotations=1, samples=samples)


def _sample_labels(lines: Sequence[str], count: int) -> list[Column]:
    about: dict[str, list[str]] = {}

    def add(name: str, sample: int, value: str) -> None:
        """A key that the sample has had before, in either channel, is another label."""
        names = chain([name], (f"{name}_{number}" for number in counter(2)))
        columns = (about.setdefault(each, [""] * count) for each in names)
        next(cells for cells in columns if not cells[sample])[sample] = value or " "

    rows = [split(line, "\t") for line in lines if line.startswith(("!Sample_", '"!Sample_'))]
    for key, *cells in sorted(rows, key=lambda row: row[0].endswith("ch2")):
        for sample, cell in enumerate(cells[:count]):
            if key == "!Sample_title":
                add("title", sample, cell)
            elif key.startswith("!Sample_characteristics") and cell.strip():
                name, value = cell.split(":", 1) if ":" in cell else ("characteristics", cell)
                add(name.strip(), sample, value)
    return [
        Column(name, [cell.strip() for cell in cells], role=Role.LABEL)
        for name, cells in about.items()
    ]


FORMAT = Format(read=read)
