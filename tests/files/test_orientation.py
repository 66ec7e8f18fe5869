"""Tables with features in rows: what settles it, what raises a doubt, and what is no sample."""

import numpy as np
import pytest

import immanqt
from immanqt.core.messages import InputError

SAMPLES = ["ko_1", "ko_2", "wt_1", "wt_2"]


def table(header, *leading, top=(), rows=30, fractions=True):
    """`leading` make a row's first cells from its number; measurements fill the rest."""
    rng = np.random.default_rng(0)
    lines = [header, *top]
    for row in range(rows):
        numbers = rng.uniform(100, 9000, len(header) - len(leading)).round(2 * fractions)
        lines.append([*(make(row) for make in leading), *(f"{x:g}" for x in numbers)])
    return "\n".join("\t".join(map(str, line)) for line in lines)


def name(row):
    return f"f{row}x"


def whole(row):
    return row * 37 % 23 + 1


@pytest.mark.parametrize(
    ("header", "leading"),
    [
        (["Geneid", "Chr", "Start", "End", "Length", *SAMPLES], [name, *[whole] * 4]),
        (["#OTU ID", *SAMPLES], [name]),
        (["Hugo_Symbol", "Entrez_Gene_Id", *SAMPLES], [name, whole]),
        (["clade_name", "NCBI_tax_id", *SAMPLES], [name, whole]),
        (["id", "mzmed", "mzmin", "rtmin", "npeaks", "KO", "WT", *SAMPLES], [name, *[whole] * 6]),
        (["row ID", "row m/z", *(f"{s} Peak area" for s in SAMPLES)], [name]),
        (
            ["Protein.IDs", "Score", "Intensity"]
            + [f"{family}.{s}" for family in ("Intensity", "LFQ.intensity") for s in SAMPLES],
            [name],
        ),
    ],
)
def test_a_signature_settles_it_and_only_samples_become_rows(opened, header, leading):
    seen = opened(table(header, *leading))
    assert seen.cells["sample"] == SAMPLES
    assert seen.features == list(map(name, range(30)))
    assert not any(notice.is_warning for notice in seen.data.notices)
    assert opened(table(header, *leading), samples_in_rows=True).data.rows == 30


@pytest.mark.parametrize(("title", "classes"), [("Label", "0011"), ("Group", "aabb")])
def test_a_row_of_classes_settles_it(opened, title, classes):
    seen = opened(table(["Sample", *SAMPLES], name, top=[[title, *classes]]))
    assert (seen.target, seen.cells[title], len(seen.features)) == (title, [*classes], 30)


def test_titles_over_the_samples_are_their_classes(opened):
    text = "\tKO\t\tWT\t\n" + table(["gene", *SAMPLES], name)
    seen = opened(text, features_in_rows=True)
    assert (seen.cells["sample"], seen.cells["class"]) == (SAMPLES, ["KO", "KO", "WT", "WT"])


@pytest.mark.parametrize(
    "spelt",
    [
        ["1-a", "2-a", "3 b", "4 b"],
        ["X1.a", "X2.a", "X3.b", "X4.b"],
        ["/x/1-a.bam", "/x/2-a.sorted.bam", "3 b.bam", "4 b.bam"],
    ],
)
def test_labels_whose_ids_head_the_columns_settle_it(opened, saved, spelt):
    labels = saved("id,class\n4 b,q\n1-a,p\n3 b,q\n2-a,p\n", "labels.csv")
    path = saved(table(["x", *spelt], name))
    data = immanqt.load(path, labels=labels)
    assert data.cell_texts(data.target) == [*"ppqq"]
    assert immanqt.rank(data, measures="SE", best=2).apply(path).rows == 4


def test_ids_in_a_column_outweigh_a_header_of_numbers(opened, saved):
    labels = saved("id,class\n" + "".join(f"{at},{at % 2}\n" for at in range(30)), "labels.csv")
    assert opened(table(["id", *range(30)], int), labels=labels).data.from_rows is False


