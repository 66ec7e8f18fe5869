"""A state as JSON records and binary members, and back. Only `stored` records can be built.

Each record and member is listed once, however often it is used.
"""

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, get_origin, get_type_hints

import numpy as np

from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.result import Result
from immanqt.analysis.side_files import FileCopy, with_copies
from immanqt.core.arrays import Array
from immanqt.core.dataset import Dataset, Fitted
from immanqt.core.messages import Flag, Message, Severity, Value
from immanqt.core.models.learner import Model
from immanqt.core.rules.rules import Rules
from immanqt.core.settings import Settings
from immanqt.core.stored import SCHEMAS

if TYPE_CHECKING:
    from cattrs import Converter

Member: TypeAlias = Array | bytes  # bytes are a file's copy
Json: TypeAlias = dict[str, Any]


class Encoder:
    """`name_of` gives each member the name under which it is kept."""

    def __init__(self, name_of: Callable[[Member], str]) -> None:
        self.records: list[Json] = []
        self._name_of = name_of
        self._places: dict[int, int] = {}
        self._items: list[Any] = []  # kept alive, so that no other takes an identity of theirs
        self._convert = converter = _converter()
        converter.register_unstructure_hook_func(_is_record, self.record)
        converter.register_unstructure_hook_func(_is_array, name_of)
        converter.register_unstructure_hook(Message, _message_to_json)
        converter.register_unstructure_hook(float, _number_to_json)
        converter.register_unstructure_hook(int, int)
        converter.register_unstructure_hook(bool, bool)

    def record(self, item: Any) -> int:
        """The item's place in `records`."""
        if id(item) not in self._places:
            if isinstance(item, Dataset):  # oldest first, or a long history would nest too deep
                for old in list(item.ancestry())[:-1]:
                    self.record(old)
            schema, hints = SCHEMAS[type(item)], get_type_hints(type(item))
            values = vars(with_copies(item)[0] if isinstance(item, DataSettings) else item)
            content = {key: self._value(values[a], hints[a]) for a, key in schema.keys.items()}
            self._items.append(item)
            self._places[id(item)] = len(self.records)
            self.records.append({"kind": schema.kind, "fields": content})
        return self._places[id(item)]

    def _value(self, value: Any, hint: Any) -> Any:
        if isinstance(value, FileCopy):
            return {"path": str(value), "copy": self._name_of(value.content)}
        return self._convert.unstructure(value, hint)


class Decoder:
    """`finish` may replace each object as soon as it is built."""

    def __init__(
        self, records: list[Json], members: Mapping[str, Member], finish: Callable[[Any], Any]
    ) -> None:
        self._records, self._members, self._finish = records, members, finish
        self._classes = {schema.kind: kind for kind, schema in SCHEMAS.items()}
        self._built: dict[int, Any] = {}
        self._convert = converter = _converter()
        converter.register_structure_hook_func(_is_record, self.record)
        converter.register_structure_hook_func(_is_array, lambda name, _: members[name])
        converter.register_structure_hook(Message, lambda content, _: _message(content))
        for place in range(len(records)):  # in order, or a long history would nest too deep
            self.record(place, object)

    def record(self, place: int, expected: Any) -> Any:
        if place not in self._built:
            record = self._records[place]
            kind, content = self._classes[record["kind"]], record["fields"]
            keys, hints = SCHEMAS[kind].keys, get_type_hints(kind)
            values = {a: self._value(content[key], hints[a]) for a, key in keys.items()}
            self._built[place] = self._finish(kind(**values))
        if not isinstance(self._built[place], expected):
            raise TypeError(f"record {place} is no {expected.__name__}")
        return self._built[place]

    def _value(self, value: Any, hint: Any) -> Any:
        if hint is str and isinstance(value, dict):
            return FileCopy.of(value["path"], bytes(self._members[value["copy"]]))
        return self._convert.structure(value, hint)


def _converter() -> "Converter":
    from cattrs import Converter

    return Converter(detailed_validation=False)


def _is_record(hint: Any) -> bool:
    """A stored class, or what several of them have in common."""
    return hint in SCHEMAS or hint in (Settings, Result, Fitted, Model | Rules)


def _is_array(hint: Any) -> bool:
    return (get_origin(hint) or hint) is np.ndarray


def _number_to_json(number: float) -> float | str:
    return float(number) if math.isfinite(number) else str(number)


def _message_to_json(message: Message) -> Json:
    def spelt(value: Value) -> Any:
        if isinstance(value, Message):
            return _message_to_json(value)
        if isinstance(value, Flag):
            return {"option": value.option, "choice": value.choice}
        if isinstance(value, float) and not math.isfinite(value):
            return {"number": str(value)}
        return value.item() if isinstance(value, np.generic) else value

    values = {name: spelt(value) for name, value in message.values}
    return {"text": message.template, "severity": message.severity.value, "values": values}


def _message(content: Json) -> Message:
    def read(value: Any) -> Any:
        match value:
            case {"text": _}:
                return _message(value)
            case {"option": option, "choice": choice}:
                return Flag(option, choice)
            case {"number": text}:
                return float(text)
        return value

    values = {name: read(value) for name, value in content["values"].items()}
    message = Message(content["text"], Severity(content["severity"]), **values)
    str(message)  # a damaged one fails now, and not when it is shown
    return message
