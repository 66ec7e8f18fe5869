"""A format is its module and a registry line; a vendor is a row of one table."""

import pkgutil
from importlib import import_module

from immanqt.core.dataset import Role
from immanqt.files import formats
from immanqt.files.formats import delimited, registry
from immanqt.files.formats.format import Format
from immanqt.files.formats.registry import (
    DATASET_EXTENSIONS,
    LABEL_EXTENSIONS,
    READ_EXTENSIONS,
    TABLE_EXTENSIONS,
)
from immanqt.files.inference import vendors
from immanqt.files.parsing.contents import Contents
from immanqt.files.parsing.raw import Kind
from immanqt.files.reading import preview


def test_every_format_is_registered():
    names = {module.name for module in pkgutil.iter_modules(formats.__path__)}
    modules = [import_module(f"{formats.__name__}.{n}") for n in names - {"format", "registry"}]
    assert {module.FORMAT for module in modules} == {delimited.FORMAT, *registry.FORMATS}


def test_extensions_follow_from_the_formats():
    assert TABLE_EXTENSIONS == (".csv", ".tsv", ".xlsx")
    assert DATASET_EXTENSIONS == (".csv", ".tsv", ".xlsx", ".arff")
    assert {*DATASET_EXTENSIONS, ".gct", ".tab", ".ods", ".gz"} < set(READ_EXTENSIONS)
    assert set(LABEL_EXTENSIONS) - set(READ_EXTENSIONS) == {".cls"}


def test_a_new_format_declares_its_layout_and_the_rest_is_inferred(opened, saved, monkeypatch):
    def read(file):
        if not file.first_line().startswith("# Counter"):
            return None
        grid, sep = file.delimited()
        roles = {"spare": (Role.IGNORED, Kind.UNKNOWN)}
        return Contents(grid, sep, header_line=2, annotations=2, label_rows=1, roles=roles)

    monkeypatch.setattr(registry, "FORMATS", (*registry.FORMATS, Format(read=read)))
    text = "# Counter 2\ngene;length;s1;spare;s2\nage;;30;0;40\ng1;900;1,5;0;2\ng2;70;3;0;4\n"
    table = opened(text)
    assert (table.labels, table.features) == (["sample", "age"], ["g1", "g2"])
    assert table.cells["g1"] == ["1.5", "2"]
    assert preview(saved(text)).features_in_rows
    assert opened("a,b\n1,2\n3,4\n").features == ["a", "b"]


def test_a_new_vendor_marks_gaps_in_its_own_tables_alone(opened, monkeypatch):
    monkeypatch.setitem(vendors.VENDORS, "New", vendors.Vendor(signature="NEW_ID", missing=("-1",)))
    assert opened("NEW_ID,x\n1,-1\n2,5\n").cells["x"] == ["", "5"]
    assert opened("ID,x\n1,-1\n2,5\n").cells["x"] == ["-1", "5"]
