"""Names, missing cells, roles and damage."""

import pytest

from immanqt.core.messages import InputError
from immanqt.files.options import AmbiguousFile


def table_of(**columns):
    rows = zip(*([name, *cells.split("|")] for name, cells in columns.items()), strict=True)
    return "\n".join(map(",".join, rows))


def test_repeated_names(opened):
    table = opened("MW,MW,MW_1,naRing,nARing\n1,2,3,4,5\n6,7,8,9,0\n")
    assert table.features == ["MW", "MW_2", "MW_1", "naRing", "nARing"]
    assert table.cells["MW_1"] == ["3", "8"]
    assert "MW → MW_2" in table.notices


def test_names_and_ids_stay_as_typed(opened):
    table = opened("code,gene,NA,007,SEPT2\n007,NA,1,2,3\n012,SEPT2,4,5,6\n100,1_2,7,8,9\n")
    assert table.features == ["NA", "007", "SEPT2"]
    assert table.cells["code"] == ["007", "012", "100"]
    assert table.cells["gene"] == ["NA", "SEPT2", "1_2"]


@pytest.mark.parametrize(
    "marker",
    ["", "NA", "nan", "N.A.", "n/a", "?", "-", "NULL", "#DIV/0!", "Infinity", "-inf", "None"],
)
def test_missing_markers(opened, marker):
    table = opened(table_of(x=f"1|2|{marker}", z="1|2|3"))
    assert (table.cells["x"], table.nominal) == (["1", "2", ""], [])
    assert "Missing cells: 1, in x" in table.notices


def test_markers_of_the_user(opened):
    table = opened(table_of(x="1|ND|-1.0|2", y="a|ND|a|a"), na=["ND", "-1"])
    assert table.cells == {"x": ["1", "", "", "2"], "y": ["a", "", "a", "a"]}


def test_error_sentences(opened):
    failed = "|".join(["missing 3D coordinate (PNSA1/Area)"] * 4)
    table = opened(table_of(x="1.5|float division by zero (MDEC-14)|2.5|3.5", PNSA1=failed))
    assert table.cells == {"x": ["1.5", "", "2.5", "3.5"], "PNSA1": [""] * 4}
    assert (table.features, table.nominal) == (["x", "PNSA1"], [])
    assert "read as missing: 5" in table.notices


def test_categories_that_look_like_numbers_or_gaps(opened):
    table = opened(
        table_of(
            doors="2|2|4|5more|4|4|2|2",
            sign="+|-|None|-|NA|+|+|-",
            on="True|FALSE|" * 3 + "true|False",
        )
    )
    assert table.features == table.nominal == ["doors", "sign", "on"]
    assert table.cells["sign"] == ["+", "-", "None", "-", "", "+", "+", "-"]
    assert table.data.categories[2] == ("True", "False")


def test_minus_999_is_missing_only_for_dragon(opened):
    assert opened("a,b\n-999,1\n2,3\n").cells["a"] == ["-999", "2"]
    assert opened("MOL_ID,a\n7,-999.000\n8,3\n").cells["a"] == ["", "3"]
    assert opened("dragonX: Descriptors\n2\t2\na\tb\tc\td\te\n" + "-999\t1\t1\t1\t1\n" * 2).cells[
        "a"
    ] == ["", ""]
    with pytest.raises(InputError, match="no values"):
        opened("No.,MOL_ID,a\n1,x,-999\n2,y,-999\n")


@pytest.mark.parametrize("name", ["No.", "ID", "MOL_ID", "", "CID", "Unnamed: 0", "fold", "Set"])
def test_numeric_labels_are_known_by_name(opened, name):
    table = opened(f"{name},x\n1,5\n2,6\n3,7\n")
    assert (table.labels, table.features) == ([name or "id"], ["x"])


@pytest.mark.parametrize(
    "text",
    ["nO,x\n1,5\n2,6\n", "x,CID\n5,1\n6,2\n", "CID,x\n1.5,5\n2,6\n", "SET,ID\n0.5,0.1\n2,6\n"],
)
def test_descriptors_are_not_ids(opened, text):
    assert opened(text).labels == []


def test_text_labels(opened):
    dates = "2024-01-15|2024-01-15|2024-01-15|2024-02-01"
    table = opened(table_of(smiles="C|CC|CCC|C", day=dates, split="a|a|a|b", f="u|u|v|v"))
    assert (table.labels, table.features) == (["smiles", "day", "split"], ["f"])
    assert opened(table_of(f="u|u|v", x="1|2|3")).features == ["f", "x"]


@pytest.mark.parametrize(
    "name", ["Class", "clase", "TARGET", "Activity", "pIC50", "EC50 (nM)", "Ki", "LD50", "logKi"]
)
def test_a_plainly_named_target(opened, name):
    table = opened(f"{name},IC5,Kier1\n1,2,3\n4,5,6\n")
    assert (table.target, table.features) == (name, ["IC5", "Kier1"])


def test_dragons_ki_is_a_descriptor(opened):
    assert opened("Ku,Ki,Ks\n1,2,3\n4,5,6\n").target is None


