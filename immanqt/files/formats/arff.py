"""Weka's ARFF, dense and sparse."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import BinaryIO

from immanqt.core.dataset import LABELS, Dataset, Role
from immanqt.core.messages import InputError
from immanqt.core.table import number_text
from immanqt.core.task import Task, spans
from immanqt.files.formats.format import About, Format, Writer
from immanqt.files.limits import WRITTEN_CELLS, check_cells
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.raw import Column, Kind
from immanqt.files.parsing.records import TextGrid, join

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}},]|[^\s{{}},%]+")
_ESCAPE = re.compile(r"\\(.)")
_PLAIN = re.compile(r"[\w.+-]+", re.ASCII)
_SPECIAL = re.compile(r"""['"{%\s]""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_TO_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"})
_ROLE_NOTE = "% role: "  # our comment above an attribute; other programs pass over it
_ALL_ROLES = "% Attributes are features unless a comment gives their role."


def read(file: InputFile) -> Contents | None:
    lines = file.lines()
    first = next((text for line in lines if (text := line.strip()) and text[0] != "%"), "")
    if not re.match(r"@(relation|attribute)\s", first, re.IGNORECASE):
        return None
    columns, start = _attributes(lines)
    return Contents(_data(lines, start, columns, file.task), ",", columns)


def _data(lines: list[str], start: int, columns: list[Column], task: Task) -> TextGrid:
    """The lines from `start` on, as comma-separated records."""
    check_cells(len(lines) - start, len(columns))
    zeros = [column.categories[0] if column.categories else "0" for column in columns]
    records, numbers = [], []
    for number, line in enumerate(islice(lines, start, None), start + 1):
        if not number % 16:
            task.report(number / len(lines))
        line = line.strip()
        if not line or line[0] == "%":
            continue
        if _SPECIAL.search(line):
            line = join(_cells(line, zeros, number), ",")
        elif "?" in line:
            line = ",".join(["" if cell == "?" else cell for cell in line.split(",")])
        records.append(line or '""')
        numbers.append(number)
    if not records:
        raise InputError("The file has a header but no rows of data.")
    return TextGrid(records, numbers, len(columns), len(columns), escaped=False)


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if token[0] != "%"]


def _text(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[-1] != token[0]:
        return token
    inner = token[1:-1]
    if "\\" in inner:
        inner = _ESCAPE.sub(lambda match: _ESCAPES.get(match[1], match[1]), inner)
    return inner.strip()


def _items(tokens: Sequence[str]) -> list[list[str]]:
    """The runs of tokens between commas, up to a brace."""
    items: list[list[str]] = [[]]
    for token in tokens:
        if token in ("{", "}"):
            break
        if token == ",":
            items.append([])
        else:
            items[-1].append(token)
    return [item for item in items if item] if len(items) == 1 or not items[-1] else items


def _values(tokens: Sequence[str]) -> list[str]:
    """Values between commas or, if there are none, between spaces. A bare ? is missing."""
    items = _items(tokens)
    if "," not in tokens:
        items = [[token] for item in items for token in item]
    return ["" if item == ["?"] else " ".join(map(_text, item)) for item in items]


def _cells(line: str, zeros: list[str], number: int) -> list[str]:
    tokens = _tokens(line)
    if tokens[:1] != ["{"]:
        return _values(tokens)
    if "}" not in tokens:
        raise _bad_line(number)
    cells = zeros.copy()
    for item in _items(tokens[1:]):
        if len(item) != 2 or not re.fullmatch("[0-9]{1,9}", item[0]) or int(item[0]) >= len(cells):
            raise _bad_line(number)
        cells[int(item[0])] = "" if item[1] == "?" else _text(item[1])
    return cells


def _bad_line(number: int) -> InputError:
    return InputError("Line {line} is not valid ARFF.", line=number)


def _attributes(lines: list[str]) -> tuple[list[Column], int]:
    """The attributes, and the number of the line that says @data."""
    columns: list[Column] = []
    usual = role = None
    for number, line in enumerate(lines, 1):
        if line == _ALL_ROLES:
            usual = role = Role.FEATURE
        elif line.startswith(_ROLE_NOTE):
            role = Role.__members__.get(line.removeprefix(_ROLE_NOTE).upper(), usual)
        tokens = _tokens(line)
        keyword = tokens[0].lower() if tokens else ""
        if keyword == "@data" and columns:
            return columns if usual is not None else _with_target(columns), number
        if keyword == "@attribute":
            columns.append(_attribute(tokens, len(columns), role, number))
            role = usual
    raise InputError("The ARFF file lacks its @attribute lines or its @data line.")


def _attribute(tokens: list[str], source: int, role: Role | None, number: int) -> Column:
    kind = tokens[2].lower() if len(tokens) > 2 else ""
    if kind in ("numeric", "real", "integer"):
        return Column(_text(tokens[1]), source, Kind.NUMERIC, role)
    if kind in ("string", "date"):
        return Column(_text(tokens[1]), source, Kind.TEXT, Role.LABEL if role is None else role)
    if kind != "{":
        raise _bad_line(number)
    categories = tuple(dict.fromkeys(filter(None, _values(tokens[3:]))))
    return Column(_text(tokens[1]), source, Kind.NOMINAL, role, categories)


def _with_target(columns: list[Column]) -> list[Column]:
    named = [at for at, column in enumerate(columns) if column.name.lower() == "class"]
    last = [-1] if columns[-1].kind is Kind.NOMINAL else []
    for at in named or last:
        columns[at] = columns[at]._replace(role=Role.TARGET)
    return columns


def write(dataset: Dataset, about: About, stream: BinaryIO, task: Task) -> None:
    for line in _lines(dataset, about, task):
        stream.write(f"{line}\n".encode(errors="replace"))


def _lines(dataset: Dataset, about: About, task: Task) -> Iterator[str]:
    kept = dataset.take_columns([at for at, r in enumerate(dataset.roles) if r != Role.IGNORED])
    for key, value in about:
        yield "% - " + " ".join(f"{key}: {value}".split())
    yield from (_ALL_ROLES, f"@relation {_quoted(dataset.name)}", "")
    spelt = {at: [*map(_quoted, texts)] for at, texts in kept.categories.items()}
    for at, (name, role) in enumerate(zip(kept.names, kept.roles.tolist(), strict=True)):
        if role != Role.FEATURE:
            yield _ROLE_NOTE + Role(role).name.lower()
        kind = "numeric"
        if at in spelt:
            kind = "string" if role in LABELS else "{" + ",".join(spelt[at]) + "}"
        yield f"@attribute {_quoted(name)} {kind}"
    yield from ("", "@data")
    for span in spans(kept.rows, len(kept.names), WRITTEN_CELLS):
        task.report(span.start / kept.rows)
        for row in kept.values[:, span].T.tolist():
            cells = [number_text(value) if value == value else "?" for value in row]
            for at, texts in spelt.items():
                cells[at] = "?" if cells[at] == "?" else texts[int(row[at])]
            yield ",".join(cells)


def _quoted(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else f"'{text.translate(_TO_ESCAPES)}'"


FORMAT = Format((".arff",), read, writers=(Writer(".arff", write),))
