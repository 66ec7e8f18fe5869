"""What a column's name says about its role. Particular vendors' names are in `vendors`."""

import re
from collections.abc import Sequence

from immanqt.files.inference.vendors import any_vendor, is_descriptor

_ID = re.compile(
    r"No|NO\.|no\.?|(?i:no\.|n[º°]\.?|#|#id|nr\.?|id|idx|index"
    r"|row|.*[ _.-]id|id[ _].*|.*[ _.](no|nr)\.|name|nombre|date|fecha"
    r"|(canonical[ _])?smiles|inchi(key)?"
    r"|(mol|molecule|compound|cmpd|sample|patient|subject|row|record|case|serial|gene|probe)"
    r"[ _.]?(id|no|nr|num|number|name|#)"
    f"|{any_vendor(lambda vendor: vendor.ids)})"
)
_POSSIBLE_ID = re.compile(
    r"[cs]id|entry|(mol|comp|co?mpd|cpd|n[uú]m|nro)\.?|n[uú]mero|c[oó]digo|sample|patient|subject"
    r"|gene|probe|muestra|paciente|(molecule|compound|mol[eé]cula|compuesto)s?",
    re.IGNORECASE,
)
_PARTITION = re.compile(r"set|split|fold|conjunto|(?-i:dataset)", re.IGNORECASE)
_CLASS_WORD = "(class|clase|target|label|(bio|biological )?activity|actividad( biol[oó]gica)?)"
_DOSE = "(ic|ec|ed|ld|lc|gi|cc|ac|td|igc|ci|ce|dl|cl)[ _]?50"  # the last four are Spanish
_POTENCY = (
    rf"(p|-?log(10)?[ _]?\(?)?({_DOSE}|ki|kd)\)?([ _](exp|obs)\.?)?"
    f"|{any_vendor(lambda vendor: vendor.potencies)}"
)
_UNIT = r"([ _]?[(\[].*[)\]]|[ _,]+([pnuµμm]?m|[nuµμm]g[/_](kg|m?l)))?"
_TARGET = re.compile(rf"({_CLASS_WORD}([ _.-]?{_CLASS_WORD})?|{_POTENCY}){_UNIT}", re.IGNORECASE)
_FEATURE_HEADING = re.compile(
    r"(gene|gen|probe(set)?|transcript|protein|metabolite|feature|descriptor)s?"
    r"([ _.]?(set|id|name|symbol|accession|description).*)?|symbol"
    f"|{any_vendor(lambda vendor: vendor.feature_headings)}",
    re.IGNORECASE,
)
_FEATURE_ID = re.compile(any_vendor(lambda vendor: vendor.feature_ids))
_SAMPLE_NAME = re.compile(
    rf"(sample|patient|muestra|paciente)[ _.-]?\d+|{any_vendor(lambda vendor: vendor.samples)}",
    re.IGNORECASE,
)

_NUMBER = r"([ _.-]?(id|no|nr|num|number|code|name|#)\.?)?"
_PERSON = re.compile(
    "(id[ _.-]?)?(patient|subject|donor|individual|participant|volunteer|animal|mouse|rat|paciente"
    f"|sujeto|donante|individuo|participante|voluntario|rat[oó]n|rata){_NUMBER}",
    re.IGNORECASE,
)
_BATCH = re.compile(f"(batch|lote|plate|placa){_NUMBER}", re.IGNORECASE)
_NO_THING = re.compile(r"no\.?|n[º°]\.?|#|nr\.?|idx|index|row|date|fecha|unnamed.*", re.IGNORECASE)
_GENE = re.compile(r"(gene?|g|loc|transcript|otu|asv)[ _.-]?\d+", re.IGNORECASE)
_SYMBOL = re.compile(r"([A-Z][A-Za-z]{1,6})[\dA-Za-z.-]*")


def names_people(name: str, names: Sequence[str]) -> bool:
    """Whether the name is that of patients or animals. Beside acceptors, donors are atoms."""
    atoms = name.lower() == "donor" and any("accept" in other.lower() for other in names)
    return bool(_PERSON.fullmatch(name)) and not atoms


def names_things(name: str) -> bool:
    """Whether the name may be that of molecules or samples, and not of row numbers or dates."""
    return may_be_id(name) and not _NO_THING.fullmatch(name)


def names_batches(name: str) -> bool:
    return bool(_BATCH.fullmatch(name))


def names_groups(name: str) -> bool:
    return bool(_PERSON.fullmatch(name)) or names_batches(name)


def are_genes(names: Sequence[str]) -> bool:
    """Whether most are the ids of genes, or symbols that start in many different ways."""
    ids = sum(bool(_GENE.fullmatch(name) or _FEATURE_ID.fullmatch(name)) for name in names)
    stems = [found[1] for found in map(_SYMBOL.fullmatch, names) if found]
    return 2 * ids > len(names) or (
        len(stems) > 0.9 * len(names) and 3 * len(set(stems)) > len(names)
    )


def is_id(name: str) -> bool:
    """Whether the name is that of an identifier wherever it stands. `nO` and `NO` are not."""
    return bool(_ID.fullmatch(name))


def may_be_id(name: str) -> bool:
    """Whether the name may be that of an identifier, as `CID` is in a table's first columns."""
    return is_id(name) or bool(_POSSIBLE_ID.fullmatch(name))


def is_partition(name: str) -> bool:
    return bool(_PARTITION.fullmatch(name))


def suggests_features_in_rows(
    headings: Sequence[str], ids: Sequence[str], columns: Sequence[str]
) -> bool:
    """Whether the labels' headings or ids are those of genes, or the columns named as samples."""
    return any(map(_FEATURE_HEADING.fullmatch, headings)) or any(
        2 * sum(map(bool, map(pattern.fullmatch, names))) > len(names)
        for pattern, names in ((_FEATURE_ID, ids), (_SAMPLE_NAME, columns))
    )


def target_like(names: Sequence[str]) -> list[int]:
    """The columns that are plainly named as a class or a potency."""
    found = [column for column, name in enumerate(names) if _TARGET.fullmatch(name)]
    return [column for column in found if not is_descriptor(names[column], names)]
