"""A table reads the same however it was saved."""

import gzip

import numpy as np
import pytest

from immanqt.core.messages import InputError
from immanqt.files.options import AmbiguousFile, ReadOptions
from immanqt.files.reading import preview, read

CLEAN = """name,Energía,logP,colour,class
ácido,1180.16,1.25,red,active
benceno,78.11,-0.5,blue,inactive
añil,2062.07,0.0012,red,active
fenol,94.11,,blue,inactive
urea,60.06,2.125,red,active
"""
HEAD, BODY = CLEAN.split("\n", 1)
SPANISH = CLEAN.replace(",", ";").replace(".", ",")


def each_cell(change, text=CLEAN, sep=","):
    return "\n".join(",".join(map(change, line.split(sep))) for line in text.splitlines())


WAYS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",,", ",NA,").replace(",", "   "),
    "decimal comma": SPANISH,
    "decimal comma and spaces": SPANISH.replace(";;", ";NA;").replace(";", " "),
    "quoted decimal comma": each_cell(lambda cell: f'"{cell}"', SPANISH, ";"),
    "thousands": CLEAN.replace("1180.16", '"1,180.16"').replace("2062.07", '"2,062.07"'),
    "Spanish thousands": SPANISH.replace("1180", "1.180").replace("2062", "2 062"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "titles": "My results\nExported on Monday, by me\n\n" + CLEAN,
    "padded titles": "My results,,,,\n5,3,,,\n,,,,\n" + CLEAN,
    "group titles": "who,what,,kind,\n" + CLEAN,
    "comments": "# made by a script, version 2, on a Monday\n" + CLEAN,
    "sep line": "sep=;\n" + SPANISH,
    "empty rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "empty columns": each_cell(lambda cell: f",{cell}"),
    "padding": each_cell(lambda cell: f"  {cell} "),
    "padded quotes": each_cell(lambda cell: f' "{cell}"'),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator in the header": f"{HEAD},\n{BODY}",
    "trailing separator in the rows": HEAD + "\n" + BODY.replace("\n", ",\n"),
    "letter case": CLEAN.replace("60.06,2.125,red,active", "60.06,2.125,red, ACTIVE"),
    "units": f"{HEAD}\n,kJ/mol,-,,\n{BODY}",
    "units that are dashes": f"{HEAD}\n,-,-,,\n{BODY}",
    "keyed titles": "Project:,a,b,c\nUser:,me,b,c\n" + CLEAN,
    "notes": CLEAN + "\nSource: our lab\n# end\n",
    "totals": CLEAN + "Total,3474.51,2.8762,,\n",
    "header again": CLEAN.replace("fenol", f"{HEAD}\nfenol"),
}


def test_the_clean_table(opened):
    table = opened(CLEAN, "My data.v2.csv")
    assert (table.features, table.labels) == (["Energía", "logP", "colour"], ["name"])
    assert (table.target, table.data.name) == ("class", "My data.v2")
    assert table.cells["logP"] == ["1.25", "-0.5", "0.0012", "", "2.125"]
    assert table.data.values.flags.c_contiguous
    assert table.data.origin.path.endswith("My data.v2.csv")


@pytest.mark.parametrize("way", WAYS)
def test_saved_another_way(opened, way):
    assert opened(WAYS[way]).content == opened(CLEAN).content


@pytest.mark.parametrize(
    ("way", "notice"),
    [
        ("titles", "Title lines skipped: 2"),
        ("empty rows", "Empty rows skipped: 10"),
        ("empty columns", "Empty columns skipped: 5"),
        ("letter case", "active/ACTIVE"),
        ("units", "Line 2 was skipped"),
        ("notes", "Line 8 was skipped as a note"),
        ("totals", "Line 7 was skipped"),
        ("header again", "Repeats of the header"),
        ("thousands", "thousands separators"),
    ],
)
def test_what_was_changed_is_reported(opened, way, notice):
    assert notice in opened(WAYS[way]).notices


@pytest.mark.parametrize(
    "name", ["IC50 (µM)", "Å²", "α-pinene", "ñ", "°", "€b", "ΔG", "log₁₀", "活性"]
)
def test_utf8_names_are_verbatim(opened, name):
    assert list(opened(f"{name},x\n1,2\n3,4\n").cells) == [name, "x"]


def test_decimal_comma_in_two_columns(opened):
    table = opened("mol;logP\nm1;1,25\nm2;-0,5\nm3;1,2E-03\n")
    assert table.cells["logP"] == ["1.25", "-0.5", "0.0012"]


def test_one_column_of_decimal_commas(opened):
    assert opened("logP\n1,25\n-0,5\n2,75\n").cells == {"logP": ["1.25", "-0.5", "2.75"]}


