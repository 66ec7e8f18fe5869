"""How genes, metabolites and spectra are named, and the columns of a table with them in rows."""

import re
from collections.abc import Sequence

from immanqt.files.inference.vendors import any_vendor

_FEATURE_HEADING = re.compile(
    r"((ensembl|entrez|hugo|hgnc)[ _.]?)?"
    r"(gene|gen|probe(set)?|transcript|protein|prote[ií]na|metabolit[eo]|l[ií]pido?|analyte|taxon"
    r"|taxa|otu|asv|mirna|cpg|feature|descriptor|symbol)s?"
    r"([ _.]?(set|id|name|symbol|accession|description|species|group).*)?|biochemical|taxonomy"
    f"|{any_vendor(lambda vendor: vendor.feature_headings)}",
    re.IGNORECASE,
)
_FEATURE_ID = re.compile(any_vendor(lambda vendor: vendor.feature_ids))
_SAMPLE_NAME = re.compile(
    rf"(sample|patient|muestra|paciente)[ _.-]?\d+|{any_vendor(lambda vendor: vendor.samples)}",
    re.IGNORECASE,
)
_AXIS = (
    r"(wave[ _.]?(leng[th]+|number)|raman[ _.]?shift|(longitud|n[uú]mero) de onda"
    r"|chemical[ _.]shift|frequency|2[ _-]?theta)s?(\b|_).*"
    r"|[(\[]?(nm|cm-1|cm\^-1|1/cm|ppm|m/z)[)\]]?"
)
_TEST = r"(adj[ _.]?)?[pq][ _.-]?val(ue)?s?|fdr"
_STATISTIC = (
    rf"{_TEST}|(log2?[ _.]?)?(fc|fold[ _.]?change|ratio)"
    r"|totals?|sum|mean|average|median|sd|stdev"
)
_ANNOTATION = re.compile(
    r"((gene|transcript|effective|sequence|seq|exon|feature|chrom|tx)[ _.]?)?"
    r"(length|len|width|start|end|stop|strand|pos|position)|chr(om(osome)?)?|gc([ _.]content)?"
    r"|(.*[ _.])?(score|peptides|psms|coverage)([ _.]*[(\[].*)?"
    r"|(entrez|ncbi|taxon).*|.*tax[ _]?id"
    r"|((row|average|avg|calc)[ _.]+)?"
    r"(m[/._]?z|mass|mw|mol[ .]+weight|rt|ri|retention[ _.](time|index))"
    r"([ _.]*[(\[].*|[ _.](min|sec|s|da|kda))?|charge|hmdb|kegg|pubchem|cas"
    f"|{_STATISTIC}|{_AXIS}|{any_vendor(lambda vendor: vendor.annotations)}",
    re.IGNORECASE,
)
_REPLICATE = re.compile(r"(.*?[^\W\d_].*?)[ _.-]*(\d+|(?<=[ _.-])[a-z])", re.IGNORECASE)
_GENE = re.compile(r"(gene?|g|loc|transcript|otu|asv)[ _.-]?\d+", re.IGNORECASE)
_SYMBOL = re.compile(r"([A-Z][A-Za-z]{1,6})[\dA-Za-z.-]*")


def are_genes(names: Sequence[str]) -> bool:
    """Whether most are the ids of genes, or symbols that start in many different ways."""
    ids = sum(bool(_GENE.fullmatch(name) or _FEATURE_ID.fullmatch(name)) for name in names)
    stems = [found[1] for found in map(_SYMBOL.fullmatch, names) if found]
    return 2 * ids > len(names) or (
        len(stems) > 0.9 * len(names) and 3 * len(set(stems)) > len(names)
    )


def is_axis(name: str) -> bool:
    """Whether it names the axis of a spectrum, perhaps after the samples: `Sample/Wavenumber`."""
    return bool(re.fullmatch(rf"(.*[/\\] ?)?({_AXIS})", name, re.IGNORECASE))


def is_annotation(name: str) -> bool:
    """Whether a column of this name describes the features, where those are in rows."""
    return bool(_ANNOTATION.fullmatch(name))


def names_statistic(name: str) -> bool:
    """Whether a name such as `Mean control` or `2h p-value` may be of a summary of samples."""
    return bool(
        re.fullmatch(rf"({_STATISTIC})([ _.(].*)?|.*[ _.]({_TEST}|mean|average)", name, re.I)
    )


def names_symbols(name: str) -> bool:
    return bool(re.search(r"symbol|genes?([ _.]?names?)?$|metabolite name", name, re.IGNORECASE))


def heads_features(name: str) -> bool:
    return bool(_FEATURE_HEADING.fullmatch(name))


def are_feature_ids(names: Sequence[str]) -> bool:
    return 2 * sum(map(bool, map(_FEATURE_ID.fullmatch, names))) > len(names)


def are_sample_names(names: Sequence[str]) -> bool:
    return 2 * sum(map(bool, map(_SAMPLE_NAME.fullmatch, names))) > len(names)


def replicate_stem(name: str) -> str:
    """`ctrl` for `ctrl_2` or `ctrl_b`, and "" for a name that does not end so."""
    match = _REPLICATE.fullmatch(name)
    return match[1] if match else ""
