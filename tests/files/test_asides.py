"""Rows that are not data, and columns that are not features."""

import unicodedata

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook

import immanqt
from immanqt.analysis.sources import as_dataset
from immanqt.core.messages import InputError
from immanqt.files.writing import write_dataset

HEADER = "name,kind,MW,logP\n"
DATA = "".join(f"m{at},{'uv'[at % 2]},{at * 7 % 12}.5,{at * 5 % 12}.25\n" for at in range(12))


@pytest.mark.parametrize(
    "text",
    [
        "#a,b,c,d\n#STRING,STRING,NUMBER,NUMBER\n#1,1,1,1\n" + HEADER + DATA,
        HEADER + "RESULT_TYPE,,FLOAT,FLOAT\nRESULT_ATTR_CONC,,10,\n" + DATA,
        HEADER + ",,Mass of the whole molecule,A measure of greasiness\n,,g/mol,-\n" + DATA,
        HEADER + ",,0.5,0.1\n,LOD,0.01,0.02\n" + DATA,
        HEADER + "Detection limit,,0.01,0.02\n" + DATA,
        HEADER + "string,string,float,float\n" + DATA,
        HEADER + DATA + "a Values are means, in triplicate\n* Not measured at all\n",
        HEADER + DATA + "Mean,,5.5,6\nSD,,1.1,2\nCV%,,3,4\n",
        HEADER + DATA + "ND: not determined,,,\n",
        HEADER + "ID,,g/mol,kJ/mol\n" + DATA.replace("m5", "# a comment\nm5"),
        ("Table S1,,,\nAll the descriptors,,,\n,,,\n" + HEADER + DATA).replace(",", "\t"),
        HEADER + DATA + ",,,\n,,,checked\n",
        "name,kind,Descriptors,\n,,MW,logP\n" + DATA,
        ",,Descriptors,Descriptors\n" + HEADER + DATA,
    ],
)
def test_the_same_table_among_other_rows(opened, text):
    assert opened(text).content == opened(HEADER + DATA).content


@pytest.mark.parametrize(
    "row",
    [",u,1.5,2.5", "failed,u,error,error", "acid ethyl ester,u,,", "SD,u,1,2", "MDL-100907,u,1,2"],
)
def test_odd_rows_of_data_are_kept(opened, row):
    assert opened(f"{HEADER}{row}\n{DATA}").data.rows == 13
    assert opened(f"{HEADER}{DATA}{row}\n").data.rows == 13


def test_names_that_repeat_take_their_titles(opened):
    rows = "".join(f"m{at},1.{at},2.{at},3.{at},4.{at}\n" for at in range(9))
    seen = opened("name,Liver,,Heart,\n,Ala,Gly,Ala,Gly\n" + rows)
    assert seen.features == ["Liver Ala", "Liver Gly", "Heart Ala", "Heart Gly"]
    seen = opened("name,Liver,,Heart,\n,0,30,0,30\n" + rows)
    assert (seen.features[:3], seen.data.rows) == (["Liver 0", "Liver 30", "Heart 0"], 9)


def test_axes_are_names(opened):
    values = np.random.default_rng(0).random((9, 5)).round(3)
    rows = "".join(f"s{at}," + ",".join(map(str, row)) + "\n" for at, row in enumerate(values))
    first = "x,5000.5,4761.9,4545.4,4347.8,4166.6\n"
    for text in (first + rows, first + "Wavelength,2000,2100,2200,2300,2400\n" + rows):
        assert (opened(text).features[0], opened(text).data.rows) == ("5000.5", 9)


def test_merged_cells(tmp_path, seen):
    sheet = (book := Workbook()).active
    rows = [[at, at * 7 % 12 / 2, at * 5 % 12 / 4, "ab"[at > 6]] for at in range(1, 13)]
    for row in [
        ["Table 1"],
        ["Compound", "Descriptors", None, "class"],
        [None, "MW", "logP"],
        *rows,
    ]:
        sheet.append(row)
    sheet.append(["Note: all values were computed."])
    for cells in ("A1:D1", "A2:A3", "B2:C2", "D2:D3", "D4:D9", "D10:D15", "A16:D16"):
        sheet.merge_cells(cells)
    book.save(tmp_path / "t.xlsx")
    table = seen(immanqt.load(tmp_path / "t.xlsx"))
    assert (table.features, table.cells["class"]) == (["MW", "logP"], ["a"] * 6 + ["b"] * 6)


def column(opened, name, cells, **options):
    lines = (f"{at * 7 % 12}.5;{cell}\n" for at, cell in enumerate(cells))
    return opened(f"x;{name}\n" + "".join(lines), **options)


@pytest.mark.parametrize(
    ("cells", "ranked"),
    [
        (range(1, 13), False),
        ([at for at in range(60) if at % 9], False),
        (range(1, 7), True),
        (range(0, 120, 2), True),
        (["Training set", "Test set"] * 6, False),
        (["train", "valid", "ext"] * 4, False),
        (["test", "control"] * 6, True),
        (["00200", "00360", "01000"] * 4, True),
        ([f"00{at * 37}" for at in range(12)], False),
    ],
)
def test_values_tell_a_label_whatever_its_name(opened, cells, ranked):
    assert ("v" in column(opened, "v", cells).features) == ranked