def test_a_comma_that_reads_either_way(opened):
    text = "a;b\n1,234;{}\n2,345;3\n"
    with pytest.raises(AmbiguousFile, match=r"1,234.*--decimal") as error:
        opened(text.format(1))
    assert error.value.message.options[0] == "decimal"
    assert opened(text.format(1), decimal=",").cells["a"] == ["1.234", "2.345"]
    assert opened(text.format("0,5")).cells["a"] == ["1.234", "2.345"]
    assert opened(text.format("0.5")).cells["a"] == ["1234", "2345"]


def test_a_late_decimal_comma_settles_earlier_points(opened):
    rows = ["1.234;1"] * 500
    rows[333] = "1.234;0,5"
    table = opened("a;b\n" + "\n".join(rows))
    assert (table.cells["a"][0], table.cells["b"][333]) == ("1234", "0.5")


def test_the_data_rows_choose_the_separator(opened):
    assert opened("C#N count\tb,c\n1\t2\n3\t4\n").features == ["C#N count", "b,c"]
    assert opened("f(1;2;3),g(4;5)\n1.5,2\n3,4\n").features == ["f(1;2;3)", "g(4;5)"]
    assert opened("name,kind\na 1 b,x\nc 2 d,x\n").cells["name"] == ["a 1 b", "c 2 d"]
    assert opened("a:b\n1:2\n", sep=":").features == ["a", "b"]
    assert opened("a,1\tb\n1\t2\n", sep="tab").features == ["a,1", "b"]


@pytest.mark.parametrize("text", ['"a" "b"\n"1" 5 6\n"2" 7 8\n', "a\nr1,5\nr2,7\n"])
def test_a_header_one_cell_short(opened, text):
    table = opened(text)
    assert (table.labels, table.cells["a"]) == (["id"], ["5", "7"])


@pytest.mark.parametrize(
    "text",
    [
        "1,2,3\n4,5,6\n7,8,10\n",
        "5.1,3.5,patient\n4.9,3,control\n4,1,patient\n",
        "x,s,No\nx,y,Yes\nb,s,No\n",
        "?,1,A\n2,3,B\n4,5,A\n",
    ],
)
def test_no_header(opened, text):
    table = opened(text, target="last")
    assert (table.features, table.target, table.data.rows) == (["X1", "X2"], "X3", 3)
    assert "No header" in table.notices


@pytest.mark.parametrize(
    "header", ["sample,400,402,404", ",7,3,5", "0,1,2,3", "1,2,3,class", "day,1,2,3"]
)
def test_numbers_as_names(opened, header):
    rows = [["0.5", "0.25", "1.5"], ["0.75", "0.1", "2"]]
    for word, row in zip("ab", rows, strict=True):
        row.insert(3 * header.endswith("class"), "4.5" if header[0] == "0" else word)
    table = opened("\n".join([header, *map(",".join, rows)]))
    assert (table.data.rows, list(table.cells)[1:]) == (2, header.split(",")[1:])


def test_the_header_can_be_given(opened):
    assert opened("1,1\n\n7,3\n1,2\n", header_row=3).features == ["7", "3"]
    assert opened("a,b\nc,d\n", no_header=True).cells == {"X1": ["a", "c"], "X2": ["b", "d"]}
    with pytest.raises(AmbiguousFile, match="Line 2 is empty"):
        opened("a,b\n\n1,2\n", header_row=2)


def test_quoted_cells(opened):
    table = opened('name,x\n"a,\n""b""",1\n5" disk,2\n')
    assert table.cells == {"name": ['a,\n"b"', '5" disk'], "x": ["1", "2"]}
    assert "Empty rows" not in table.notices


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,c\n1,2,3\n\n4,5\n6,7,8\n", "Line 4 is cut short"),
        ("a,b,c\n1,2,3\n4,5", "Line 3 is cut short"),
        ("a,b,c\n1,2\n4,5,6\n7,8,9\n", "Line 2 is cut short"),
        ("1,2,3\n4,5", "Line 2 is cut short"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells"),
        ("a,b\n1,2\n3,4,5\n", "Line 3 has 3 cells"),
        ('a,b\n1,"x\n2,y\n', "line 2 is never closed"),
        ('a,b\n1,"x\n2,y\n3,"z"\n', "line 2 is never closed"),
    ],
)
def test_a_broken_row_is_named(opened, text, message):
    with pytest.raises(InputError, match=message):
        opened(text)


