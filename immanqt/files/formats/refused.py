"""Formats that are known only so that they can be refused by name, with what to do instead."""

import re

from immanqt.core.messages import N_, InputError, Message
from immanqt.files.formats.format import Format
from immanqt.files.parsing.input import InputFile

_UNPACK = N_("unpack the archive, and open the table inside")
_EXPORT = N_("save the table as CSV or xlsx")
_FROM_R = N_("save the table from R with write.csv")
_SPECTRA = N_("export all the spectra as one CSV table")

# How a file starts, its name, and the advice.
_KNOWN = (
    (rb"MATLAB \d\.\d MAT-file", "MATLAB", N_("save the table with writematrix or writetable")),
    (rb"(?s).{257}ustar", "tar", _UNPACK),
    (rb"7z\xbc\xaf", "7-Zip", _UNPACK),
    (rb"Rar!\x1a", "RAR", _UNPACK),
    (rb"BZh\d1AY", "bzip2", _UNPACK),
    (rb"\xfd7zXZ", "xz", _UNPACK),
    (rb"\x89HDF", "HDF5 (BIOM 2, h5ad, loom)", _EXPORT),
    (rb"RD[AX]\d\n|X\n\0\0\0[\2\3]", "R", _FROM_R),
    (rb"PAR1\x15", "Parquet", _EXPORT),
    (rb"\$FL[23]@", "SPSS", _EXPORT),
    (rb"\s*%PDF-", "PDF", _EXPORT),
    (
        rb"(?i)\s*(<!doctype html|<(html|head|meta|table|style|body|div)[\s>])",
        "HTML",
        N_("open it in a spreadsheet, and save it as CSV or xlsx"),
    ),
    (rb"(?i)\s*(<\?xml|<!doctype)", "XML", _EXPORT),
    (rb'\s*\[?\s*\{\s*"[^"]*"\s*:', "JSON (BIOM 1)", _EXPORT),
    (rb"\d+(,\d+)+( \d+:[-\d.eE]+)+\s", "multi-label LIBSVM", _EXPORT),
    (rb"%%MatrixMarket", "Matrix Market", _EXPORT),
    (rb"##TITLE\s*=", "JCAMP-DX", _SPECTRA),
    (rb"##fileformat=VCF", "VCF", N_("export the genotypes as a table")),
    (rb"\^(DATABASE|DATASET|SERIES|PLATFORM) =", "GEO SOFT", N_("download the series matrix")),
)


def read(file: InputFile) -> None:
    start = file.first_bytes.removeprefix(b"\xef\xbb\xbf")
    for pattern, name, advice in _KNOWN:
        if re.match(pattern, start):
            raise refusal(name, advice)


def refusal(name: str, advice: str = _UNPACK) -> InputError:
    return InputError(
        "This kind of file is not read: {name}. Instead, {advice}.",
        name=name,
        advice=Message(advice),
    )


FORMAT = Format(read=read)
