"""Workbooks, ARFF, Orange, GCT, GEO, features in rows and labels files."""

import datetime
import zipfile
from pathlib import Path

import pytest

from immanqt.core.messages import InputError
from immanqt.files.options import AmbiguousFile, ReadOptions
from immanqt.files.reading import preview, read

ARFF = r"""% A comment
@RELATION 'a test'
@attribute 'mol name' string
@attribute x	REAL % another
@attribute bit {0, 1}
@attribute kind {'it\'s', "b,c", NA}

@data
'm 1', 1.5, 1, 'it\'s'
% skipped
m2,?,0,NA
{0 m3, 3 "b,c"}
"""
GCT = "#1.2\n2\t3\nName\tDescription\ts1\ts2\ts3\n11\tTP53\t1\t2\t3\n12\tBRCA1\t4\t\t6\n"
GEO = """!Series_title\t"A study"
!Sample_title\t"one"\t"two"
!Sample_characteristics_ch1\t"tissue: liver"\t"tissue: lung"
!series_matrix_table_begin
"ID_REF"\t"GSM1"\t"GSM2"
1001\t1.5\t2.5
1002\tnull\t4
!series_matrix_table_end
"""


def test_a_sheet(opened):
    day = datetime.date(2024, 1, 15)
    rows = [["Results"], [], [None, "id", "x", 7, "on", "day", "class"]]
    rows += [
        [None, "007", 0.1, "2.5", True, day, "a"],
        [None, "008", "#DIV/0!", 3, False, day, "b"],
    ]
    table = opened({"Cover": [["Read me"]], "Empty": [], "Data": rows}, "book.xlsx")
    assert table.cells == {
        "id": ["007", "008"],
        "x": ["0.1", ""],
        "7": ["2.5", "3"],
        "on": ["True", "False"],
        "day": ["2024-01-15"] * 2,
        "class": ["a", "b"],
    }
    assert table.labels == ["id", "day"]
    assert "The sheet Data was read" in table.notices


def test_choosing_a_sheet(opened, saved):
    book = {"A": [["a", "x"], [1, 2], [3, 4]], "B": [[], ["note"], ["b", "x"], [5, 6]]}
    assert opened(book, "book.xlsx", sheet="B", header_row=3).cells == {"b": ["5"], "x": ["6"]}
    with pytest.raises(AmbiguousFile, match="A, B"):
        opened(book, "book.xlsx", sheet="C")
    shown = preview(saved(book, "book.xlsx"), ReadOptions(sheet="C"))
    assert (shown.sheets, shown.sheet, shown.header) == (("A", "B"), "A", ("a", "x"))


def test_ods(opened, tmp_path):
    word = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    value = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = [word.format("a") + word.format("b"), value.format(1.5) + value.format(2)]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(tmp_path / "made", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<d><table:table table:name="S">{body}</table:table></d>')
    assert opened((tmp_path / "made").read_bytes(), "a.ods").cells == {"a": ["1.5"], "b": ["2"]}


def test_arff(opened):
    table = opened(ARFF, "a.arff")
    assert table.cells == {
        "mol name": ["m 1", "m2", "m3"],
        "x": ["1.5", "", "0"],
        "bit": ["1", "0", "0"],
        "kind": ["it's", "NA", "b,c"],
    }
    assert (table.target, table.features, table.data.categories[2]) == (
        "kind",
        ["x", "bit"],
        ("0", "1"),
    )
    assert opened(ARFF.replace("bit", "Class")).target == "Class"
    assert opened(ARFF, target="x").features == ["bit", "kind"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("m4,1", "Line 13 is cut short"),
        ("{9 1}", "Line 13 is not"),
        ("{1 1", "Line 13 is not"),
        ("m4,1,0,N", "Data row 4 has N in kind"),
    ],
)
def test_broken_arff(opened, line, message):
    with pytest.raises(InputError, match=message):
        opened(ARFF + line)


def test_orange(opened):
    text = "n\tw\ta\tb\ty\nd\ts\td\tc\tlo hi\n{}\n1\tx\t1\t1.5\tlo\n2\tx\t?\t2\thi\n"
    table = opened(text.format("i\tmeta\t\t\tclass"), "a.tab")
    assert (table.labels, table.features, table.target) == (["w"], ["a", "b"], "y")
    assert (table.nominal, table.cells["a"]) == (["w", "a", "y"], ["1", ""])
    assert opened(text.format("\t\t\t\t")).data.rows == 2
    assert opened("p\tq\nd\tc\nc\tc\nd\td\nc\td\n").data.rows == 4


