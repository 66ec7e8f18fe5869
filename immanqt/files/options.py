"""What the user can say about a file, and the error that asks for it."""

import codecs
from dataclasses import dataclass

from immanqt.core.messages import Flag, InputError
from immanqt.core.settings import Settings, option
from immanqt.core.stored import stored

SEPARATOR_WORDS = {"tab": "\t", "\\t": "\t", "space": " "}


@stored("read.settings")
@dataclass(frozen=True, kw_only=True)
class ReadOptions(Settings):
    """Whatever is left at its default is worked out from the file."""

    target: str | None = option(
        None, "the column that holds the class or activity", "NAME|first|last|none"
    )
    subject: str | None = option(
        None,
        "the column that tells which rows are from one patient, animal or molecule; similar "
        "groups near copies",
        "NAME|similar|none",
    )
    batch: str | None = option(None, "the column within which rows are compared", "NAME|none")
    ignore: tuple[str, ...] = option((), "drop every column of this name", "NAME")
    labels: str | None = option(
        None, "a second file with the classes, joined by id", "FILE", file=True
    )
    features_in_rows: bool = option(False, "each row is a feature and each column a sample")
    samples_in_rows: bool = option(False, "each row is a sample, whatever the table looks like")
    encoding: str | None = option(None, "the text's encoding, such as cp1251 or mac-roman", "NAME")
    sheet: str | None = option(None, "the sheet of a workbook", "NAME")
    sep: str | None = option(None, "the separator: one character, tab or space", "C")
    decimal: str | None = option(None, "the decimal mark", "C", choices=(".", ","))
    header_row: int | None = option(
        None, "the line that holds the names, counted from 1", "N", least=1
    )
    no_header: bool = option(False, "there are no names: call the columns X1, X2, ...")
    na: tuple[str, ...] = option((), "another text that marks a missing cell", "TEXT")
    not_na: tuple[str, ...] = option((), "a text such as NA that is a category, not a gap", "TEXT")
    drop_damaged: bool = option(False, "set aside the features that lost their decimal marks")
    censored: str | None = option(
        None,
        "read a target such as >10000 as its bound, or as missing",
        choices=("bound", "missing"),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.separator and (len(self.separator) > 1 or self.separator in '"\r\n\0'):
            raise InputError(
                "The separator must be one character, tab or space, not {value}.",
                value=repr(self.sep),
            )
        for one, other in (("header_row", "no_header"), ("features_in_rows", "samples_in_rows")):
            if getattr(self, one) and getattr(self, other):
                raise InputError(
                    "Give either {option} or {other}, not both.",
                    option=Flag(one),
                    other=Flag(other),
                )
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise InputError(
                "There is no encoding named {name}.", name=str(self.encoding)
            ) from None

    @property
    def codec(self) -> str | None:
        """`encoding` under its standard name."""
        return self.encoding and codecs.lookup(self.encoding).name.removesuffix("-sig")

    @property
    def separator(self) -> str | None:
        """`sep` as a character."""
        return SEPARATOR_WORDS.get(self.sep.lower(), self.sep) if self.sep else None


DEFAULTS = ReadOptions()


class AmbiguousFile(InputError):
    """The file reads in more than one way. The message names the option that settles it."""
