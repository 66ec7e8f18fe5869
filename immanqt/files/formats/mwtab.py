"""The Metabolomics Workbench's mwTab. Each factor of the samples becomes a label."""

from collections.abc import Iterable

from immanqt.core.dataset import Role
from immanqt.core.messages import InputError
from immanqt.files.formats.format import Format
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.raw import Column
from immanqt.files.parsing.records import text_grid

_TABLES = ("MS_METABOLITE_DATA", "NMR_METABOLITE_DATA", "NMR_BINNED_DATA")


def read(file: InputFile) -> Contents | None:
    if not file.first_line().startswith("#METABOLOMICS WORKBENCH"):
        return None
    lines = file.lines()
    marks = {line.strip(): at for at, line in enumerate(lines) if line.startswith(_TABLES)}
    table = next((name for name in _TABLES if f"{name}_START" in marks), "")
    begin = marks.get(f"{table}_START", len(lines))
    end = marks.get(f"{table}_END", len(lines) if file.start_only else begin)
    grid = text_grid(lines[begin + 1 : end], "\t", file.task, begin + 2)
    grid = grid.without([at for at in range(min(2, len(grid))) if grid.row(at)[0] == "Factors"])
    if len(grid) < 2:
        raise InputError("This mwTab file holds no whole table; open the study's results file.")
    samples = _factors(lines[:begin], grid.row(0)[1:])
    return Contents(grid, "\t", header_line=grid.lines[0], annotations=1, samples=samples)


def _factors(lines: Iterable[str], samples: list[str]) -> list[Column]:
    """Where only one factor varies, it is the target."""
    factors: dict[str, dict[str, str]] = {}
    for line in lines:
        cells = [cell.strip() for cell in line.split("\t")]
        if cells[0] == "SUBJECT_SAMPLE_FACTORS" and len(cells) > 3:
            for name, _, value in (pair.partition(":") for pair in cells[3].split("|")):
                factors.setdefault(name.strip(), {})[cells[2]] = value.strip()
    columns = {name: [own.get(s, "") for s in samples] for name, own in factors.items() if name}
    varying = [name for name, cells in columns.items() if len(set(cells) - {""}) > 1]
    return [
        Column(name, cells, role=Role.TARGET if varying == [name] else Role.LABEL)
        for name, cells in columns.items()
    ]


FORMAT = Format(read=read)