@pytest.mark.parametrize("labels", ["1 0 1", "B A B"])
def test_gct_with_cls(opened, saved, labels):
    table = opened(GCT, "a.gct", labels=saved(f"3 2 1\n# A B\n{labels}\n", "a.cls"))
    assert table.cells == {
        "sample": ["s1", "s2", "s3"],
        "11": ["1", "2", "3"],
        "12": ["4", "", "6"],
        "class": ["B", "A", "B"],
    }
    assert (table.target, table.data.descriptions) == ("class", ("", "TP53", "BRCA1", ""))
    assert table.data.values.flags.c_contiguous


def test_gct_with_sample_annotations(opened):
    table = opened("#1.3\n1\t2\t1\t1\nid\tsymbol\ts1\ts2\nage\tna\t30\t40\ng\tTP53\t1\t2\n")
    assert (table.labels, table.features) == (["sample", "age"], ["g"])


def test_geo(opened):
    table = opened(GEO, target="tissue")
    assert (table.features, table.labels) == (["1001", "1002"], ["sample", "title"])
    assert (table.cells["tissue"], table.cells["1002"]) == (["liver", "lung"], ["", "4"])


@pytest.mark.parametrize("text", [GCT.rsplit("12", 1)[0], GEO.rsplit("!", 1)[0]])
def test_a_truncated_matrix(opened, text):
    with pytest.raises(InputError, match="cut short"):
        opened(text)


def test_features_in_rows(opened):
    text = "about,gene,2,call,1,call\nsame,g1,1.5,P,2,A\nsame,g2,3,A,4,A\nother,class,x,,y,\n"
    table = opened(text, features_in_rows=True)
    assert table.cells == {
        "sample": ["2", "1"],
        "g1": ["1.5", "2"],
        "g2": ["3", "4"],
        "class": ["x", "y"],
    }
    assert (table.target, table.data.descriptions[1]) == ("class", "same")
    assert "not samples (2): call" in table.notices
    assert opened("5,1\n3,4\n", features_in_rows=True).cells == {"X1": ["5", "1"], "X2": ["3", "4"]}


@pytest.mark.parametrize(
    ("data", "labels"),
    [
        ("name,x\nb,1\nc,2\na,3\n", "who,group\na,P\nb,Q\nz,P\n"),
        ("name,x\nb,1\nc,2\na,3\n", "a,P\nb,Q\nz,P\n"),
        ("name,x\n002,1\n003,2\n001,3\n", "patient,group\n1,P\n2,Q\n9,P\n"),
        ("x,animal\n1,20\n2,30\n3,10\n", "animal,group\n10,P\n20,Q\n90,P\n"),
        (
            "No.,name,x\n1,b,1\n2,c,2\n3,a,3\n",
            '"ID";"group"\n"1";"a";"P"\n"2";"b";"Q"\n"3";"z";"P"\n',
        ),
    ],
)
def test_labels_are_joined_by_id(opened, saved, data, labels):
    table = opened(data, labels=saved(labels, "labels.csv"))
    assert (table.cells[table.target], table.features) == (["Q", "", "P"], ["x"])
    assert "not found in the labels file (1)" in table.notices
    assert "match no row: 1" in table.notices


def test_labels_by_position(opened, saved):
    labels = saved("group\nP\nQ\nP\n", "labels.csv")
    table = opened("x\n1\n2\n3\n", labels=labels)
    assert (table.cells["group"], "by position" in table.notices) == (["P", "Q", "P"], True)
    with pytest.raises(InputError, match="3 labels do not fit 2 rows"):
        opened("x\n1\n2\n", labels=labels)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("id,class\nx,P\ny,Q\n", "No id in the labels file"),
        ("id,class\na,P\na,Q\nb,P\n", "gives a twice"),
        ("", r"labels\.csv: The file is empty"),
    ],
)
def test_labels_that_do_not_fit(opened, saved, labels, message):
    with pytest.raises(InputError, match=message):
        opened("name,x\na,1\nb,2\n", labels=saved(labels, "labels.csv"))


def test_a_workbook_of_excel_97(seen):
    table = seen(read(Path(__file__).with_name("small.xls")))
    assert (table.labels, table.features, table.target) == (["nombre", "día"], ["logP"], "clase")
    assert table.cells["nombre"] == ["ácido", "007", "añil"]
    assert table.cells["logP"] == ["0.30000000000000004", "", "-2"]
    assert table.cells["día"] == ["2024-01-15"] * 3
