"""Whether a column that holds some text is numbers or categories, and its values."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from immanqt.core.arrays import Floats
from immanqt.core.ids import folded
from immanqt.core.messages import Flag, InputError, Message, listed
from immanqt.core.table import number_text
from immanqt.files.inference.names import is_id, marks_part, marks_training, names_codes
from immanqt.files.inference.vendors import any_vendor
from immanqt.files.options import AmbiguousFile, ReadOptions
from immanqt.files.parsing.cells import (
    DATE,
    OTHER_MARK,
    TEXT,
    Converter,
    decimal_mark,
    is_number,
    number,
)
from immanqt.files.parsing.coded import Coded
from immanqt.files.parsing.raw import Column, Kind

_CENSORED = re.compile(r"[<>≤≥]=?\s*(.+)")
_FAILURE = re.compile(any_vendor(lambda vendor: vendor.failures), re.IGNORECASE)
_INTERVAL = re.compile(r"[<>]=? [-+.\de]+|[(\[][-+.\deinf]+, [-+.\deinf]+[)\]]")  # as we discretize
_TRUTH = {"true": "True", "false": "False"}
_NOT_MEASURED = re.compile(r"none|missing|error|[ns][./]?[dt]\.?|[-–—.*]+", re.IGNORECASE)
_LOW = re.compile(r"b?[lq]?lo[dq]|b[dq]l|blq|n/?f|filtered|not (detected|found)", re.IGNORECASE)


@dataclass(frozen=True)
class TypedColumn:
    """A column's values, and its categories if it is text. A label is kept, but not ranked."""

    values: Floats
    categories: tuple[str, ...] | None = None
    is_label: bool = False


