"""The corners of each format, and the formats that are refused by name."""

import io
import tarfile
import zipfile

import pytest

import immanqt
from immanqt.core.messages import InputError
from immanqt.files.writing import write_dataset

ARFF = "@relation r\n@attribute a {'',u,v}\n@attribute date {x,y}\n@attribute class {p,q}\n@data"
GCT = '#1.2\n2\t4\nName\tDescription\ta\tb\tc\td\ng\t"one\t1\t2\t8\t9\ng\ttwo"\t5\t3\t4\t6\n'


def test_arff_corners(opened):
    seen = opened(ARFF + " u,x,p,{1}\n{1 y,2 q}\n'',y,q\n")
    assert (seen.features, seen.cells["a"]) == (["a", "date"], ["u", "''", "''"])
    assert opened(ARFF + "\nu,x,p,{2}\n{0 v}, {2}\n").data.rows == 2
    with pytest.raises(InputError, match="Line 7 has another weight"):
        opened(ARFF + "\nu,x,p,{9}\nv,y,q\n")


def test_keel(opened):
    head = "@relation r\n@attribute y real[0,5]\n@attribute b integer [1, 6]\n@attribute c{p,q}\n"
    seen = opened(head + "@inputs b, c\n@outputs y\n@data\n1.5, <null>, p\n2.5, 3, <null>\n")
    assert (seen.target, seen.cells["b"], seen.cells["c"]) == ("y", ["", "3"], ["p", ""])


def test_orange_headers(opened):
    rows = "A\t1.5\tf\n~\t.\tm\nB\t2.5\t~\n"
    three = opened("t\tg\ts\nA B\tc\td\nclass\tEntrez\\ ID=3\t\n" + rows)
    assert (three.target, three.cells["t"], three.cells["g"][1]) == ("t", ["A", "", "B"], "")
    one = opened("Dc#t\tC#g\tD#s\n" + rows)
    assert one.content == three.content
    assert opened("C#N,C#CC\n1,2\n3,4\n").features == ["C#N", "C#CC"]


def test_geo_keeps_every_key(opened):
    lines = [
        "!Series_title\tx",
        "!Sample_characteristics_ch2\ttissue: pool\ttissue: pool",
        "!Sample_characteristics_ch1\ttissue: a\ttissue: b",
        "!Sample_characteristics_ch1\tfemale\tage: 3",
        "!Sample_characteristics_ch1\tsmoker\t",
        "!series_matrix_table_begin\nID_REF\tGSM1\tGSM2\ng\t1\t2\n!series_matrix_table_end",
    ]
    cells = opened("\n".join(lines)).cells
    assert (cells["tissue"], cells["tissue_2"]) == (["a", "b"], ["pool", "pool"])
    assert (cells["characteristics_2"], cells["age"]) == (["smoker", ""], ["", "3"])


def test_gct_has_no_quoting_and_keeps_its_names(opened):
    assert opened(GCT).features == ["g", "g_1"]
    assert "says 2 rows of 5 samples" in opened(GCT.replace("2\t4\n", "2\t5\n")).notices
    assert opened("#1.2\n1\t2\nName\ta\tb\ng\t1\t2\n").data.rows == 2


def test_cls_order_and_profiles(opened, saved):
    seen = opened(GCT, labels=saved("4 2 1\n# t n\n1 1 0 0\n", "a.cls"))
    assert (seen.cells["class"], "0 = t, 1 = n" in seen.notices) == ([*"nntt"], True)
    assert "GSEA" not in opened(GCT, labels=saved("4 2 1\n# t n\n0 1 0 1\n", "a.cls")).notices
    profiles = saved("#numeric\n#age\n1 2 3 4\n#dose\n9 8\n7 6\n", "a.cls")
    assert opened(GCT, labels=profiles, target="dose").cells["dose"] == [*"9876"]


@pytest.mark.parametrize("sep", " ,\t")
def test_a_backslash_before_a_quote(opened, sep):
    rows = ['"name"|"a"', '"5\\" by 6\\" x"|1.5', '"C:\\dir\\"|2.5', '"b"|3.5']
    assert opened("\n".join(rows).replace("|", sep)).cells["name"] == [
        '5" by 6" x',
        "C:\\dir\\",
        "b",
    ]


def test_sd_file(opened):
    def molecule(title, fields):
        return f"{title}\n\n\n  0  0  0  0  0  0  0  0  0  0999 V2000\nM  END\n{fields}$$$$\n"

    first = molecule("007", ">  <MW>  (1)\n46.5\n\n> <pIC50>\n>5\n\n> <smiles>\nC\nO\n\n")
    seen = opened(first + molecule("", "> <pIC50>\n6.5\n\n"), censored="bound")
    assert seen.cells == {
        "title": ["007", ""],
        "MW": ["46.5", ""],
        "pIC50": ["5", "6.5"],
        "smiles": ["C; O", ""],
    }
    with pytest.raises(InputError, match="no data fields"):
        opened(molecule("a", ""))


