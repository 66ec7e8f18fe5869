"""PDF, HTML and XML, which are known only so that they can be refused by name."""

import re

from immanqt.core.messages import InputError
from immanqt.files.formats.format import Format
from immanqt.files.parsing.input import InputFile


def read(file: InputFile) -> None:
    if re.match(r"\s*(%PDF-|<\?xml|<!doctype|<html)", file.first_line(), re.IGNORECASE):
        raise InputError("The file is a PDF, a web page or XML; save the table as CSV or xlsx.")


FORMAT = Format(read=read)