@dataclass
class ColumnTyper:
    """Types one column after another, and collects what is worth a notice."""

    options: ReadOptions
    decimal: str | None
    convert: Converter
    notices: list[Message] = field(default_factory=list)
    _lost_texts: Counter[str] = field(default_factory=Counter)
    _lossy_columns: list[str] = field(default_factory=list)
    _respelt_columns: list[str] = field(default_factory=list)
    _cased_columns: list[str] = field(default_factory=list)

    def typed(self, column: Column, cells: Coded, *, target: bool, label: bool) -> TypedColumn:
        if column.kind is Kind.PADDED:
            as_text = label or target or _are_codes(column.name, cells)
            column = column._replace(kind=Kind.TEXT if as_text else Kind.UNKNOWN)
        if label and column.kind not in (Kind.NUMERIC, Kind.NOMINAL):
            return self._label(column, cells)
        counts = cells.counts()
        numbers = None
        if column.kind in (Kind.UNKNOWN, Kind.NUMERIC):
            numbers = self._numbers(column, counts, target)
        if numbers is not None:
            return TypedColumn(cells.mapped(numbers))
        gaps = {text for text in counts if self._is_gap(text, column)}
        present = [text for text in counts if text not in gaps]
        if column.categories and (undeclared_values := set(present).difference(column.categories)):
            row = next(row for row, text in enumerate(cells) if text in undeclared_values)
            raise InputError(
                "Data row {row} has {value} in {name}, which is none of its declared values.",
                row=row + 1,
                value=cells[row],
                name=column.name,
            )
        undeclared = column.kind is not Kind.NOMINAL and not target
        if undeclared and (_are_names(present, counts) or _are_dates(present)):
            # A name such as NA stays as typed.
            return TypedColumn(*cells.as_typed(), is_label=True)
        spelling = self._spellings(column, present, counts, target)
        categories = tuple(dict.fromkeys([*column.categories, *spelling.values()]))
        codes = {text: float(code) for code, text in enumerate(categories)}
        values = cells.mapped({text: codes[spelt] for text, spelt in spelling.items()})
        unranked = column.role is None and not target and _mark_rows(column, present, counts)
        return TypedColumn(values, categories, unranked)

    def all_notices(self) -> list[Message]:
        notices = list(self.notices)
        if self._respelt_columns:
            notices.append(
                Message(
                    "Numbers with thousands separators, another decimal mark, % or an error were "
                    "read as plain numbers in: {names}.",
                    names=listed(self._respelt_columns),
                )
            )
        if self._cased_columns:
            notices.append(
                Message(
                    "Categories that differ only by case were kept apart in: {names}.",
                    names=listed(self._cased_columns),
                )
            )
        if self._lost_texts:
            notices.append(
                Message(
                    "Text cells among numbers read as missing: {count:,}, such as “{text}”, "
                    "in {names}.",
                    count=self._lost_texts.total(),
                    text=next(iter(self._lost_texts))[:60],
                    names=listed(self._lossy_columns),
                )
            )
        return notices

    def _is_gap(self, text: str, column: Column) -> bool:
        if text in self.options.na:
            return True
        if text == "-" or text in column.categories:
            return False
        return text.lower() in self.convert.markers

    def _spellings(
        self, column: Column, present: list[str], counts: Counter[str], target: bool
    ) -> dict[str, str]:
        """Each text's category. Classes that differ only by case share the commonest spelling."""
        if column.kind is Kind.UNKNOWN and all(text.lower() in _TRUTH for text in present):
            return {text: _TRUTH[text.lower()] for text in present}
        groups = defaultdict(list)
        for text in () if column.categories else present:
            groups[folded(text)].append(text)
        if all(len(group) == 1 for group in groups.values()):
            return {text: text for text in present}
        composed = {text: unicodedata.normalize("NFC", text) for text in present}
        cases = (dict.fromkeys(map(composed.__getitem__, group)) for group in groups.values())
        alike = ["/".join(group) for group in cases if len(group) > 1]
        if alike and target:
            self.notices.append(
                Message("Classes that differ only by case are one: {names}.", names=listed(alike))
            )
            commonest = {key: max(group, key=counts.__getitem__) for key, group in groups.items()}
            return {text: composed[commonest[folded(text)]] for text in present}
        if alike:  # in a feature, case may matter: Aa and AA, or aromatic c and C
            self._cased_columns.append(column.name)
        return composed

    def _label(self, column: Column, cells: Coded) -> TypedColumn:
        """Numbers if they lose nothing, as they would of 007 or 1E5; else the texts as typed."""
        values, texts = cells.as_typed()
        if column.kind is Kind.UNKNOWN and all(map(self._is_lossless, texts)):
            numbers = {text: self.convert[text] for text in texts}
            if len(set(numbers.values())) == len(numbers):
                return TypedColumn(cells.mapped(numbers))
        return TypedColumn(values, texts, is_label=True)

    def _is_lossless(self, text: str) -> bool:
        value = self.convert[text]
        plain = value != TEXT and math.isfinite(value)
        return plain and (number_text(value) == text or self.convert.mark in text)

    def _numbers(
        self, column: Column, counts: Counter[str], target: bool
    ) -> dict[str, float] | None:
        """Each text's number, or None if the column is not one of numbers."""
        plain = {text: self.convert[text] for text in counts}
        non_plain = [text for text, value in plain.items() if value == TEXT]
        numbers = {text: value for text, value in plain.items() if value != TEXT and value == value}
        spelt = [text for text in non_plain if is_number(text)]
        bounds = {}
        if numbers or spelt:
            matches = filter(None, map(_CENSORED.fullmatch, non_plain))
            bounds = {match[0]: match[1] for match in matches if is_number(match[1])}
        numeric = {*numbers, *spelt, *(bounds if target else ())}
        words = {text: counts[text] for text in non_plain if text not in numeric}
        remarks = {text: count for text, count in words.items() if text not in bounds}
        if column.kind is not Kind.NUMERIC and not _are_numbers(
            column.name, {text: counts[text] for text in numeric}, remarks, target
        ):
            return None
        if spelt:
            numbers = self._respell(column.name, [*numbers, *spelt], spelt)
            self._respelt_columns.append(column.name)
        if target and bounds:
            numbers |= self._censored(column.name, bounds, sum(map(counts.__getitem__, bounds)))
        if words:
            self._lost_texts.update(words)
            self._lossy_columns.append(column.name)
        return numbers

    def _respell(self, name: str, texts: list[str], spelt: list[str]) -> dict[str, float]:
        """Numbers by the column's own decimal mark, or else by the file's."""
        mark = decimal_mark(texts) or self.decimal
        if mark is None and (unsure := [text for text in spelt if "," in text]):
            raise AmbiguousFile(
                "In {name}, the comma of {value} may mark decimals or thousands; "
                "give the decimal mark with {option}.",
                option=Flag("decimal"),
                name=name,
                value=unsure[0],
            )
        return {text: self._number(text, mark or ".") for text in texts}

    def _number(self, text: str, mark: str) -> float:
        value = number(text, mark)
        if value is None:
            value = number(text, OTHER_MARK[mark])
        return self.convert[text] if value is None else value

    def _censored(self, name: str, bounds: dict[str, str], count: int) -> dict[str, float]:
        if self.options.censored is None:
            raise AmbiguousFile(
                "The target {name} has censored values such as {value}; use {option} or {other}.",
                option=Flag("censored", "bound"),
                other=Flag("censored", "missing"),
                name=name,
                value=next(iter(bounds)),
            )
        if self.options.censored == "missing":
            self.notices.append(Message("Censored targets read as missing: {n:,}.", n=count))
            return {}
        self.notices.append(Message("Censored targets read as their bound: {n:,}.", n=count))
        texts = list(bounds.values())
        numbers = self._respell(name, texts, texts)
        return {text: numbers[bound] for text, bound in bounds.items()}


