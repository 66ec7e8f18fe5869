"""All the formats. A new one is a module with a `FORMAT`, and its line here."""

from immanqt.files.formats import (
    arff,
    cls,
    datawarrior,
    delimited,
    gct,
    geo,
    libsvm,
    mwtab,
    orange,
    refused,
    rseslib,
    sdf,
    workbook,
)
from immanqt.files.formats.format import Labels
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.input import InputFile

# Tried in this order. Binary formats come first, since asking for lines refuses a binary file.
FORMATS = (
    workbook.FORMAT,
    refused.FORMAT,
    arff.FORMAT,
    geo.FORMAT,
    gct.FORMAT,
    sdf.FORMAT,
    libsvm.FORMAT,
    rseslib.FORMAT,
    datawarrior.FORMAT,
    mwtab.FORMAT,
    orange.FORMAT,
    cls.FORMAT,
)
_OFFERED = (delimited.FORMAT, *FORMATS)  # delimited text is offered first, and tried last

READ_EXTENSIONS = tuple(e for format in _OFFERED if format.read for e in format.extensions)
LABEL_EXTENSIONS = tuple(e for format in _OFFERED for e in format.extensions)
WRITERS = {writer.extension: writer for format in _OFFERED for writer in format.writers}
TABLE_EXTENSIONS = tuple(extension for extension, writer in WRITERS.items() if writer.table)
DATASET_EXTENSIONS = tuple(WRITERS)


def read_contents(file: InputFile) -> Contents:
    """The file as the first format that knows it finds it, or else as delimited text."""
    found = (format.read(file) for format in FORMATS if format.read)
    return next(filter(None, found), None) or delimited.read(file)


def read_labels(file: InputFile) -> Labels | None:
    """The columns of a file in a format for labels alone."""
    found = (format.read_labels(file) for format in FORMATS if format.read_labels)
    return next(filter(None, found), None)