def test_a_counter_that_was_made_a_feature_stays_one_in_a_workbook(opened, tmp_path):
    (data,) = immanqt.prepare(column(opened, "v", range(1, 13)).data, as_numeric="v")
    write_dataset(data, tmp_path / "t.xlsx")
    assert len(immanqt.load(tmp_path / "t.xlsx").features) == 2


def test_numbers_with_errors_or_padding(opened):
    cells = ["690 (5)", "1.25(3)", "4.5 +/- 0.1", "5.1 (4.2-6.0)", "00200", "00200"]
    assert column(opened, "v", cells).cells["v"] == ["690", "1.25", "4.5", "5.1", "200", "200"]
    assert column(opened, "zip", ["01", "02"] * 3).cells["zip"][0] == "01"


def test_na_can_be_a_category(opened):
    assert column(opened, "labels", ["NA", "EU"] * 3, not_na="NA").cells["labels"][0] == "NA"
    assert column(opened, "labels", ["NA", "EU"] * 3).cells["labels"][0] == ""


@pytest.mark.parametrize("name", ["v", "class"])
def test_an_accent_is_one_however_it_is_encoded(opened, name):
    cells = ["ácido", unicodedata.normalize("NFD", "ácido"), "base"] * 3
    assert set(column(opened, name, cells).cells[name]) == {"ácido", "base"}


def test_a_labels_file_replaces_no_feature(opened, saved):
    bare = opened("1.5,2.5\n3.5,0.5\n2.5,1.5\n", labels=saved("1\n2\n1\n", "y.csv"))
    assert (bare.features, bare.target) == (["X1", "X2"], "class")
    labels = saved("id,age,class\na,1,p\nb,2,q\nc,2,q\n", "y.csv")
    named = opened("id,age\na,30.5\nb,40.5\nc,20.5\n", labels=labels)
    assert (named.features, named.cells["age"][0]) == (["age"], "30.5")


def test_lost_decimal_marks_are_found_and_sound_columns_are_not(opened):
    rng = np.random.default_rng(0)
    true = rng.uniform(1, 9, (80, 3)).round(3)
    lost = np.where(true == true.round(2), true, (true * 1000).round())
    potency = [float(f"{x:.3g}") for x in 10 ** rng.uniform(-1, 4.5, 80)]
    rows = np.column_stack([lost, true[:, 0], potency, rng.integers(0, 9000, 80)])
    text = "a,b,c,d,e,f\n" + "\n".join(",".join(f"{x:g}" for x in row) for row in rows)
    data = opened(text).data
    assert data.damaged == ("a", "b", "c")
    (made,) = immanqt.prepare(data, as_label="b")
    assert any("(2): a, c." in str(n) for n in immanqt.rank(made).notices if n.is_warning)
    assert opened(text, drop_damaged=True).features == ["d", "e", "f"]


def test_another_encoding(opened):
    assert (
        opened("масса,b\n1,2\n3,4\n".encode("cp1251"), encoding="windows-1251").features[0]
        == "масса"
    )
    with pytest.raises(InputError, match="no encoding named rot13"):
        opened("a\n1\n", encoding="rot13")


def frame_of_levels(depth, named):
    levels = [["Liver", "Heart"], ["Ala", "Gly"], ["mean", "max"]][:depth]
    names = ["tissue", "acid", "summary"][:depth] if named else None
    columns = pd.MultiIndex.from_product(levels, names=names)
    index = pd.Index([f"m{at}" for at in range(12)], name="drug")
    return pd.DataFrame(np.random.default_rng(0).random((12, 2**depth)), index, columns)


@pytest.mark.parametrize("way", ["to_csv", "to_excel", "frame"])
@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("depth", [2, 3])
def test_the_levels_of_a_pandas_header_make_the_names(depth, named, way, tmp_path, seen):
    frame, path = frame_of_levels(depth, named), tmp_path / f"t.{'csv' if 'csv' in way else 'xlsx'}"
    if way != "frame":
        getattr(frame, way)(path)
    table = seen(as_dataset(frame if way == "frame" else path, None))
    assert (table.labels, table.features) == (["drug"], list(map(" ".join, frame.columns)))
    assert table.cells["drug"] == list(frame.index)
    assert pytest.approx(frame.to_numpy()) == table.data.values[1:].T


@pytest.mark.parametrize("depth", [2, 3])
def test_levels_over_row_numbers(depth, opened):
    frame = frame_of_levels(depth, named=False).reset_index(drop=True)
    table = opened(frame.to_csv())
    assert (table.labels, table.features) == (["id"], list(map(" ".join, frame.columns)))


def test_levels_over_two_columns_of_ids(opened):
    frame = frame_of_levels(3, named=True)
    frame.index = pd.MultiIndex.from_arrays([frame.index, ["u", "v"] * 6], names=["drug", "site"])
    table = opened(frame.to_csv())
    assert (table.data.names[:3], table.data.rows) == (("drug", "site", "Liver Ala mean"), 12)


def test_a_blank_first_row_under_a_typed_header_is_data(opened):
    table = opened("name,kind,Descriptors,\n,,MW,logP\naspirin,,,\n" + DATA)
    assert table.cells["name"][:2] == ["aspirin", "m0"]


def test_a_repeated_name_does_not_make_descriptions_the_names(opened):
    rows = "".join(f"m{at},1.{at},2.{at},3.{at},4.{at}\n" for at in range(9))
    table = opened(
        "name,MW,logP,MW,TPSA\n,the mass in g,how oily it is,the exact mass,area\n" + rows
    )
    assert table.features == ["MW", "logP", "MW_1", "TPSA"]
