"""What a column's name says about its role."""

import re
from collections.abc import Sequence

_ID = re.compile(
    r"No|NO\.|no\.?|(?i:no\.|n[º°]\.?|#|#id|nr\.?|id|id_ref|idx|index|row\.?names?"
    r"|unnamed: 0(\.\d)?|\.\.\.1|row|.*[ _.-]id|id[ _].*|.*[ _.](no|nr)\.|name|nombre|date|fecha"
    r"|(canonical[ _])?smiles|inchi(key)?"
    r"|(mol|molecule|compound|cmpd|sample|patient|subject|row|record|case|serial|gene|probe)"
    r"[ _.]?(id|no|nr|num|number|name|#)|pubchem[ _.]?[cs]id)"
)
_ROW_NAME = re.compile(
    r"[cs]id|entry|(mol|comp|co?mpd|cpd|n[uú]m|nro)\.?|n[uú]mero|c[oó]digo|sample|patient|subject"
    r"|gene|probe|muestra|paciente|(molecule|compound|mol[eé]cula|compuesto)s?",
    re.IGNORECASE,
)
_PARTITION = re.compile(r"set|split|fold|conjunto|(?-i:dataset)", re.IGNORECASE)
_WORD = "(class|clase|target|label|(bio|biological )?activity|actividad( biol[oó]gica)?)"
_DOSE = "(ic|ec|ed|ld|lc|gi|cc|ac|td|igc|ci|ce|dl|cl)[ _]?50"  # the last four are Spanish
_POTENCY = rf"(p|-?log(10)?[ _]?\(?)?({_DOSE}|ki|kd)\)?([ _](exp|obs)\.?)?|pchembl[ _]value"
_UNIT = r"([ _]?[(\[].*[)\]]|[ _,]+([pnuµμm]?m|[nuµμm]g[/_](kg|m?l)))?"
_TARGET = re.compile(rf"({_WORD}([ _.-]?{_WORD})?|{_POTENCY}){_UNIT}", re.IGNORECASE)
_FEATURE_HEADING = re.compile(
    r"(gene|gen|probe(set)?|transcript|protein|metabolite|feature|descriptor)s?"
    r"([ _.]?(set|id|name|symbol|accession|description).*)?|id_ref|symbol",
    re.IGNORECASE,
)
_GENE_ID = re.compile(r".+_at|ENS[A-Z]*\d{6}.*|[NX][MR]_\d+.*|ILMN_\d+|A_\d\d_P\d+|cg\d{8}")
_SAMPLE_NAME = re.compile(
    r"GSM\d+.*|TCGA[-.].+|.+\.CEL|(sample|patient|muestra|paciente)[ _.-]?\d+", re.IGNORECASE
)
_WHIM_SHAPES = {"Ku", "Kv", "Ke", "Kp", "Ks"}  # beside these, Ki is Dragon's descriptor


def is_id(name: str) -> bool:
    """Whether the name is that of an identifier wherever it stands. `nO` and `NO` are not."""
    return bool(_ID.fullmatch(name))


def names_rows(name: str) -> bool:
    """Whether the name may be that of an identifier, as `CID` is in a table's first columns."""
    return is_id(name) or bool(_ROW_NAME.fullmatch(name))


def is_partition(name: str) -> bool:
    return bool(_PARTITION.fullmatch(name))


def looks_turned(headings: Sequence[str], ids: Sequence[str], columns: Sequence[str]) -> bool:
    """Whether the labels' headings or ids are those of genes, or the columns named as samples."""
    return any(map(_FEATURE_HEADING.fullmatch, headings)) or any(
        2 * sum(map(bool, map(pattern.fullmatch, names))) > len(names)
        for pattern, names in ((_GENE_ID, ids), (_SAMPLE_NAME, columns))
    )


def target_like(names: Sequence[str]) -> list[int]:
    """The columns that are plainly named as a class or a potency."""
    found = [column for column, name in enumerate(names) if _TARGET.fullmatch(name)]
    return [column for column in found if names[column] != "Ki" or _WHIM_SHAPES.isdisjoint(names)]
