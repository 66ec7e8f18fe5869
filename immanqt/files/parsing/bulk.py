"""Many lines of delimited text at once, through pandas' `read_csv`."""

import io
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from immanqt.core.arrays import Array, Floats, Ints, Mask
from immanqt.files.parsing.cells import Converter
from immanqt.files.parsing.coded import Coded
from immanqt.files.parsing.lines import Lines

_USUAL_GAPS = ("", "NA", "na", "NaN", "nan", "N/A", "n.a.", "?", "-", "null", "NULL", "#N/A")
_LONG_RUN = 200  # `read_csv` spends as long on a column as on some 250 cells


class Parsed(NamedTuple):
    """Both matrices are columns × rows. `codes` index `texts`, for the textual columns alone."""

    values: Floats
    codes: Ints
    texts: list[str]


def parse(lines: Sequence[str], sep: str, textual: Mask, convert: Converter) -> Parsed:
    """`textual` tells, for each column, whether its texts are wanted too.

    A short line is padded with gaps, and a long one is a ValueError.
    """
    width = len(textual)
    edges = np.flatnonzero(np.diff(textual, prepend=~textual[0], append=~textual[-1]))
    start, stop = edges[np.diff(edges).argmax() :][:2].tolist()
    if stop - start >= _LONG_RUN:
        lines = list(lines)
        if all(line.count(sep) == width - 1 for line in lines):  # so no cell holds a separator
            return _folded(lines, sep, textual, convert, slice(start, stop))
    content = lines.content() if isinstance(lines, Lines) else _content(lines)
    return _by_columns(content, len(lines), sep, textual, convert)


def _content(lines: Sequence[str]) -> bytes:
    return "\n".join([*lines, ""]).encode()


def _folded(lines: list[str], sep: str, textual: Mask, convert: Converter, run: slice) -> Parsed:
    """Read a long run of like columns as one column, and the others as they are."""
    middles, others = [], []
    for line in lines:
        *before, rest = line.split(sep, run.start)
        middle, *after = rest.rsplit(sep, len(textual) - run.stop)
        middles.append(middle)
        others.append(sep.join([*before, *after]))
    content = _content(middles).replace(sep.encode(), b"\n")
    cells = len(lines) * (run.stop - run.start)
    long = _by_columns(content, cells, sep, textual[run][:1], convert)
    values, codes = long.values.reshape(len(lines), -1).T, long.codes.reshape(len(lines), -1).T
    if run.stop - run.start == len(textual):
        return Parsed(values, codes, long.texts)
    ends = parse(others, sep, np.delete(textual, run), convert)
    early = int(textual[: run.start].sum())
    return Parsed(
        np.concatenate([ends.values[: run.start], values, ends.values[run.start :]]),
        np.concatenate([ends.codes[:early], codes + len(ends.texts), ends.codes[early:]]),
        ends.texts + long.texts,
    )


def exact_floats() -> dict[str, Any]:
    """What `read_csv` needs to get a number's last digit right: from pandas 3.1 on, nothing."""
    import pandas as pd

    release = tuple(map(int, pd.__version__.split(".")[:2]))
    return {"float_precision": "round_trip"} if release < (3, 1) else {}


def _by_columns(content: bytes, rows: int, sep: str, textual: Mask, convert: Converter) -> Parsed:
    import pandas as pd

    gaps = [gap for gap in _USUAL_GAPS if gap.lower() in convert.markers]
    texts, numbers = np.flatnonzero(textual).tolist(), np.flatnonzero(~textual).tolist()
    gaps_by_column: dict[Any, list[str]] = dict.fromkeys(numbers, gaps)
    zeros = _content([sep.join("0" * len(textual))])  # they fix the width, and rule out booleans
    frame = pd.read_csv(
        io.BytesIO(zeros + content),
        sep=sep,
        header=None,
        decimal=convert.mark,
        dtype=dict.fromkeys(texts, object),
        na_values=gaps_by_column,
        keep_default_na=False,
        skip_blank_lines=False,
        low_memory=False,
        **exact_floats(),
    )
    if len(frame) != rows + 1:
        raise ValueError
    columns = [column.to_numpy()[1:] for _, column in frame.items()]
    values = np.empty((len(textual), rows))
    for at in numbers:
        if columns[at].dtype.kind in "fiu":
            values[at] = columns[at]
        else:
            codes, distinct = _factorised(columns[at])
            values[at] = convert.many(list(map(str, distinct)))[codes]
    codes, distinct = _factorised(np.array([columns[at] for at in texts], object).ravel())
    codes = codes.reshape(len(texts), rows)
    values[textual] = convert.many(distinct)[codes]
    return Parsed(values, codes, distinct)


def _factorised(cells: Array) -> tuple[Ints, list[str]]:
    import pandas as pd

    codes, distinct = pd.factorize(cells)
    return codes % (len(distinct) + 1), [*distinct.tolist(), ""]  # NaN has the code −1


def coded_columns(
    parts: Sequence[tuple[Ints, list[str]]], clean: Callable[[list[str]], list[str]]
) -> list[Coded]:
    """The textual columns of a table, from the codes and texts of its stretches of rows."""
    import pandas as pd

    places, pool = pd.factorize(np.array(clean([t for _, texts in parts for t in texts]), object))
    places = places.astype(np.int32)
    offsets = np.cumsum([0, *(len(texts) for _, texts in parts)]).tolist()
    shared = [places[offset:][codes] for offset, (codes, _) in zip(offsets, parts, strict=False)]
    own = map(pd.factorize, np.concatenate(shared, axis=1))
    return [Coded(codes.astype(np.int32), pool[used].tolist()) for codes, used in own]
