"""What we know of the names that particular programs and databases write."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

_SIGNED = 300  # a vendor's headings stand among this many first columns


class Vendor(NamedTuple):
    """Patterns are for a whole name, in any letter case unless they say otherwise."""

    ids: str = ""  # columns that identify rows, or tell of them without being features
    targets: str = ""  # columns that are a likely target
    describing: str = ""  # the first cell of a row that describes the columns
    feature_headings: str = ""  # columns of feature names: features are likely in rows
    feature_ids: str = ""  # the names in such a column; letter case counts
    samples: str = ""  # columns that are samples
    annotations: str = ""  # columns of numbers that describe features in rows
    no_features: str = ""  # totals of unassigned reads, or results of an assay; letter case counts
    decoys: str = ""  # features that are kept to estimate errors; letter case counts
    failures: str = ""  # a part of the sentence that stands in a cell that could not be computed
    title: str = ""  # how a title line of its tables starts, in lower case
    signature: str = ""  # a column that only its tables have
    missing: tuple[str, ...] = ()  # marks of a gap, in a table with that title or signature
    descriptors: tuple[str, ...] = ()  # beside another of these, a name is no target
    # These four are for its tables with features in rows. A space stands for "." and "_" too.
    headings: tuple[str, ...] = ()  # such a table has all of these, and one of any `quantities`
    quantities: tuple[str, ...] = ()  # families of columns, best first; the group names a sample
    names: str = ""  # the column that names the features, if not the first
    last_annotation: str = ""  # the samples follow it


VENDORS = {
    "Affymetrix": Vendor(feature_ids=".+_at", samples=r".+\.CEL(\.gz)?"),
    "Agilent": Vendor(feature_ids=r"A_\d\d_P\d+"),
    "BIOM": Vendor(headings=("# ?(OTU|ASV|Feature) ?ID",)),
    "cBioPortal": Vendor(headings=("Hugo Symbol", "Entrez Gene Id")),
    "ChEMBL": Vendor(
        targets="pchembl[ _]value",
        no_features="Standard Value|standard_value|Ligand Efficiency [A-Z]+",
    ),
    "Cluster": Vendor(annotations="gweight|gorder"),
    "Compound Discoverer": Vendor(
        headings=(r"RT \[min\]",), quantities=(r"Norm\. Area: (.+)", "Area: (.+)"), names="Name"
    ),
    "DESeq2": Vendor(annotations="basemean|log2foldchange|lfcse|stat|padj"),
    "DIA-NN": Vendor(
        headings=("Protein Group",),
        quantities=(r"(?:.*[\\/])?(.+)\.(?:raw|d|mzML|wiff|dia)",),
        names="Precursor Id|Protein Group",
    ),
    "Dragon": Vendor(
        title="dragon",
        signature="MOL_ID",
        missing=("-999",),
        descriptors=("Ki", "Ku", "Kv", "Ke", "Kp", "Ks"),
    ),
    "Ensembl": Vendor(feature_ids=r"ENS[A-Z]*\d{6}.*"),
    "featureCounts": Vendor(
        headings=("Geneid", "Length"), last_annotation="Length", samples=r".+\.[bs]am"
    ),
    "FragPipe": Vendor(
        headings=("Protein Probability|Combined Spectral Count",),
        quantities=(
            "(.+) MaxLFQ Intensity",
            "(.+)(?<!Unique)(?<!Total)(?<!Razor) Intensity",
            "(.+) Razor Intensity",
            "(?!Combined)(.+)(?<!Unique)(?<!Total)(?<!Razor) Spectral Count",
        ),
        names="Protein",
    ),
    "GEO": Vendor(ids="id_ref", feature_headings="id_ref", samples=r"GSM\d+.*"),
    "HTSeq": Vendor(
        no_features="__ambiguous|(__)?(no_feature|too_low_aQual|not_aligned|alignment_not_unique)"
    ),
    "HUMAnN": Vendor(headings=("# (Gene Family|Pathway)",), no_features="UNMAPPED|UNINTEGRATED"),
    "Illumina": Vendor(
        feature_ids=r"ILMN_\d+|cg\d{8}", annotations=r".*detection[ ._]?p[ ._-]?val.*"
    ),
    "limma": Vendor(annotations=r"logfc|logcpm|aveexpr|adj\.p\.val"),
    "LIPID MAPS": Vendor(feature_ids=r"[A-Z][A-Za-z]{1,6}[ (][OPdt]?-?\d\d?:\d.*"),
    "MaxQuant": Vendor(
        headings=("(Majority )?Protein IDs|Leading (razor protein|proteins)|LFQ intensity .+",),
        quantities=(
            "LFQ intensity (.+)",
            r"Reporter intensity corrected (\d+ .+)",
            r"Reporter intensity corrected (\d+)",
            "Ratio H/L normalized (.+)",
            r"Intensity (?![LMH](?: |$))(?!.*___\d)(.+)",
            "iBAQ (?!peptides)(.+)",
        ),
        decoys="(REV|CON)__.*",
    ),
    "Metabolon": Vendor(
        headings=("BIOCHEMICAL", "SUPER PATHWAY"), names="BIOCHEMICAL", last_annotation=".*HMDB.*"
    ),
    "MetaPhlAn": Vendor(headings=("#?clade name",), feature_ids="[kd]__.+"),
    "miRBase": Vendor(feature_ids=r"[a-z]{3}-(miR|mir|let)-.+"),
    "Mordred": Vendor(failures=r"\berror\b|by zero|^missing |invalid value|empty sequence"),
    "MS-DIAL": Vendor(
        headings=("Alignment ID", r"Average Rt\(min\)"),
        last_annotation="MS/MS spectrum|EI spectrum",
    ),
    "MZmine": Vendor(
        headings=("row ID|row m/z|mz range:min",),
        quantities=("(.+) Peak area", "(.+) Peak height", "datafile:(.+):area"),
    ),
    "pandas": Vendor(ids=r"unnamed: 0(\.\d)?"),
    "Proteome Discoverer": Vendor(
        headings=("(Master Protein )?Accessions?",),
        quantities=(r"Abundances \(?Normalized\)?:? (.+)", r"Abundance:? (F\d+.*)"),
        names="Accession|Annotated Sequence",
    ),
    "PubChem": Vendor(
        ids="pubchem[ _.]?(compound_|substance_)?[cs]id"
        "|pubchem_(result_tag|activity_(score|url)|assaydata_comment)",
        targets="pubchem_activity_outcome",
        describing="result_(type|descr|unit|is_.+|attr_.+)",
    ),
    "QIIME": Vendor(describing="#q2:types"),
    "R": Vendor(ids=r"row\.?names?|\.\.\.1"),
    "RefSeq": Vendor(feature_ids=r"[NX][MR]_\d+.*"),
    "Spectronaut": Vendor(
        headings=("PG Protein(Groups|Accessions)",),
        quantities=(r"(?:\[\d+\] )?(.+) PG Quantity",),
        names="PG Protein(Groups|Accessions)",
    ),
    "SRA": Vendor(samples=r"[SED]R[RSX]\d{5,}.*"),
    "STAR": Vendor(no_features="N_(unmapped|multimapping|noFeature|ambiguous)"),
    "TCGA": Vendor(
        headings=("Hybridization REF",), describing="composite element ref", samples="TCGA[-.].+"
    ),
    "XCMS": Vendor(
        headings=("mzmin", "rtmin", "npeaks"),
        annotations="(mz|rt)(med|min|max)|npeaks|tstat|fold|anova|pcgroup|ms_level|featureidx",
    ),
}


def any_vendor(field: Callable[[Vendor], str]) -> str:
    """The pattern that matches what any vendor has in a field."""
    return "|".join(filter(None, map(field, VENDORS.values())))


def matching(pattern: str, names: Sequence[str]) -> dict[int, re.Match[str]]:
    """The names that fit one of the patterns for features in rows, by their places."""
    if not pattern:  # the vendor has none, and a blank name must not fit
        return {}
    fits = re.compile(pattern.replace(" ", "[ ._]"), re.IGNORECASE).fullmatch
    return {at: match for at, name in enumerate(names) if (match := fits(name))}


def quantities(vendor: Vendor, names: Sequence[str]) -> dict[int, str]:
    """The samples' names by column, from the best family that has several."""
    families = (matching(pattern, names) for pattern in vendor.quantities)
    best = next((family for family in families if len(family) > 1), {})
    return {at: match[1] for at, match in best.items()}


def vendor_in_rows(names: Sequence[str]) -> str | None:
    """Whose table with features in rows has these column names."""
    for title, vendor in VENDORS.items():
        signed = vendor.headings and all(matching(h, names[:_SIGNED]) for h in vendor.headings)
        if signed and (not vendor.quantities or quantities(vendor, names)):
            return title
    return None


def missing_markers(names: Sequence[str], titles: Sequence[str] = ()) -> tuple[str, ...]:
    """The marks of a gap that hold in a table with these column names and title lines."""
    return tuple(
        marker
        for vendor in VENDORS.values()
        if (vendor.signature and vendor.signature in names)
        or (vendor.title and any(line.lower().startswith(vendor.title) for line in titles))
        for marker in vendor.missing
    )


def is_descriptor(name: str, names: Sequence[str]) -> bool:
    """Whether the other names show this one to be a vendor's descriptor, as `Ku` does `Ki`."""
    families = (set(vendor.descriptors) for vendor in VENDORS.values())
    return any(name in family and not (family - {name}).isdisjoint(names) for family in families)
