"""GenePattern's GCT 1.2 and 1.3."""

import re

from immanqt.core.messages import InputError
from immanqt.files.formats.format import Format
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile


def read(file: InputFile) -> Contents | None:
    """Line 2 gives the rows, the samples and, in version 1.3, the annotations of each."""
    if not re.match(r"#1\.[23]\b", file.first_line()):
        return None
    grid, sep = file.delimited()
    if len(grid) <= 3:
        return None
    sizes = [int(size) for size in re.findall("[0-9]{1,9}", " ".join(grid.row(1)))]
    if len(sizes) not in (2, 4):
        raise InputError("Line 2 of a GCT file must give its numbers of rows and columns.")
    rows, _, annotations, label_rows = [*sizes, 1, 0][:4]
    if not file.start_only and len(grid) - 3 - label_rows < rows:
        raise InputError(
            "The GCT file is cut short: it has {found:,} of {expected:,} rows.",
            found=max(0, len(grid) - 3 - label_rows),
            expected=rows,
        )
    table = grid.take(range(2, len(grid)))
    return Contents(
        table, sep, header_line=table.lines[0], annotations=1 + annotations, label_rows=label_rows
    )


FORMAT = Format((".gct",), read)
