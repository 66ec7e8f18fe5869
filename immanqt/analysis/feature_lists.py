"""A small table that says one thing about each feature, such as its family or its cost."""

from pathlib import Path

from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError
from immanqt.files.options import ReadOptions
from immanqt.files.reading import read


def read_feature_list(path: str, data: Dataset) -> dict[str, str]:
    """What stands beside each feature name. The file has two columns, and may lack a header."""
    table = read(path, ReadOptions(header_row=1, target="none"))
    columns = [[name, *table.cell_texts(at)] for at, name in enumerate(table.names)]
    known = [len(data.positions.keys() & column) for column in columns]
    if len(columns) < 2 or not any(known):
        raise InputError(
            "{name} needs a column with feature names of {dataset}, and a column beside it.",
            name=Path(path).name,
            dataset=data.name,
        )
    names = known.index(max(known))
    pairs = list(zip(columns[names], columns[-1 if names < len(columns) - 1 else 0], strict=True))
    return dict(pairs if pairs[0][0] in data.positions else pairs[1:])