def is_unmeasured(text: str) -> bool:
    """Whether a text stands for a value that was not found, as ND and <LOD do."""
    return bool(_NOT_MEASURED.fullmatch(text) or _CENSORED.fullmatch(text) or _LOW.fullmatch(text))


def _are_codes(name: str, cells: Coded) -> bool:
    """Whether digits with leading zeros are codes. Amounts repeat, and have other names."""
    longest = max(map(len, cells.texts))  # 01 is a site, and sixteen digits a string of bits
    return not 3 < longest < 16 or names_codes(name) or len(cells.texts) > 0.9 * len(cells)


def _mark_rows(column: Column, present: list[str], counts: Counter[str]) -> bool:
    """Whether categories mark a training and a test set, or are an id for each row."""
    if len(present) == counts.total() and is_id(column.name):
        return True
    return len(present) > 1 and all(map(marks_part, present)) and any(map(marks_training, present))


def _are_numbers(name: str, numbers: dict[str, int], words: dict[str, int], target: bool) -> bool:
    """Whether the words in a column are failed measurements rather than categories."""
    failures = (
        " " in word and (f" ({name}" in word or _FAILURE.search(word)) for word in words
    )  # Mordred ends each of its sentences with the descriptor's name
    if all(failures) and not (target and words and not numbers):
        return True
    count, word_count = sum(numbers.values()), sum(words.values())
    measured = not all(text.lstrip("-").isdigit() for text in numbers)
    if count <= word_count:  # only a few kinds of remark, beside measurements
        return len(words) <= 3 and len(numbers) > (2 if measured else 10)
    if len(words) > max(3, count / 10) and not measured and all(" " not in w for w in words):
        return False  # codes, of which some happen to be digits
    varied = measured or len(numbers) > 10 or len(numbers) == count > 2
    gaps = count >= 10 * word_count or all(map(_NOT_MEASURED.fullmatch, words))
    return varied or (gaps and not target)


def _are_names(present: list[str], counts: Counter[str]) -> bool:
    """Whether over half the values are distinct. Two texts with a repeat are categories."""
    total = sum(map(counts.__getitem__, present))
    if all(text.lower() in _TRUTH or _INTERVAL.fullmatch(text) for text in present):
        return False
    return 2 * len(present) > total and (len(present) > 2 or len(present) == total)


def _are_dates(present: list[str]) -> bool:
    return bool(present) and all(map(DATE.fullmatch, present))