def test_libsvm(opened):
    seen = opened("+1 1:0.5 3:2 # one\n-1\n-1 qid:2 2:1e-1\n")
    assert seen.data.values.T.tolist() == [[0.5, 0, 2, 1], [0, 0, 0, -1], [0, 0.1, 0, -1]]
    assert (seen.features, seen.target) == (["X1", "X2", "X3"], "class")
    with pytest.raises(InputError, match="Line 4 is not valid LIBSVM"):
        opened("1 1:1\n" * 3 + "1 1:\n")


@pytest.mark.parametrize(
    "text",
    [
        "\\beginheader\nmissing_value X\na c, nu\nb nominal\nd decision, nominal\n\\endheader\n"
        "1.5 2 0\nX 3 1\n",
        'TABLE t\nATTRIBUTES 3\n"a" numeric 1\nb symbolic\nd numeric 0\n'
        "OBJECTS 2\n1.5,2,0\nMISSING 3 1",
    ],
)
def test_rough_set_tables(opened, text):
    seen = opened(text)
    assert (seen.cells["a"], seen.nominal, seen.target) == (["1.5", ""], ["b", "d"], "d")


def test_datawarrior(opened):
    lines = [
        '<datawarrior-fileinfo>\n<version="3.3">\n</datawarrior-fileinfo>\n<column properties>',
        '<columnName="S">\n<columnProperty="specialType\tidcode">\n</column properties>',
        'S\tMW\tclass\n"fH@\t1.5\tp\nfI@\t2.5\tq\n<hitlist data>\n<x>\n</hitlist data>',
    ]
    assert opened("\n".join(lines)).cells == {"MW": ["1.5", "2.5"], "class": ["p", "q"]}


def test_mwtab(opened):
    lines = [
        "#METABOLOMICS WORKBENCH",
        *(f"SUBJECT_SAMPLE_FACTORS   \t-\t{s}\tDiet:{s * 2} | Sex:F" for s in "ba"),
        "MS_METABOLITE_DATA_START\nSamples\ta\tb\nFactors\tx\ty\nAla\t1\t2\nMS_METABOLITE_DATA_END",
    ]
    seen = opened("\n".join(lines))
    assert (seen.features, seen.target, seen.cells["Diet"]) == (["Ala"], "Diet", ["aa", "bb"])


def packed(kind):
    stream = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(stream, "w") as archive:
            archive.writestr("a.csv", "a\n1\n")
    else:
        with tarfile.open(fileobj=stream, mode="w:gz") as archive:
            archive.addfile(tarfile.TarInfo("a.csv"))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"MATLAB 5.0 MAT-file\0\0", "MATLAB.*writematrix"),
        ("<table border=1>\n<tr><td>1", "HTML"),
        ('{"id": null, "format": "Biological"}', "BIOM"),
        (packed("zip"), "zip.*unpack the archive"),
        (packed("tar"), "tar.*unpack the archive"),
    ],
    ids=range(5),
)
def test_refused_by_name(opened, content, said):
    with pytest.raises(InputError, match=said):
        opened(content, "table.xls")


def test_formulas_that_were_never_calculated(opened):
    rows = [["a", "b"], *([at / 2, at / 4] for at in range(6))]
    assert "formulas in B8 were" in opened({"S": [*rows, [1.5, "=A8*2"]]}, "t.xlsx").notices
    with pytest.raises(InputError, match=r"formulas in B2, B3, B4, .* save it"):
        opened({"S": [rows[0], *([at, "=1+1"] for at in range(6))]}, "t.xlsx")


@pytest.mark.parametrize(
    ("values", "rule", "declared"),
    [("0110", "", "{0,1}"), ("1234", "", "numeric"), ("1234", ">=3", "{'< 3','>= 3'}")],
)
def test_a_class_is_nominal_in_arff(saved, tmp_path, values, rule, declared):
    table = saved("a,class\n" + "".join(f"{at}.5,{v}\n" for at, v in enumerate(values)))
    write_dataset(immanqt.rank(table, classes=rule, best=1).reduced(), tmp_path / "t.arff")
    assert f"@attribute class {declared}\n" in (tmp_path / "t.arff").read_text()


def test_text_in_a_workbook(opened, seen, tmp_path):
    data = opened(f"name,a_x0041_\n_x000D_,1\n{'x' * 40_000},2\n").data
    with pytest.warns(UserWarning, match=r"Texts cut to Excel's 32,767 characters \(1\)"):
        write_dataset(data, tmp_path / "t.xlsx")
    again = seen(immanqt.load(tmp_path / "t.xlsx"))
    assert (again.features, again.cells["name"][0]) == (["a_x0041_"], "_x000D_")
