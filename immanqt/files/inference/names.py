"""What a column's name says about its role. Particular vendors' names are in `vendors`."""

import re
from collections.abc import Sequence

from immanqt.files.inference.vendors import any_vendor, is_descriptor

_ID = re.compile(
    r"No|NO\.|no\.?|.*[a-z]I[Dd]|(?i:no\.|n[º°]\.?|#|#id|nr\.?|id|idx|index"
    r"|row|.*[ _.-]id|id[ _].*|.*[ _.](no|nr)\.|name|nombre|date|fecha"
    r"|(canonical[ _])?smiles|inchi(key)?|(.*[ _.])?bar[ _.]?code"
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
_TRAINING = r"train(ing)?|tr|trn|cal(ibration)?|entrenamiento|calibraci[oó]n"
_PART = re.compile(
    rf"(?:({_TRAINING})|test(ing)?|te|ts|tst|val(id|idation)?|validaci[oó]n|prueba|dev|hold-?out"
    r"|pred(iction)?|(ext(ernal)?|internal)([ _.-](test|validation))?|ext|excluded)"
    r"([ _.-]?set)?\d?",
    re.IGNORECASE,
)
_CLASS_WORD = (
    "(class|clase|target|labels?|etiqueta|(bio|biological )?activity|actividad( biol[oó]gica)?)"
)
_DOSE = "(ic|ec|ed|ld|lc|gi|cc|ac|td|igc|ci|ce|dl|cl)[ _]?50"  # the last four are Spanish
_POTENCY = (
    rf"(p|-?log(10)?[ _]?\(?)?({_DOSE}|ki|kd)\)?([ _](exp|obs)\.?)?"
    f"|{any_vendor(lambda vendor: vendor.targets)}"
)
_UNIT = r"([ _]?[(\[].*[)\]]|[ _,]+([pnuµμm]?m|[nuµμm]g[/_](kg|m?l)))?"
_TARGET = re.compile(
    rf"({_CLASS_WORD}([ _.-]?{_CLASS_WORD})?|{_POTENCY}){_UNIT}|{_DOSE} ?\(\w+\) \S+", re.IGNORECASE
)
_OUTCOME = re.compile(
    r"(activity[ _.]?)?outcome|response|diagnosis|(is[ _.]?)?active|respuesta|resultado"
    r"|diagn[oó]stico|activ[oa]",
    re.IGNORECASE,
)

_NO_FEATURE = re.compile(any_vendor(lambda vendor: vendor.no_features))
_LOGGED = re.compile(r"(?:log10|log2|ln|p)\((.+?)(?: [-+] [\d.e+-]+)?\)")
_GROUPING = re.compile(
    r"(group|grupo|condition|condici[oó]n|phenotype|fenotipo|treatment|tratamiento|diagnosis"
    r"|factor|genotype)s?|classes|status|sample[ _.]?(type|group|class)",
    re.IGNORECASE,
)
_CODE = re.compile(r"(.*[ _.-])?(code|c[oó]digo|zip|postcode|barcode|key)", re.I)

_NUMBER = r"([ _.-]?(id|no|nr|num|number|code|name|#)\.?)?"
_PERSON = re.compile(
    "(id[ _.-]?)?(patient|subject|donor|individual|participant|volunteer|animal|mouse|rat|paciente"
    f"|sujeto|donante|individuo|participante|voluntario|rat[oó]n|rata){_NUMBER}",
    re.IGNORECASE,
)
_BATCH = re.compile(f"(batch|lote|plate|placa){_NUMBER}", re.IGNORECASE)
_NO_THING = re.compile(
    r"(assay|target|document|source|cell|bao|plate)\b.*|no\.?|n[º°]\.?|#|nr\.?|idx|index|row|date|fecha|unnamed.*",
    re.IGNORECASE,
)


def names_people(name: str, names: Sequence[str]) -> bool:
    """Whether the name is that of patients or animals. Beside acceptors, donors are atoms."""
    atoms = name.lower() == "donor" and any("accept" in other.lower() for other in names)
    return bool(_PERSON.fullmatch(name)) and not atoms


def names_things(name: str) -> bool:
    """Whether the name may be that of molecules or samples, and not of row numbers or dates."""
    return may_be_id(name) and not _NO_THING.fullmatch(name)


def names_samples(name: str) -> bool:
    """Whether a column of this name lists patients, samples or molecules."""
    return bool(_PERSON.fullmatch(name) or re.match("sample|muestra|mol|comp|smiles", name, re.I))


def names_batches(name: str) -> bool:
    return bool(_BATCH.fullmatch(name))


def names_groups(name: str) -> bool:
    return bool(_PERSON.fullmatch(name)) or names_batches(name)


def is_id(name: str) -> bool:
    """Whether the name is that of an identifier wherever it stands. `nO` and `NO` are not."""
    return bool(_ID.fullmatch(name))


def may_be_id(name: str) -> bool:
    """Whether the name may be that of an identifier, as `CID` is in a table's first columns."""
    return is_id(name) or bool(_POSSIBLE_ID.fullmatch(name))


def marks_part(text: str) -> bool:
    """Whether a category names a training, validation or test set."""
    return bool(_PART.fullmatch(text))


def marks_training(text: str) -> bool:
    return bool((match := _PART.fullmatch(text)) and match[1])


def is_partition(name: str) -> bool:
    return bool(_PARTITION.fullmatch(name))


def names_codes(name: str) -> bool:
    """Whether digits under this name are more likely a code than an amount."""
    return may_be_id(name) or names_groups(name) or bool(_CODE.fullmatch(name))


def names_classes(name: str) -> bool:
    """Whether a row of this name may give the samples' classes."""
    return bool(_GROUPING.fullmatch(name) or re.fullmatch(_CLASS_WORD, name, re.IGNORECASE))


def is_no_feature(name: str) -> bool:
    """Whether it names the reads that belong to no gene, or an assay's result."""
    return bool(_NO_FEATURE.fullmatch(name))


def _unlogged(name: str) -> str:
    """`activity` for `log10(activity + 1)`."""
    match = _LOGGED.fullmatch(name) if name[-1:] == ")" else None
    return match[1] if match else name


def target_like(names: Sequence[str]) -> list[int]:
    """The columns that are plainly named as a class or a potency."""
    found = [column for column, name in enumerate(names) if _TARGET.fullmatch(_unlogged(name))]
    return [column for column in found if not is_descriptor(names[column], names)]


def outcome_like(names: Sequence[str]) -> list[int]:
    """The columns that are the target for want of a plainly named one."""
    return [column for column, name in enumerate(names) if _OUTCOME.fullmatch(name)]
