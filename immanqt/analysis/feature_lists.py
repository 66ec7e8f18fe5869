"""A small table that says one thing about each feature, such as its family or its cost."""

import re
from pathlib import Path

from immanqt.analysis.side_files import readable
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError, Message, listed
from immanqt.files.inference.names import is_id
from immanqt.files.options import ReadOptions
from immanqt.files.reading import preview, read


def read_feature_list(
    path: str, data: Dataset, headings: tuple[str, ...]
) -> tuple[dict[str, str], list[Message]]:
    """What stands beside each of the dataset's names, and a notice of other names.

    Among several columns, `headings` tell the right one. Two columns need no header.
    """
    with readable(path) as file:
        top = preview(file, ReadOptions(no_header=True)).lines[:1]  # below any title
        table = read(file, ReadOptions(header_row=top[0] if top else None, target="none"))
    columns = [[name, *table.cell_texts(at)] for at, name in enumerate(table.names)]
    known = [len(data.positions.keys() & column) for column in columns]
    if len(columns) < 2 or not any(known):
        raise InputError(
            "{name} needs a column with feature names of {dataset}, and a column beside it.",
            name=Path(path).name,
            dataset=data.name,
        )
    names = columns.pop(known.index(max(known)))
    pairs = list(zip(names, _values(columns, headings, path), strict=True))
    given = {name: text for name, text in pairs if text and name in data.positions}
    unknown = [name for name in names[1:] if name and name not in data.positions]
    notice = Message(
        "Names in {file} that the data lack: {count:,} ({names}).",
        file=Path(path).name,
        count=len(unknown),
        names=listed(unknown),
    )
    return given, [notice] if unknown else []


def _values(columns: list[list[str]], headings: tuple[str, ...], path: str) -> list[str]:
    for heading in headings:
        for column in columns:
            if heading in re.findall(r"[^\W_]+", column[0].casefold()):
                return column
    others = [column for column in columns if not is_id(column[0])] or columns
    if len(others) > 1:
        raise InputError(
            "{name} has several columns: name the one to use “{heading}”.",
            name=Path(path).name,
            heading=headings[0],
        )
    return others[0]
