"""What we know of the names that particular programs and databases write."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Vendor(NamedTuple):
    """The first six are patterns for a whole name, in any letter case unless they say otherwise."""

    ids: str = ""  # columns that identify rows
    potencies: str = ""  # columns that are a likely target
    feature_headings: str = ""  # columns of feature names: features are in rows
    feature_ids: str = ""  # the names in such a column; letter case counts
    samples: str = ""  # columns that are samples
    failures: str = ""  # a part of the sentence that stands in a cell that could not be computed
    title: str = ""  # how a title line of its tables starts, in lower case
    signature: str = ""  # a column that only its tables have
    missing: tuple[str, ...] = ()  # marks of a gap, in a table with that title or signature
    descriptors: tuple[str, ...] = ()  # beside another of these, a name is no target


VENDORS = {
    "Affymetrix": Vendor(feature_ids=".+_at", samples=r".+\.CEL"),
    "Agilent": Vendor(feature_ids=r"A_\d\d_P\d+"),
    "ChEMBL": Vendor(potencies="pchembl[ _]value"),
    "Dragon": Vendor(
        title="dragon",
        signature="MOL_ID",
        missing=("-999",),
        descriptors=("Ki", "Ku", "Kv", "Ke", "Kp", "Ks"),
    ),
    "Ensembl": Vendor(feature_ids=r"ENS[A-Z]*\d{6}.*"),
    "GEO": Vendor(ids="id_ref", feature_headings="id_ref", samples=r"GSM\d+.*"),
    "Illumina": Vendor(feature_ids=r"ILMN_\d+|cg\d{8}"),
    "Mordred": Vendor(failures=r"\berror\b|by zero|^missing |invalid value|empty sequence"),
    "pandas": Vendor(ids=r"unnamed: 0(\.\d)?"),
    "PubChem": Vendor(ids="pubchem[ _.]?[cs]id"),
    "R": Vendor(ids=r"row\.?names?|\.\.\.1"),
    "RefSeq": Vendor(feature_ids=r"[NX][MR]_\d+.*"),
    "TCGA": Vendor(samples="TCGA[-.].+"),
}


def any_vendor(field: Callable[[Vendor], str]) -> str:
    """The pattern that matches what any vendor has in a field."""
    return "|".join(filter(None, map(field, VENDORS.values())))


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