@pytest.mark.parametrize(("sep", "mark"), [(",", "."), (";", ",")])
def test_many_blocks_are_exact(saved, monkeypatch, sep, mark):
    monkeypatch.setattr("immanqt.files.parsing.grid.CHUNK_CELLS", 200)
    monkeypatch.setattr("immanqt.files.source._BLOCK", 1000)
    random = np.random.default_rng(0)
    values = random.normal(size=(300, 8)) * 10.0 ** random.integers(-30, 30, (300, 8))
    values[20:][random.random((280, 8)) < 0.2] = np.nan
    lines = [sep.join([*"abcdefgh", "class"])]
    for at, row in enumerate(values.tolist()):
        cells = [repr(x).replace(".", mark) if x == x else ["", "NA"][at % 2] for x in row]
        lines.append(sep.join([*cells, ["é.x", "-"][at % 2]]))
    data = read(saved("\r\n".join(lines)))
    np.testing.assert_array_equal(data.values[:8], values.T)
    assert data.cell_texts(8) == ["é.x", "-"] * 150


def test_preview_shows_the_options_in_effect(saved):
    shown = preview(saved("Title\n" + SPANISH))
    assert (shown.sep, shown.decimal, shown.header_row, shown.problem) == (";", ",", 2, None)
    assert (shown.header[1], shown.rows[0][1], shown.lines[0]) == ("Energía", "1180,16", 3)


def test_preview_of_an_ambiguous_file(saved):
    assert preview(saved("a;b\n1,234;1\n2,345;3\n")).rows == (("1,234", "1"), ("2,345", "3"))
    shown = preview(saved("a,b\n\n1,2\n"), ReadOptions(header_row=2))
    assert shown.rows == (("a", "b"), ("1", "2"))
    assert "Line 2" in str(shown.problem)
    assert preview(saved('a,b\n1,"x\n2,y\n')).rows == (("1", "x"), ("2", "y"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_preview_reads_only_the_start(saved, monkeypatch, encoding):
    monkeypatch.setattr("immanqt.files.source._BLOCK", 40_001)
    monkeypatch.setattr("immanqt.files.parsing.input._PREVIEW_BYTES", 40_000)
    text = ",".join(f"é{at}" for at in range(100)) + ("\n" + ",".join("1" * 100)) * 500 + "\0"
    shown = preview(saved(text.encode(encoding)))
    assert (len(shown.rows), len(shown.header), shown.header[0]) == (30, 60, "é0")


@pytest.mark.parametrize(
    "above", ["# made by me, on Monday, at home", "Results,2024,March", "who,Counts,Counts"]
)
def test_a_title_as_wide_as_the_header(opened, above):
    table = opened(f"{above}\na,b,c\n1,2,3\n4,5,6\n7,8,8\n")
    assert (table.features, table.data.rows) == (["a", "b", "c"], 3)


def test_a_header_written_as_a_comment(opened):
    assert opened("# a b\n1 2\n4 5\n7 7\n").cells == {"a": ["1", "4", "7"], "b": ["2", "5", "7"]}


@pytest.mark.parametrize("index", [(0, 1, 2), (17, 4, 9)])
def test_an_array_saved_by_pandas(opened, index):
    table = opened(",0,1\n{},1,0\n{},0,1\n{},1,1\n".format(*index))
    assert (table.labels, table.features, table.data.rows) == (["id"], ["0", "1"], 3)
    assert "--no-header" in table.notices


def test_one_column_of_decimal_commas_with_a_gap(opened):
    assert opened("x\n1,5\nNA\n3,25\n4,1\n").cells == {"x": ["1.5", "", "3.25", "4.1"]}


def test_an_unnamed_row_of_classes_is_no_row_of_units(opened):
    text = ",s1,s2,s3\n,A,A,B\ng,1,2,3\nh,2,3,4\ni,1,1,2\n"
    assert ["A", "A", "B"] in opened(text, features_in_rows=True).cells.values()


@pytest.mark.parametrize("title", ["", "My results\n"])
def test_beside_tabs_a_space_is_part_of_a_name(opened, title):
    table = opened(
        title + "Mol name\tx\nCompound 1\t5\nCompound 2\t\nCompound 3\t7\nCompound 4\t7\n"
    )
    assert (table.labels, table.cells["x"]) == (["Mol name"], ["5", "", "7", "7"])


def test_numbers_parted_by_both_tabs_and_spaces(opened):
    assert opened("a b\tc\n1 2\t3\n4 5\t6\n").features == ["a", "b", "c"]


def test_text_at_the_ends_of_long_lines(saved, monkeypatch):
    monkeypatch.setattr("immanqt.files.parsing.grid.CHUNK_CELLS", 100)
    rows = [[str(at), f"m {at}", *"1" * 20, "uv"[at % 2], "5", " AB"[at % 3]] for at in range(50)]
    rows[30][1], rows[40][-1] = '"m,30"', "A,"
    header = ["ID", "name", *(f"x{at}" for at in range(20)), "f", "z", "class"]
    data = read(saved("\n".join(map(",".join, [header, *rows]))))
    for at in (1, 22, 24):
        assert data.cell_texts(at) == [row[at].strip('", ') for row in rows]
