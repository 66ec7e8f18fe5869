"""What a row is called in a list of rows."""

import numpy as np

from immanqt.core.dataset import Dataset


def row_ids(data: Dataset, features: list[str]) -> list[str]:
    """The first label that tells most rows apart, a text if possible; or else the rows' numbers
    in their file."""
    labels = [at for at in data.labels[:20].tolist() if data.names[at] not in features]
    for at in sorted(labels, key=lambda at: at not in data.categories):
        if 2 * len(set(cells := data.cell_texts(at)) - {""}) > data.rows:
            return cells
    rows = next(data.ancestry()).rows_of(data.keys)
    return list(map(str, (np.arange(data.rows) if (rows < 0).any() else rows) + 1))
