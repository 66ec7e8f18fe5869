"""GenePattern's GCT 1.2 and 1.3."""

import re

from immanqt.core.messages import InputError, warning
from immanqt.files.formats.format import Format
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.records import grid_of


def read(file: InputFile) -> Contents | None:
    """Line 2 gives the rows, the samples and, in version 1.3, the annotations of each."""
    if not re.match(r"#1\.[23]\b", file.first_line()):
        return None
    lines = file.lines()
    if lines.holds('"') and lines.holds("\t"):
        rows = ((number, _cells(line)) for number, line in enumerate(lines, 1) if line.strip())
        grid, sep = grid_of(rows), "\t"
    else:
        grid, sep = file.delimited()
    if len(grid) <= 3:
        return None
    sizes = [int(size) for size in re.findall("[0-9]{1,9}", " ".join(grid.row(1)))]
    if len(sizes) not in (2, 4):
        raise InputError("Line 2 of a GCT file must give its numbers of rows and columns.")
    count, samples, annotations, label_rows = [*sizes, 1, 0][:4]
    found = len(grid) - 3 - label_rows
    if not file.start_only and found < count:
        raise InputError(
            "The GCT file is cut short: it has {found:,} of {expected:,} rows.",
            found=max(0, found),
            expected=count,
        )
    table = grid.take(range(2, len(grid)))
    names = table.row(0)
    if (
        len(sizes) == 2
        and len(names) > 1
        and len(names) == 1 + samples
        and not _describes(names[1])
    ):
        annotations = 0
    columns = sum(map(bool, names[1 + annotations :]))
    notices = []
    if columns != samples or (found != count and not file.start_only):
        notices.append(
            warning(
                "Line 2 of the GCT file says {rows:,} rows of {samples:,} samples, but there are "
                "{found:,} of {columns:,}. All were read.",
                rows=count,
                samples=samples,
                found=found,
                columns=columns,
            )
        )
    return Contents(
        table,
        sep,
        header_line=table.lines[0],
        annotations=1 + annotations,
        label_rows=label_rows,
        notices=notices,
    )


def _describes(heading: str) -> bool:
    return not heading or heading.lower().startswith("desc")


def _cells(line: str) -> list[str]:
    """The format has no quoting, but R puts quotes round whole cells all the same."""
    cells = line.split("\t")
    return [cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell for cell in cells]


FORMAT = Format((".gct",), read)
