"""Weka's ARFF, dense and sparse, and KEEL's dialect of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import BinaryIO

import numpy as np

from immanqt.core.classes import classes_of, is_continuous
from immanqt.core.dataset import LABELS, Dataset, Role
from immanqt.core.messages import InputError
from immanqt.core.table import number_text
from immanqt.core.task import Task, spans
from immanqt.files.formats.format import About, Format, Writer
from immanqt.files.limits import WRITTEN_CELLS, check_cells
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile
from immanqt.files.parsing.lines import Lines
from immanqt.files.parsing.raw import Column, Kind
from immanqt.files.parsing.records import TextGrid, join

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}},]|[^\s{{}},%]+")
_ESCAPE = re.compile(r"\\(.)")
_PLAIN = re.compile(r"[\w.+-]+", re.ASCII)
_SPECIAL = re.compile(r"""['"{%\s]""")
_WEIGHT = re.compile(r"[^\s,][\s,]*\{\s*(\d+\.?\d*(?:[eE][-+]?\d+)?|\.\d+)\s*\}\s*(%.*)?$")
_NUMERIC = re.compile(r"(numeric|real|integer)(\[.*)?")
_BLANK = "''"  # the name of a nominal value that is only quotes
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
    return Contents(_data(lines, start, columns, file.task), ",", columns, markers=("<null>",))


def _data(lines: Lines, start: int, columns: list[Column], task: Task) -> TextGrid:
    """The lines from @data, which is line `start`, as comma-separated records."""
    check_cells(len(lines) - start, len(columns))
    zeros = [column.categories[0] if column.categories else "0" for column in columns]
    records, numbers = [], []
    weights = set()
    first = lines[start - 1].strip()[len("@data") :]
    for number, line in enumerate(chain([first], lines[start:]), start):
        if not number % 16:
            task.report(number / len(lines))
        line = line.strip()
        if not line or line[0] == "%":
            continue
        weight = _WEIGHT.search(line) if "}" in line else None
        weights.add(float(weight[1]) if weight else 1.0)
        if len(weights) > 1:
            raise InputError(
                "Line {line} has another weight than the rows above it, and every row counts once "
                "here. Remove the weights in braces, or repeat each row by its weight.",
                line=number,
            )
        if _SPECIAL.search(line):
            cells = _cells(line, zeros, number)
            if _BLANK in cells:  # only a nominal attribute can have such a value
                pairs = zip(cells, columns, strict=False)
                cells = ["" if c == _BLANK and c not in own.categories else c for c, own in pairs]
            line = join(cells, ",")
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
    return inner.strip() or _BLANK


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
    return InputError("Line {line} is not valid {format}.", line=number, format="ARFF")


def _attributes(lines: Lines) -> tuple[list[Column], int]:
    """The attributes, and the number of the line that says @data."""
    columns: list[Column] = []
    listed: dict[str, set[str]] = {}
    usual = role = None
    for number, line in enumerate(lines, 1):
        if line == _ALL_ROLES:
            usual = role = Role.FEATURE
        elif line.startswith(_ROLE_NOTE):
            role = Role.__members__.get(line.removeprefix(_ROLE_NOTE).upper(), usual)
        tokens = _tokens(line)
        keyword = tokens[0].lower() if tokens else ""
        if keyword == "@data" and columns:
            return columns if usual is not None else _with_target(columns, listed), number
        if keyword in ("@inputs", "@input", "@outputs", "@output"):
            listed[keyword.rstrip("s")] = {_text(token) for token in tokens[1:]}
        if keyword == "@attribute":
            columns.append(_attribute(tokens, len(columns), role, number))
            role = usual
    raise InputError("The ARFF file lacks its @attribute lines or its @data line.")


def _attribute(tokens: list[str], source: int, role: Role | None, number: int) -> Column:
    kind = tokens[2].lower() if len(tokens) > 2 else ""
    if _NUMERIC.fullmatch(kind):
        return Column(_text(tokens[1]), source, Kind.NUMERIC, role)
    if kind in ("string", "date"):
        return Column(_text(tokens[1]), source, Kind.TEXT, Role.LABEL if role is None else role)
    if kind == "relational":
        raise InputError(
            "{name} is relational; flatten it in Weka with MultiInstanceToPropositional.",
            name=_text(tokens[1]),
        )
    if kind != "{":
        raise _bad_line(number)
    categories = tuple(dict.fromkeys(filter(None, _values(tokens[3:]))))
    return Column(_text(tokens[1]), source, Kind.NOMINAL, role, categories)


def _with_target(columns: list[Column], listed: dict[str, set[str]]) -> list[Column]:
    """`listed` are the names after KEEL's @inputs and @outputs."""
    if listed:
        names = {column.name for column in columns}
        outputs = listed.get("@output") or names - listed.get("@input", names)
        unused = names - listed.get("@input", names)
        roles = dict.fromkeys(unused, Role.LABEL) | dict.fromkeys(outputs, Role.TARGET)
        return [column._replace(role=roles.get(column.name, column.role)) for column in columns]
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
    kept = _with_nominal_class(kept)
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


def _with_nominal_class(data: Dataset) -> Dataset:
    """Weka's classifiers refuse a numeric class: codes, or a target that the user had cut."""
    if data.target is None or data.target in data.categories:
        return data
    rule = dict(data.origin.step.stated()).get("classes", "") if data.origin else ""
    known = data.values[data.target][~np.isnan(data.values[data.target])]
    codes = (known == known.round()).all() and 2 * len(set(known)) <= max(data.rows, 4)
    if not rule and (not codes or is_continuous(data)):
        return data
    try:
        classes = classes_of(data, rule)
    except InputError:  # there are not two
        return data
    values = data.values.copy()
    values[data.target] = np.where(classes.codes < 0, np.nan, classes.codes)
    return replace(data, values=values, categories={**data.categories, data.target: classes.names})


def _quoted(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else f"'{text.translate(_TO_ESCAPES)}'"


FORMAT = Format((".arff",), read, writers=(Writer(".arff", write),))