def test_several_targets(opened):
    text = "Class,Class label,x\n1,a,3\n0,b,4\n"
    table = opened(text)
    assert (table.target, table.labels) == (None, ["Class", "Class label"])
    assert "Several columns look like a target" in table.notices
    table = opened(text, target="Class label")
    assert (table.target, table.features) == ("Class label", ["x"])


@pytest.mark.parametrize(
    ("wanted", "target"), [("first", "a"), ("last", "y"), ("Y", "y"), ("none", None)]
)
def test_the_target_can_be_given(opened, wanted, target):
    assert opened(",a,class,y\n0,5,1,P\n1,6,0,Q\n", target=wanted).target == target


def test_an_unknown_target(opened):
    with pytest.raises(AmbiguousFile, match="no column named z") as error:
        opened("a,b\n1,2\n", target="z")
    assert error.value.message.options[0] == "target"


def test_unlabelled_rows(opened):
    table = opened(table_of(a="0|0|1|1|1", y="A|None|-|B|?"), target="y")
    assert table.cells["y"] == ["A", "None", "-", "B", ""]
    assert "Rows without a value of y: 1" in table.notices


def test_a_target_with_a_few_words(opened):
    x = "1|2|3|4|5"
    assert opened(table_of(x=x, Activity="5.1|6.2|n.d.|7|4")).cells["Activity"][2] == ""
    assert opened(table_of(x=x, Activity="0|1|unknown|1|0")).nominal == ["Activity"]


def test_a_censored_feature_has_gaps(opened):
    table = opened(table_of(x="<0.1|<0.1|0.5|0.7", z="1|2|3|4"))
    assert (table.cells["x"], "“<0.1”" in table.notices) == (["", "", "0.5", "0.7"], True)


def test_a_censored_target(opened):
    text = table_of(x="1|2|3", IC50="12|>10000|> 10000")
    with pytest.raises(AmbiguousFile, match=r">10000.*--censored") as error:
        opened(text)
    assert error.value.message.options[0] == "censored"
    assert opened(text, censored="bound").cells["IC50"] == ["12", "10000", "10000"]
    assert opened(text, censored="missing").cells["IC50"] == ["12", "", ""]
    assert opened(table_of(x="1|2", label="<30|>30")).nominal == ["label"]


def test_ignore_drops_every_column_of_a_name(opened):
    table = opened("a,call,b,call\n1,P,2,A\n3,A,4,P\n", ignore=["call", "cal"])
    assert list(table.cells) == ["a", "b"]
    assert "not ignored: cal." in table.notices
    assert list(opened("1,2\n3,4\n", ignore=["X1"]).cells) == ["X2"]


def test_damage_is_reported(opened):
    rows = [f"{i if i else 1e9},{int(i == 3)},{5 * (i % 2)},{i},{'AB'[i % 2]}" for i in range(20)]
    notices = opened("\n".join(["Ipc,bit,leak,2-Sep,class", *rows])).notices
    assert "one equal-width bin in Ipc (features: 1)" in notices
    assert "repeated by leak," in notices
    assert "MARCH1: 2-Sep." in notices


@pytest.mark.parametrize(
    "name", ["Entry", "Compd", "Comp.", "molecules", "Núm.", "Código", "...1", "Compound"]
)
@pytest.mark.parametrize("ids", ["1|2|3|4", "1|2|2|3", "1|2|3a|3b"])
def test_compound_numbers_are_not_ranked(opened, name, ids):
    table = opened(table_of(**{name: ids}, x="5|6|7|5"))
    assert (table.labels, table.cells[name]) == ([name], ids.split("|"))


@pytest.mark.parametrize(
    "name", ["CI50 (µM)", "pDL50", "Actividad biológica", "pChEMBL Value", "pIC50_exp"]
)
def test_other_names_of_a_target(opened, name):
    assert opened(f"x,{name}\n1,2\n4,5\n").target == name


@pytest.mark.parametrize("cell", ["-12,5%", "-12,5 %", "-12,5 ± 0,3", "–12,5", "-1,25D+01"])
def test_numbers_as_papers_and_fortran_print_them(opened, cell):
    table = opened(f"x;IC50\n{cell};{cell}\n{cell};{cell}\n")
    assert table.cells == {"x": ["-12.5"] * 2, "IC50": ["-12.5"] * 2}
    assert "read as plain numbers in: x, IC50" in table.notices


@pytest.mark.parametrize("word", ["ND", "n.d.", "s/d", "NT", "—", "-1.#IND", "-nan(ind)"])
def test_a_word_for_not_measured_among_a_few_counts(opened, word):
    table = opened(table_of(z="1|2|3|4", x=f"1|{word}|2|2"))
    assert (table.cells["x"], table.nominal) == (["1", "", "2", "2"], [])


def test_case_matters_in_a_feature_and_is_reported(opened):
    table = opened(table_of(snp="Aa|AA|Aa|AA", x="1|2|3|4"))
    assert (table.data.categories[0], "kept apart in: snp" in table.notices) == (("Aa", "AA"), True)
