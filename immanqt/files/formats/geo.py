"""GEO's series matrix. The samples' titles and characteristics become labels."""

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


def _sample_labels(lines: list[str], count: int) -> list[Column]:
    about: dict[str, list[str]] = {}
    for line in lines:
        key, *cells = split(line, "\t")
        for sample, cell in enumerate(cells[:count]):
            if key == "!Sample_title":
                about.setdefault("title", [""] * count)[sample] = cell.strip()
            elif key.startswith("!Sample_characteristics") and cell.strip():
                name, value = cell.split(":", 1) if ":" in cell else ("characteristics", cell)
                about.setdefault(name.strip(), [""] * count)[sample] = value.strip()
    return [Column(name, cells, role=Role.LABEL) for name, cells in about.items()]


FORMAT = Format(read=read)