@pytest.mark.parametrize(
    "text",
    [
        table(["Metabolite", "a", "b", "c"], name),
        table(["x", *SAMPLES], name),
        table(["x", "a", "b"], lambda row: f"ENSG{row:011}"),
        table(["Lipid", "Class", *SAMPLES], name, lambda row: "PT"[row % 2] + "G"),
        table(["Wavelength (nm)", "a", "b"], lambda row: 900.5 - row),
        table(["x", *"abcd"], name, top=[["Diet", "fat", "fat", "lean", "lean"]]),
    ],
)
def test_unsure_signs_warn(opened, text):
    assert opened(text).notices.count("--features-in-rows") == 1
    assert "--features-in-rows" not in opened(text, samples_in_rows=True).notices


@pytest.mark.parametrize(
    "header", [["name", "MW", "Chi1", "Chi2", "logP"], ["name", *(f"X{at}" for at in range(9))]]
)
def test_descriptors_raise_no_doubt(opened, header):
    assert "--features-in-rows" not in opened(table(header, name, rows=200)).notices


@pytest.mark.parametrize(
    ("header", "leading"),
    [
        (["x", "Length", *SAMPLES, "p-value", "Mean ko"], [name]),
        (["x", "hits", *SAMPLES], [name, whole]),
        (["x", "odd", "note", *SAMPLES], [name, lambda row: row / 7, name]),
        (["", "Wavelength", *SAMPLES], [int, lambda row: 900.5 + row]),
        (["shift", *SAMPLES], [lambda row: 9.5 - row / 8]),
        (["x", *SAMPLES, *SAMPLES], [name]),
    ],
)
def test_annotations_are_no_samples(opened, header, leading):
    assert opened(table(header, *leading), features_in_rows=True).cells["sample"] == SAMPLES


def test_a_sample_of_whole_numbers_is_kept(opened):
    seen = opened(table(["x", *SAMPLES], name, whole), features_in_rows=True)
    assert seen.cells["sample"] == SAMPLES


def test_unassigned_reads_are_no_genes(opened):
    text = table(["gene", *SAMPLES], ["N_unmapped", "MAX", "__no_feature"].__getitem__, rows=3)
    assert opened(text, features_in_rows=True).features == ["MAX"]


def test_labels_for_the_columns_say_so(opened, saved):
    with pytest.raises(InputError, match="fit the table's columns"):
        opened(table(["x", *SAMPLES], name), labels=saved("a\na\nb\nb\n", "labels.csv"))


@pytest.mark.parametrize(
    ("leading", "names", "top"),
    [
        (["gene"], ["SD_1", "SD_2", "HFD_1", "HFD_2"], []),
        (["Geneid", "Length"], ["Pos", "Neg", "RT", "Total"], []),
        (["Sample"], [*"abcd", *"abcd"], [["Group", *["pre"] * 4, *["post"] * 4]]),
    ],
)
def test_samples_with_unlucky_names_are_kept(opened, leading, names, top):
    text = table([*leading, *names], *[name, whole][: len(leading)], top=top)
    assert opened(text, features_in_rows=True).cells["sample"] == names


def test_a_listed_or_mostly_undetected_sample_is_kept(opened, saved):
    labels = saved("id,class\nblank,p\nScore,p\nb,q\nc,q\n", "labels.csv")
    text = table(["x", "blank", "Score", "b", "c"], name, lambda row: "<LOD" if row else 1.5)
    assert opened(text, labels=labels).cells["class"] == [*"ppqq"]


def test_a_vendor_header_is_found_under_full_rows(opened):
    samples = [f"s{at}x" for at in range(40)]
    above = "\t\tClass\t" + "\t".join("ab" * 20) + "\n"
    header = ["Alignment ID", "Average Rt(min)", "MS/MS spectrum", *samples]
    seen = opened(above + table(header, int, whole, name))
    assert (seen.cells["sample"], seen.cells["Class"]) == (samples, [*"ab" * 20])


@pytest.mark.parametrize(
    "text",
    [
        "Geneid,Length,GC,class\n"
        + "".join(f"g{at},{at * 37 % 23},0.{at},{at % 2}\n" for at in range(9)),
        "Arm,a,b,c,d\nTreatment,1,2,2,1\n"
        + "".join(f"{arm},1,3,{len(arm)},2\n" for arm in ("Hot", "Dark", "Light")),
    ],
)
def test_ordinary_tables_are_not_turned(opened, text):
    assert not opened(text).data.from_rows
